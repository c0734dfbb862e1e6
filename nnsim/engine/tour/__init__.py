"""Round trips, found by lowering an energy."""
