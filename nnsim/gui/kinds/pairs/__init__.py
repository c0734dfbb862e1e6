"""The workbench for a bidirectional memory."""
