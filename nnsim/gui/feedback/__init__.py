"""The memory workbench."""
