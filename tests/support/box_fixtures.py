from contextlib import ExitStack, closing

import pytest
from boxes import OPENING, Cabinet

from kiebitz.table._folder import DataFolder
from kiebitz.table._live import LiveTable


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def start(folder):
    """Starts a table without a camera. Calling it again is a restart with no warning."""
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(closing(LiveTable(folder, OPENING, **more)))


@pytest.fixture
def box(folder):
    with closing(Cabinet(folder.path)) as box:
        yield box
