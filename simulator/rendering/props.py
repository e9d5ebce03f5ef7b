"""What else is on a pub table, drawn from chance: wood, cloth, arms, mats, glasses and coins."""

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering.painting import clouds

ARM_SIZE = (120, 720)
_SKINS = ((150, 180, 228), (125, 160, 215), (95, 130, 185), (60, 85, 130))


def colour(rng: Generator, low: int = 0, high: int = 256) -> tuple[int, ...]:
    return tuple(rng.integers(low, high, 3).tolist())


def wood(rng: Generator, size: tuple[int, int]) -> Picture:
    width, height = size
    rings = np.sin(
        np.arange(height)[:, None] * rng.uniform(0.1, 0.3) + 5 * clouds(rng, size, (3, 9))
    )
    fibres = clouds(rng, size, (width // 60 + 2, height // 2 + 2))
    shade = 1 + 0.04 * rings + 0.035 * fibres + 0.05 * clouds(rng, size, (2, 7))
    shade[:: int(rng.integers(130, 260))] *= 0.6
    red = rng.uniform(120, 215)
    base = red * np.array([rng.uniform(0.3, 0.48), rng.uniform(0.62, 0.74), 1])
    return np.asarray(np.clip(shade[..., None] * base, 0, 255), np.uint8)


def cloth(rng: Generator, size: tuple[int, int]) -> Picture:
    """Plain felt, or a checked tablecloth."""
    square = int(rng.integers(4, 50))
    rows, columns = (np.arange(side, dtype=np.float32) // square % 2 for side in size[::-1])
    checks = np.add.outer(rows, columns) * (0.5 if rng.random() < 0.35 else 0)
    ground = colour(rng, 0, 70) if rng.random() < 0.45 else colour(rng)
    weave = 235 * checks + rng.standard_normal(size[::-1], np.float32) * rng.uniform(1, 12)
    return cv2.convertScaleAbs(cv2.merge([channel * (1 - checks) + weave for channel in ground]))


def arm(rng: Generator, hand: Picture | None = None) -> Picture:
    """An arm in a sleeve, fingers at the top. `hand` is a BGRA cut-out to use for a drawn one."""
    sprite = np.zeros((*ARM_SIZE[::-1], 4), np.uint8)
    skin = _SKINS[rng.integers(len(_SKINS))]
    if hand is None:
        crease = (*(int(value * 0.8) for value in skin), 255)
        cv2.line(sprite, (62, 150), (62, 260), (*skin, 255), 62, cv2.LINE_AA)
        fingers = [
            ((42 + 17 * i, 100), (36 + 21 * i, tip)) for i, tip in enumerate((26, 12, 20, 44))
        ]
        for root, tip in [((36, 160), (12, 104)), *fingers]:
            cv2.line(sprite, root, tip, crease, 21, cv2.LINE_AA)
            cv2.line(sprite, root, tip, (*skin, 255), 16, cv2.LINE_AA)
        cv2.ellipse(sprite, (66, 134), (41, 52), 0, 0, 360, (*skin, 255), -1, cv2.LINE_AA)
    else:
        sprite[:220] = cv2.resize(hand, (ARM_SIZE[0], 220), interpolation=cv2.INTER_AREA)
    sleeve = np.array([(24, 210), (100, 210), (119, 719), (0, 719)])
    cv2.fillConvexPoly(sprite, sleeve, (*colour(rng, 15, 170), 255), cv2.LINE_AA)
    folds = 1 + 0.06 * clouds(rng, ARM_SIZE, (6, 16))[..., None]
    sprite[..., :3] = np.clip(sprite[..., :3] * folds, 0, 255)
    return sprite


def _disc(*rings: tuple[int, tuple[int, ...]]) -> Picture:
    sprite = np.zeros((128, 128, 4), np.uint8)
    for radius, bgra in rings:
        cv2.circle(sprite, (64, 64), radius, bgra, -1, cv2.LINE_AA)
    return sprite


def beer_mat(rng: Generator) -> Picture:
    paper = (*colour(rng, 215, 245), 255)
    sprite = _disc((62, paper), (int(rng.integers(40, 58)), (*colour(rng, 0, 190), 255)))
    word = str(rng.choice(["Helles", "Dunkel", "Weizen", "Prost", "Bock"]))
    cv2.putText(sprite, word, (26, 72), cv2.FONT_HERSHEY_TRIPLEX, 0.7, paper, 1, cv2.LINE_AA)
    return sprite


def glass(rng: Generator) -> Picture:
    beer = (30, int(rng.integers(110, 190)), 215, 235)
    foam = (205, 232, 244, 245)
    return _disc((62, (235, 235, 230, 130)), (55, foam), (int(rng.integers(20, 52)), beer))


def coin(rng: Generator) -> Picture:
    metal = np.array([(70, 160, 195), (70, 110, 175), (185, 185, 185)][rng.integers(3)])
    rim, field = ((*(metal * shine).astype(int).tolist(), 255) for shine in (1.15, 0.8))
    sprite = _disc((62, rim), (52, field))
    cv2.putText(sprite, str(rng.choice([1, 2, 5])), (42, 88), cv2.FONT_HERSHEY_DUPLEX, 2.2, rim, 5)
    return sprite


def slip(rng: Generator) -> Picture:
    """A thing with a card's outline that is none: a bill, a score pad or a phone."""
    dark = rng.random() < 0.35
    sprite = np.full(
        (224, 128, 4), (*colour(rng, *((5, 35) if dark else (220, 250))), 255), np.uint8
    )
    ink = (*(colour(rng, 60) if dark else colour(rng, 0, 110)), 255)
    for y in range(24, int(rng.integers(0, 220)), int(rng.integers(14, 36))):
        line = "".join(rng.choice(list("0123456789  IIImnoe"), rng.integers(2, 12)))
        cv2.putText(
            sprite, line, (8, y), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 0.55, ink, 1, cv2.LINE_AA
        )
    return sprite
