"""Plots that any workbench can use."""
