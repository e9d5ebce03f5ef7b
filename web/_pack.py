"""The pack as the pages lay it out for picking."""

from kiebitz.engine import Card, Rank, Rules, Suit


def pack_of(rules: Rules) -> list[Card | None]:
    """Four to a row, high ranks first. `None` keeps the Weli in the column of the bells."""
    rows = ([Card(suit, rank) for suit in Suit] for rank in Rank)
    present = (row for row in rows if not rules.cards.isdisjoint(row))
    return [card if card in rules.cards else None for row in present for card in row]


def schlags_of(rules: Rules) -> list[Rank]:
    """With 33 cards a six is only the Weli's other name."""
    return [rank for rank in rules.schlags if (rank, rules.pack) != (Rank.SIX, 33)]
