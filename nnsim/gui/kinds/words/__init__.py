"""The workbench for a memory of words."""
