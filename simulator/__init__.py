"""Simulated players at a rendered table, and our own deck."""
