"""Score sheets, their downloads, past evenings and standings."""

from kiebitz.web.sheets import routes
from kiebitz.web.sheets.access import may_mend, may_reopen
from kiebitz.web.sheets.archive import NOTE, by_group, sheet_of, summaries, summary_note
from kiebitz.web.sheets.csv_export import as_csv
from kiebitz.web.sheets.preview import Difference, differences
from kiebitz.web.sheets.score_sheet import (
    GameSheet,
    Sheet,
    as_record,
    date_of,
    evening_title,
    mark_name,
)

BLUEPRINTS = (routes.blueprint,)

__all__ = [
    "BLUEPRINTS",
    "NOTE",
    "Difference",
    "GameSheet",
    "Sheet",
    "as_csv",
    "as_record",
    "by_group",
    "date_of",
    "differences",
    "evening_title",
    "mark_name",
    "may_mend",
    "may_reopen",
    "sheet_of",
    "summaries",
    "summary_note",
]
