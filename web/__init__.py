"""The scoreboard, the API and the event stream.

Private: see docs/contributing.md for what programs may rely on.
"""
