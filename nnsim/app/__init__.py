"""What the user is doing, with no widgets."""
