"""Score sheets, their downloads, past evenings and standings."""

from kiebitz.web.sheets import routes
from kiebitz.web.sheets.archive import (
    NOTE,
    by_group,
    drop_summary,
    sheet_of,
    summaries,
    summary_note,
)
from kiebitz.web.sheets.exports import as_csv, as_record, file_name, fit_one_record
from kiebitz.web.sheets.score_sheet import (
    Column,
    GameSheet,
    Sheet,
    date_of,
    evening_title,
    mark_name,
)

BLUEPRINTS = (routes.blueprint,)


__all__ = [
    "BLUEPRINTS",
    "NOTE",
    "Column",
    "GameSheet",
    "Sheet",
    "as_csv",
    "as_record",
    "by_group",
    "date_of",
    "drop_summary",
    "evening_title",
    "file_name",
    "fit_one_record",
    "mark_name",
    "sheet_of",
    "summaries",
    "summary_note",
]
