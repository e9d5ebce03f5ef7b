"""Simulated players at a rendered table, and our own deck.

Private: see docs/contributing.md for what programs may rely on.
"""
