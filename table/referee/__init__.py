"""Decides which sightings were plays, and when a hand is over. docs/referee.md explains how."""

from kiebitz.table.referee.referee import Referee

__all__ = ["Referee"]
