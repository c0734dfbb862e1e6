"""Bidirectional associative memory."""
