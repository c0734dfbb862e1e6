"""Where each number came from, as formulas whose terms can be asked about in turn."""
