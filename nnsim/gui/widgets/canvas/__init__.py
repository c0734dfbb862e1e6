"""Grids of pixels to look at and to draw on, for any workbench."""
