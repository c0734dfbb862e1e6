"""The .nnsim format, saving and the shipped lessons. No Qt."""
