"""The workbenches for words, pairs and tours, and the parts that they share."""
