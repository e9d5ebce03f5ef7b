"""Ways in which a card and its picture differ from a clean scan."""

import cv2
import numpy as np
from numpy.random import Generator

from kiebitz.hardware import Picture
from kiebitz.simulator.rendering import CARD_SIZE, clouds, colour, cut_card, streak

_GRID = np.indices(CARD_SIZE[::-1], np.float32)
# Drawing fresh noise for each scene would take longer than all else that is done to it.
_GRAIN = np.random.default_rng(0).standard_normal(1 << 20, np.float32)

_MIRRORED, _BENT, _FADED = 0.25, 0.4, 0.3  # shares of the reprints
_FORESHORTENED = 0.15  # the share of the photographs
# 1 where a card has its figure, and 0 at the sides and ends, where the suit signs mostly are.
FIGURE = np.clip(
    3 - 3 * np.hypot(_GRID[1] / CARD_SIZE[0] * 2.9 - 1.45, _GRID[0] / CARD_SIZE[1] * 2.4 - 1.2),
    0,
    1,
)


def reprint(rng: Generator, card: Picture) -> Picture:
    """The card as another printer might make it: other margins, proportions, lines and inks."""
    (width, length), art = CARD_SIZE, cv2.cvtColor(card, cv2.COLOR_BGRA2BGR)
    paper = tuple(np.percentile(art[::12, ::12], 88, axis=(0, 1)).tolist())
    zoom = rng.uniform(0.93, 1.14)
    across, along = zoom * rng.uniform(0.97, 1.05), 1 + (zoom - 1) * rng.uniform(0.3, 1)
    across *= -1 if rng.random() < _MIRRORED else 1
    sway = rng.uniform(2.6, 5) if rng.random() < _BENT else rng.uniform(0, 2.6)
    xs = (_GRID[1] - width / 2) * across + width / 2 + sway * clouds(rng, CARD_SIZE, (4, 6))
    ys = (_GRID[0] - length / 2) * along + length / 2 + sway * clouds(rng, CARD_SIZE, (3, 6))
    if rng.random() < 0.5:  # scans bring their own dark rim, which a real card does not have
        cv2.rectangle(art, (0, 0), (width - 1, length - 1), paper, int(rng.integers(2, 8)))
    art = cv2.remap(art, xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, paper)

    if rng.random() < 0.3:
        change = cv2.erode if rng.random() < 0.6 else cv2.dilate
        art = cv2.addWeighted(art, 0.4, change(art, np.ones((2, 2), np.uint8)), 0.6, 0)
    if rng.random() < 0.2:  # some prints have no corner indices
        for x in (0, width - 20):
            for y in (0, length - 24):
                cv2.rectangle(art, (x, y), (x + 20, y + 24), paper, -1)
    if rng.random() < 0.2:
        inset = int(rng.integers(4, 11))
        cv2.rectangle(art, (inset, inset), (width - inset, length - inset), colour(rng, 30, 130))
    if rng.random() < 0.12:
        cv2.line(art, (8, length // 2), (width - 8, length // 2), colour(rng, 30, 130))

    grey = np.tile([0.114, 0.587, 0.299], (3, 1))
    inks = grey + rng.uniform(0.5, 1.45) * (np.eye(3) - grey)
    drift = rng.normal(0, 0.09, (3, 3))
    art = cv2.transform(art, inks + drift - drift.mean(axis=1, keepdims=True))
    if rng.random() < _FADED:  # or a scan that is greyer than the others would give its card away
        art = cv2.convertScaleAbs(art, alpha=rng.uniform(0.65, 1), beta=rng.uniform(0, 45))
    return cut_card(_soil(rng, art) if rng.random() < 0.35 else art)


def repaint(rng: Generator, card: Picture) -> Picture:
    """The card with its inks swapped in patches of the figure: printers differ on coats."""
    patches = np.clip(clouds(rng, CARD_SIZE, (4, 7)) * 3 + 1, 0, 1) * FIGURE
    swapped = cv2.transform(card, np.eye(4)[[*rng.permutation(3), 3]])
    return cv2.blendLinear(swapped, card, patches, 1 - patches)


def worn(rng: Generator, card: Picture) -> Picture:
    """The same print, after years of evenings."""
    return cut_card(_soil(rng, cv2.cvtColor(card, cv2.COLOR_BGRA2BGR)))


def _soil(rng: Generator, art: Picture) -> Picture:
    grime = 1 - np.abs(clouds(rng, CARD_SIZE, (5, 8))) * rng.uniform(0.02, 0.14)
    art = cv2.multiply(art, cv2.merge([grime**1.6, grime, grime**0.7]), dtype=cv2.CV_8U)
    for _ in range(rng.integers(4)):
        start, end = rng.integers(0, CARD_SIZE, (2, 2)).tolist()
        cv2.line(art, start, end, colour(rng, 170, 235), 1, cv2.LINE_AA)
    return art


def invent_back(rng: Generator) -> Picture:
    """A repeating pattern in a white margin, as most backs are."""
    ink, ground = colour(rng, 0, 170), colour(rng, 120) if rng.random() < 0.6 else colour(rng)
    period = int(rng.integers(3, 16))
    tile = rng.random((period, period)) < rng.uniform(0.3, 0.7)
    tile = np.block([[tile, tile[:, ::-1]], [tile[::-1], tile[::-1, ::-1]]])
    ys, xs = _GRID.astype(int) // rng.integers(1, 4)
    if rng.random() < 0.5:
        ys, xs = ys + xs, ys - xs
    art = np.where(tile[ys % len(tile), xs % len(tile), None], ink, ground).astype(np.uint8)
    if rng.random() < 0.4:
        axes = rng.integers(15, 50, 2).tolist()
        cv2.ellipse(art, (64, 112), axes, 0, 0, 360, colour(rng), -1, cv2.LINE_AA)
        cv2.putText(art, "Brau", (38, 118), cv2.FONT_HERSHEY_TRIPLEX, 0.6, ink)
    cv2.rectangle(art, (0, 0), CARD_SIZE, colour(rng, 228, 250), int(rng.integers(4, 24)))
    return cut_card(art)


def photograph(rng: Generator, scene: Picture, blur: float) -> Picture:
    """The scene under some lamp, through some camera, with up to `blur` pixels of softness."""
    height, width = scene.shape[:2]
    warmth = rng.uniform(-0.12, 0.5) if rng.random() < 0.7 else 0
    lamp = np.array([1 - warmth, 1 - warmth * rng.uniform(0.2, 0.5), 1]) * rng.uniform(0.4, 1.12)
    patches = 1 + rng.uniform(0, 0.16) * clouds(rng, (width, height), (3, 3))
    if rng.random() < 0.2:  # the shadow of a head or an arm
        patches *= 1 - np.clip(clouds(rng, (width, height), (3, 3)) * 3, 0, rng.uniform(0.2, 0.5))
    light = cv2.merge([patches * float(channel) for channel in lamp])
    image = cv2.multiply(scene, light, dtype=cv2.CV_32F)
    if rng.random() < 0.3:
        glare = np.clip(clouds(rng, (width, height), (3, 4)), 0, 1.5) * rng.uniform(10, 75)
        image = cv2.add(image, cv2.merge([glare * float(channel) for channel in lamp]))

    image = cv2.GaussianBlur(image, (0, 0), 0.2 + blur * rng.random() ** 2)
    if rng.random() < 0.12:
        image = cv2.filter2D(image, -1, streak(*rng.uniform(-3.5, 3.5, 2) * blur))
    elif rng.random() < 0.2:  # phones sharpen
        image = cv2.addWeighted(image, 1.8, cv2.GaussianBlur(image, (0, 0), 1.5), -0.8, 0)
    if rng.random() < _FORESHORTENED:  # a slanted view that was rectified is soft in one direction
        image = cv2.filter2D(image, -1, streak(*rng.uniform(-2, 2, 2) * blur))
    start = rng.integers(len(_GRAIN) - image.size)
    noise = _GRAIN[start : start + image.size].reshape(image.shape) * rng.uniform(0, 6)
    curve = 255 * np.linspace(0, 1, 256) ** rng.uniform(0.7, 1.4)
    picture = cv2.LUT(cv2.add(image, noise, dtype=cv2.CV_8U), curve.astype(np.uint8))
    if rng.random() < 0.5:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(30, 90))]
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1))
    return picture
