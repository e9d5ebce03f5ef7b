"""A simulated camera that films a script from above."""

from collections.abc import Generator

import numpy as np

from kiebitz.hardware import Frame, Picture
from kiebitz.simulator.rendering import props
from kiebitz.simulator.rendering.canvas import TABLE_SIZE, Canvas
from kiebitz.simulator.rendering.light import Light
from kiebitz.simulator.rendering.sprites import Deck, Sprites
from kiebitz.simulator.scripting import Script

_WOOD_PIXELS = 480  # to one height of the picture


class RenderedTable:
    """A `Camera` that gives frames as fast as it can, stamped with their time in the script.

    `deck` and `back` are sprites from `cut_card`, and `table` is a BGR picture of the table top.
    The seed picks the wood, the sleeves, the lamp and the noise.
    """

    def __init__(
        self,
        script: Script,
        deck: Deck | None = None,
        *,
        back: Picture | None = None,
        table: Picture | None = None,
        size: tuple[int, int] = (1280, 720),
        fps: float = 15,
        seed: int = 0,
    ) -> None:
        self.script, self.size, self.fps, self.seconds = script, size, fps, script.seconds
        self._seed, rng = seed, np.random.default_rng(seed)
        self._sprites = Sprites(rng, script.rules.players, deck or {}, back)
        self._light = Light(rng, script.room, size)
        wood = round(TABLE_SIZE[0] * _WOOD_PIXELS), round(TABLE_SIZE[1] * _WOOD_PIXELS)
        self._table = props.wood(rng, wood) if table is None else table

    def frames(self, start: float = 0) -> Generator[Frame, None, None]:
        canvas = Canvas(self.script, self._sprites, self._light, self._table, self.size)
        rng = np.random.default_rng(self._seed)
        for number in range(round(start * self.fps), int(self.seconds * self.fps)):
            time = number / self.fps
            yield Frame(time, self._light.expose(canvas.at(time), time, rng))
