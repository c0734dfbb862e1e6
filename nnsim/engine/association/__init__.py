"""Words, pairs and tours: feedback networks put to work."""
