"""The workbench for round trips."""
