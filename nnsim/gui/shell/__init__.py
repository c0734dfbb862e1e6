"""The window, its menus, the gallery and presenting."""
