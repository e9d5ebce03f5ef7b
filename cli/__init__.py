"""The commands. Only here are the parts wired together.

Private: see docs/contributing.md for what programs may rely on.
"""
