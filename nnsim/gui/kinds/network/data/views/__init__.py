"""Views of an imported table and of what a network makes of it."""
