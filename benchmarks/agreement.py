"""Random steps at the real app, after each of which all seven views of the score must agree.

python benchmarks/agreement.py [STEPS] [FIRST_SEED]
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from fontTools import subset

from kiebitz.web.pdf import score_sheet

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))
from random_evening import RandomEvening

STEPS_A_SEED = 100


def use_small_fonts(folder: Path) -> None:
    """Reading and subsetting the whole fonts would be most of the run. The PDFs stay real."""
    for font in score_sheet._FONTS.glob("Vollkorn-*.ttf"):
        letters, target = "--unicodes=20-7e,b7,2013", f"--output-file={folder / font.name}"
        subset.main([str(font), letters, "--layout-features=", "--no-hinting", target])
    score_sheet._FONTS = folder


def run(seed: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as data, closing(RandomEvening(Path(data), seed)) as evening:
        try:
            for _ in range(STEPS_A_SEED):
                evening.step()
                evening.done["steps"] += 1
        except Exception:
            print(
                f"Seed {seed}, step {evening.done['steps']}:\n{traceback.format_exc()}", flush=True
            )
            evening.done["FAILED"] += 1
        return evening.done


def main(steps: int = 100_000, first_seed: int = 0) -> None:
    start, seeds = time.monotonic(), range(first_seed, first_seed + steps // STEPS_A_SEED)
    with tempfile.TemporaryDirectory() as fonts, ProcessPoolExecutor() as pool:
        use_small_fonts(Path(fonts))
        done = sum(pool.map(run, seeds), Counter())
    print(*(f"{count:>7} {name}" for name, count in done.most_common()), sep="\n")
    print(f"{done['FAILED']} of {len(seeds)} seeds failed, in {time.monotonic() - start:.0f} s")
    sys.exit(bool(done["FAILED"]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
