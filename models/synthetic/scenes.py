"""Training examples for the locator: whole scenes, and the boxes of their cards."""

import math

import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.models.synthetic.art import Art
from kiebitz.models.synthetic.stage import Stage, pick
from kiebitz.models.synthetic.wear import photograph, reprint
from kiebitz.vision.geometry import Box

SCENE_SIZE, CLOSE_SIZE = 192, 160


def scene(rng: Generator, art: Art) -> tuple[Picture, list[Box]]:
    """Heaps, or cards laid out in rows, among arms and props."""
    stage = Stage(rng, art, (SCENE_SIZE, SCENE_SIZE), 20 * 3 ** (rng.random() ** 1.3))
    for _ in range(rng.integers(4)):
        stage.lay_prop(*stage.anywhere())
    layout = rng.random()
    if layout < 0.1:
        _rows(stage)
    elif layout < 0.97:
        for _ in range(rng.integers(1, 2 + int(90 / stage.card_width))):
            _heap(stage)
    if rng.random() < 0.15:
        stage.lay_prop(*stage.anywhere())
    if rng.random() < 0.35:
        stage.reach(*stage.anywhere())
    return _labelled(stage, findable=0.25)


def _labelled(stage: Stage, findable: float) -> tuple[Picture, list[Box]]:
    """`findable` is the least of a card that must show for the locator to be asked for it."""
    boxes = [Box.fitting(card) for i, card in enumerate(stage.cards) if stage.shown(i) >= findable]
    inside = [box for box in boxes if 0 < box.x < stage.size[0] and 0 < box.y < stage.size[1]]
    return photograph(stage.rng, stage.picture, blur=0.7), inside


def _heap(stage: Stage) -> None:
    rng = stage.rng
    centre = rng.uniform(0.12, 0.88, 2) * SCENE_SIZE
    back = stage.any_back()
    backs, spread = pick(rng, (0, 0, 0, 0.3, 1)), stage.card_width * rng.uniform(0.2, 0.7)
    for _ in range(pick(rng, (1, 1, 2, 2, 3, 3, 4, 4, 5))):
        sprite = back if rng.random() < backs else stage.any_face()
        sprite = reprint(rng, sprite) if rng.random() < 0.3 else sprite
        x, y = rng.normal(centre, spread)
        smear = stage.card_width * rng.uniform(0.05, 0.3) * (rng.random() < 0.06)
        stage.lay_card(sprite, x, y, rng.uniform(0, math.tau), smear)


def close_scene(rng: Generator, art: Art) -> tuple[Picture, list[Box]]:
    """Cards of about the size that is searched for, slapped on tight heaps or fanned out."""
    stage = Stage(rng, art, (CLOSE_SIZE, CLOSE_SIZE), rng.uniform(23, 37))
    for _ in range(rng.integers(3)):
        stage.lay_prop(*stage.anywhere())
    if rng.random() < 0.07:
        _rows(stage)
    else:
        corners = rng.permutation([(0.27, 0.27), (0.73, 0.27), (0.27, 0.73), (0.73, 0.73)])
        for corner in corners[: pick(rng, (1, 2, 2, 3))]:
            x, y = np.asarray(rng.normal(corner, 0.06)) * CLOSE_SIZE
            _tight_heap(stage, x, y)
    if rng.random() < 0.4:
        stage.reach(*stage.anywhere())
    return _labelled(stage, findable=0.38)  # more, so that the top card stands out


def _tight_heap(stage: Stage, x: float, y: float) -> None:
    rng, width = stage.rng, stage.card_width
    angle, fanned = rng.uniform(0, math.tau), rng.random() < 0.15
    back, backs = stage.any_back(), pick(rng, (0, 0, 0, 0, 0, 0.3, 1))
    spread, turn = width * rng.uniform(0.15, 0.55), pick(rng, (0.25, 2, 2))
    for _ in range(pick(rng, (1, 2, 2, 3, 3, 4, 4))):
        sprite = back if rng.random() < backs else stage.any_face()
        sprite = reprint(rng, sprite) if rng.random() < 0.4 else sprite
        if fanned:
            x, y = x + 1.5 * spread * math.cos(angle), y + 1.5 * spread * math.sin(angle)
            angle += rng.uniform(0, 0.25)
            stage.lay_card(sprite, x, y, angle)
        else:
            here = rng.normal((x, y), spread)
            stage.lay_card(sprite, here[0], here[1], rng.normal(angle, turn))


def _rows(stage: Stage) -> None:
    rng, angle = stage.rng, stage.rng.uniform(0, math.tau)
    across = np.array([math.cos(angle), math.sin(angle)]) * stage.card_width
    steps = np.array(
        [across * rng.uniform(0.6, 1.4), across[::-1] * (-1, 1) * rng.uniform(1.7, 2.1)]
    )
    columns, rows = rng.integers(2, 7), rng.integers(1, 4)
    for place in np.ndindex(columns, rows):
        x, y = rng.normal(
            stage.size[0] / 2 + (place - np.array([columns, rows]) / 2 + 0.5) @ steps, 1.5
        )
        stage.lay_card(stage.any_face(), x, y, rng.normal(angle, 0.06))
