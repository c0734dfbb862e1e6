"""The workbench for layered networks."""
