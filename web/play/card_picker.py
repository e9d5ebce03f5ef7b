"""The pack as the pages lay it out for picking."""

from collections.abc import Iterable
from functools import lru_cache

from flask import render_template
from markupsafe import Markup

from kiebitz.engine import Card, Language, Rank, Rules, Suit, Words
from kiebitz.web.common import current_language


def pack_keys(rules: Rules, offered: Iterable[Card]) -> Markup:
    """A key for each card. It is half of a scoreboard's markup, so it is cached."""
    return _render(rules, frozenset(offered), current_language())


@lru_cache(maxsize=16)
def _render(rules: Rules, offered: frozenset[Card], language: Language) -> Markup:
    rows = ([Card(suit, rank) for suit in Suit] for rank in Rank)
    present = (row for row in rows if not rules.cards.isdisjoint(row))
    # An empty place keeps the Weli in the column of the bells.
    places = [card if card in rules.cards else None for row in present for card in row]
    return Markup(
        render_template(
            "play/card_picker.html", places=places, offered=offered, words=Words(rules, language)
        )
    )


def schlags_of(rules: Rules) -> list[Rank]:
    return list(rules.distinct_schlags)
