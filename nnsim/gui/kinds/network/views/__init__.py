"""The views of a layered network."""
