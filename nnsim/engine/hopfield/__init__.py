"""Feedback networks: Hopfield's memory, its storage rules, its dynamics and their outcomes."""
