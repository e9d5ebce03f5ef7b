"""A short run of what benchmarks/agreement.py does a hundred thousand times."""

from contextlib import closing

import pytest
from random_evening import RandomEvening


@pytest.mark.parametrize("seed", [0, 1, 2], ids=["two", "three", "four"])
def test_whatever_is_done_the_seven_views_agree(tmp_path, seed):
    with closing(RandomEvening(tmp_path, seed)) as evening:
        for _ in range(100):
            evening.step()
    assert evening.done["stale refused"] > 0 < evening.done["steps with a game won"]
