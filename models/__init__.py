"""The shipped weights, and what makes them.

Private: see docs/contributing.md for what programs may rely on.
"""
