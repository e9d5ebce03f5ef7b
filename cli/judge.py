"""`kiebitz judge`: who takes a trick, and why."""

import sys
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from kiebitz.cli.options import AsJson, Preset, Settings, chosen_rules
from kiebitz.cli.output import Failure, failing_on, print_json
from kiebitz.engine import (
    MOST_RECORD_BYTES,
    BadInput,
    Order,
    Refusal,
    Rules,
    Vocabulary,
    Words,
    quoted,
    read_card,
    read_objects,
    read_schlag,
    read_suit,
)

Schlag = Annotated[str | None, typer.Option(metavar="RANK", help="Such as 9, Ober or Weli.")]
Trump = Annotated[str | None, typer.Option(metavar="SUIT", help="Such as H, Gras or acorns.")]

_KEYS = ("schlag", "trump", "cards")
_KEY_WORDS = Vocabulary("key", {key: key for key in _KEYS})


def judge(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="The lead first. Without cards, tricks are read from standard input."),
    ] = None,
    schlag: Schlag = None,
    trump: Trump = None,
    preset: Preset = "bavarian",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Say which card takes a trick, and why."""
    words = Words(chosen_rules(preset, settings))
    given = {"schlag": schlag, "trump": trump}
    if cards:
        if schlag is None or trump is None:
            raise Failure("name both --schlag and --trump, as in --schlag 9 --trump Herz")
        with failing_on(BadInput):
            _print_verdict(given | {"cards": cards}, words, as_json)
        return
    if sys.stdin.isatty() and not as_json:
        raise Failure("name a trick, as in: kiebitz judge --schlag 9 --trump H H9 EK S7 LA")
    with failing_on(BadInput, at="standard input"):
        for number, written in _stdin_objects():
            try:
                _print_verdict(given | _read_trick(written), words, as_json)
            except BadInput as error:
                raise BadInput(f"line {number}: {error}") from None


def read_order(rules: Rules, schlag: object, trump: object) -> Order:
    try:
        return Order.of(rules, read_schlag(schlag), read_suit(trump))
    except Refusal as refusal:
        raise BadInput(Words(rules).refusal(refusal)) from None


def _stdin_objects() -> Iterator[tuple[int, object]]:
    """Yields each line's object at once, so that a program can ask and wait for the answer."""
    stream, number = sys.stdin.buffer, 1
    while data := stream.readline(MOST_RECORD_BYTES + 1):
        if b"\0" in data or data.lstrip().startswith(b"["):  # UTF-16, or one list over many lines
            data += stream.read(MOST_RECORD_BYTES)
        yield from read_objects(data, number)
        number += 1


def _read_trick(written: object) -> dict[str, object]:
    if not isinstance(written, Mapping):
        raise BadInput(f"expected an object with schlag, trump and cards, not {quoted(written)}")
    return {key: value for word, value in written.items() if (key := _KEY_WORDS.get(word))}


def _print_verdict(trick: Mapping[str, object], words: Words, as_json: bool) -> None:
    if missing := [key for key in _KEYS if trick.get(key) is None]:
        raise BadInput(f'"{missing[0]}" is missing')
    cards = trick["cards"]
    if not isinstance(cards, list) or not 2 <= len(cards) <= 4:
        raise BadInput(f"a trick is a list of two to four cards, not {quoted(cards)}")
    order = read_order(words.rules, trick["schlag"], trick["trump"])
    try:
        verdict = order.judge([read_card(card) for card in cards])
    except Refusal as refusal:
        raise BadInput(words.refusal(refusal)) from None
    reason = words.verdict(verdict)
    if as_json:
        print_json({"winner": verdict.position, "reason": reason, "why": verdict.why})
    else:
        place = ("first", "second", "third", "fourth")[verdict.position]
        print(f"The {place} card, {words.card(verdict.card)}, takes it: {reason}.", flush=True)
