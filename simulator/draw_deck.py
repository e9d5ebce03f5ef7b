"""Write the deck's SVGs for the pages, and PNGs of them for the simulator and for training.

Run it in a checkout after changing the artwork: `python -m kiebitz.simulator.draw_deck`.
"""

from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from kiebitz.simulator.artwork import deck


def draw_deck(checkout: Path) -> None:
    for name, svg in deck().items():
        (checkout / "web/static/cards" / f"{name}.svg").write_text(svg)
        png = Image.open(BytesIO(resvg_py.svg_to_bytes(svg_string=svg)))
        png.quantize(128).save(checkout / "simulator/deck" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    draw_deck(Path.cwd())
