"""The frame that every kind of experiment shares."""
