"""Has people name the doubtful cards of a lesson, at the terminal."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from kiebitz.cli.output import Failure
from kiebitz.engine import BadInput, read_card

if TYPE_CHECKING:
    from kiebitz.vision.decks import Naming


def ask_for_names(naming: Naming) -> Naming:
    """Asks until no card is in doubt. The questions point to a picture, which lasts as long."""
    from kiebitz.vision.decks import numbered_jpeg

    if not (count := len(naming.doubtful)):
        return naming
    if not sys.stdin.isatty():
        raise Failure(
            f"cannot name {count} of the cards for sure: run this in a terminal, where it asks "
            "for their names, or give it a folder of cards named like HK.jpg"
        )
    with tempfile.TemporaryDirectory(prefix="kiebitz-") as folder:
        (picture := Path(folder, "cards.jpg")).write_bytes(numbered_jpeg(naming.cards))
        _say(
            f"Kiebitz cannot name {count} of the cards for sure. One answer often settles several."
        )
        _say(f"Open {picture}, and answer like HK or Gras 9. `undo` takes an answer back.")
        while doubtful := naming.doubtful:
            _say(f"Which card is number {doubtful[0] + 1}? ", end="")
            if not (line := sys.stdin.readline()):
                raise Failure("a card is still in doubt, so nothing was learnt")
            naming = _with_answer(naming, doubtful[0], line.strip())
    return naming


def _with_answer(naming: Naming, index: int, answer: str) -> Naming:
    from kiebitz.vision.decks import LessonError

    if answer.lower() == "undo":
        return naming.undone()
    try:
        answered = naming.answered(index, card := read_card(answer))
    except (BadInput, LessonError) as error:
        _say(str(error))
        return naming
    if (other := naming.card_named(card)) is not None:
        _say(f"You gave number {other + 1} that name too. If it is there twice, stop with Ctrl-C.")
    return answered


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)
