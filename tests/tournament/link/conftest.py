from contextlib import ExitStack, closing

import pytest
from brokers import PlainClient


@pytest.fixture
def log_in(hall):
    """As that table, or with whatever else is given."""
    with ExitStack() as clients:

        def log_in(table=None, **given):
            usual = {"user": f"table-{table}", "password": hall.link.tables.passwords.get(table)}
            return clients.enter_context(closing(PlainClient(hall.port, **usual | given)))

        yield log_in
