"""Training examples for the reader: crops, and the odds that it should give for each."""

import math
from collections.abc import Callable

from numpy.random import Generator

from kiebitz.engine import CARDS, Rank
from kiebitz.hardware import Picture
from kiebitz.models.synthetic.art import Art
from kiebitz.models.synthetic.forgeries import Odds, forge, shared_among
from kiebitz.models.synthetic.stage import Stage, cutting, pick
from kiebitz.models.synthetic.wear import photograph, repaint, reprint
from kiebitz.simulator.rendering import slip
from kiebitz.vision.geometry import CROP_SIZE, Box, straighten
from kiebitz.vision.recognition import BACK, NO_CARD

_NO_CARDS, _BACKS, _FORGERIES = 0.1, 0.035, 0.28  # shares of all crops; the rest are true cards
_COVERED = 0.42  # the share of the true cards and backs
_REPAINTED = 0.35  # the share of the true cards that show a figure
_CLUTTER = 0.3  # the share of the crops with no card
_WIDTHS = (34, 90)  # pixels
_READABLE = 0.33  # the least of a card that must show
_FIGURES = (Rank.ACE, Rank.KING, Rank.OBER, Rank.UNTER)


def crop(rng: Generator, art: Art) -> tuple[Picture, Odds]:
    """An upright crop and its odds, in the mix that the reader is trained on."""
    kind = rng.random()
    if kind < _NO_CARDS:
        return _no_card(rng, art), shared_among([NO_CARD])
    if kind < _NO_CARDS + _BACKS:
        stage = _close_up(rng, art, rng.uniform(*_WIDTHS))
        back = reprint(rng, stage.any_back())
        return _cut_out(stage, back, covered=rng.random() < _COVERED), shared_among([BACK])
    return (forged_crop if kind < _NO_CARDS + _BACKS + _FORGERIES else true_crop)(rng, art)


def true_crop(rng: Generator, art: Art) -> tuple[Picture, Odds]:
    """A card of one of the decks, as another printer might make it."""
    stage = _close_up(rng, art, rng.uniform(*_WIDTHS))
    card = pick(rng, list(stage.deck))
    sprite = stage.deck[card]
    if card.rank in _FIGURES and rng.random() < _REPAINTED:
        sprite = repaint(rng, sprite)
    picture = _cut_out(stage, reprint(rng, sprite), covered=rng.random() < _COVERED)
    return picture, shared_among([CARDS.index(card)])


def forged_crop(rng: Generator, art: Art) -> tuple[Picture, Odds]:
    """A forgery. It is never covered, since what is left of it may be a true card."""
    stage = _close_up(rng, art, rng.uniform(*_WIDTHS))
    sprite, odds = forge(rng, art, stage.deck)
    return _cut_out(stage, reprint(rng, sprite), covered=False), odds


def card_crop(
    rng: Generator,
    art: Art,
    width: float,
    *,
    covered: bool,
    alter: Callable[[Generator, Picture], Picture],
) -> tuple[Picture, int]:
    """One upright card, `width` pixels wide, and its label."""
    stage = _close_up(rng, art, width)
    card = pick(rng, list(stage.deck))
    return _cut_out(stage, alter(rng, stage.deck[card]), covered=covered), CARDS.index(card)


def _cut_out(stage: Stage, sprite: Picture, *, covered: bool) -> Picture:
    """Lays a card in the middle, and cuts it out as loosely as the locator does."""
    rng, width, (x, y) = stage.rng, stage.card_width, stage.centre
    angle = pick(rng, (0, math.pi)) + rng.normal(0, 0.08)
    while True:
        attempt = stage.copy()
        index = attempt.lay_card(sprite, x, y, angle)
        for _ in range(pick(rng, (1, 1, 2)) if covered else 0):
            _cover(attempt, *rng.normal((x, y), (width * 0.6, width * 0.8)))
        if attempt.shown(index) >= _READABLE:
            slack = 0.05 if covered else pick(rng, (0.015, 0.025, 0.045))
            box = _loosened(rng, Box.fitting(attempt.cards[index]), slack)
            return straighten(photograph(rng, attempt.picture, blur=width / 60), box)


def _close_up(rng: Generator, art: Art, width: float) -> Stage:
    stage = Stage(rng, art, (int(width * 1.6), int(width * 2.4)), width)
    for _ in range(pick(rng, (0, 0, 1, 2))):
        stage.lay_card(stage.any_face(), *stage.anywhere(), rng.uniform(0, math.tau))
    return stage


def _cover(stage: Stage, x: float, y: float) -> None:
    kind = stage.rng.random()
    if kind < 0.75:
        sprite = stage.any_face() if kind < 0.69 else stage.any_back()
        stage.lay_card(sprite, x, y, stage.rng.uniform(0, math.tau))
    elif kind < 0.93:
        stage.reach(x, y)
    else:
        stage.lay_prop(x, y)


def _loosened(rng: Generator, box: Box, slack: float) -> Box:
    x, y, width, length, angle = rng.normal(0, slack, 5)
    return Box(
        box.x + x * box.width * 0.8,
        box.y + y * box.width,
        box.width * (1 + width),
        box.length * (1 + length * 0.8),
        box.angle + angle,
    )


def _no_card(rng: Generator, art: Art) -> Picture:
    """What a wrong box holds: a prop, an arm, a piece of a card, or pieces of several."""
    if art.clutter and rng.random() < _CLUTTER:
        part = cutting(rng, pick(rng, art.clutter), CROP_SIZE)
        return photograph(rng, part, blur=1)
    while True:
        kind = rng.random()
        width = rng.uniform(70, 130) if kind > 0.7 else rng.uniform(40, 70)
        stage = _close_up(rng, art, width)
        x, y = stage.centre
        box = Box.fitting(stage.outline(x, y, 0))
        if kind < 0.1:
            stage.lay_card(slip(rng), x, y, 0)
            stage.cards.pop()
        elif kind < 0.2:
            stage.lay_prop(*rng.normal((x, y), width / 4))
        elif kind < 0.35:
            stage.reach(*rng.normal((x, y), width / 2))
        elif kind < 0.95:
            for _ in range(rng.integers(1, 4)):
                stage.lay_card(stage.any_face(), *stage.anywhere(), rng.uniform(0, math.tau))
            if kind > 0.7:  # a box far too small, as a search at the wrong scale gives
                near_x, near_y = rng.normal((x, y), width / 5)
                stage.lay_card(stage.any_face(), near_x, near_y, rng.normal(0, 0.3))
                size = rng.uniform(0.3, 0.62)
                box = Box(x, y, box.width * size, box.length * size, pick(rng, (0, math.pi / 2)))
        if all(box.iou(Box.fitting(card)) < 0.42 for card in stage.cards):
            return straighten(photograph(rng, stage.picture, blur=box.width / 70), box)
