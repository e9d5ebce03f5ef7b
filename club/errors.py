"""What the club refuses, in words that a page can translate."""

from kiebitz.engine import TranslatableError


class ClubError(TranslatableError):
    """Bad input, which has changed nothing."""
