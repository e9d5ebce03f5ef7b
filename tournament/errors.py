"""What a tournament refuses, in words that a page can translate."""

from kiebitz.engine import BadInput, TranslatableError


class TournamentError(TranslatableError, BadInput):
    """Bad input, which has changed nothing."""
