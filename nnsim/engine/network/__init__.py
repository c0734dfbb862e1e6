"""Layered networks and how they learn."""
