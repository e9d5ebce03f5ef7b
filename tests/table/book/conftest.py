from contextlib import closing

import pytest

from kiebitz.engine import BAVARIAN, Opening
from kiebitz.table.scoring import Table
from kiebitz.table.storage import Journal


@pytest.fixture
def table(tmp_path):
    with closing(Journal(tmp_path / "evening.sqlite")) as journal:
        yield Table(journal, Opening(BAVARIAN, ("Sepp", "Vroni", "Resi", "Hias")))
