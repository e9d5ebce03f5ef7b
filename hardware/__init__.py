"""Cameras, and the frames that they give.

Private: see docs/contributing.md for what programs may rely on.
"""
