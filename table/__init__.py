"""The referee, the journal, and the threads that join them to a camera.

Private: see docs/contributing.md for what programs may rely on.
"""
