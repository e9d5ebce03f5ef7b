"""From frames to sightings of cards. Knows no rules.

Private: see docs/contributing.md for what programs may rely on.
"""
