"""What all pages of the hall share: its site, its layout, its words and the tables' codes."""

from kiebitz.web.common import is_owner
from kiebitz.web.hall.common import pages
from kiebitz.web.hall.common.codes import table_code, table_path, table_url
from kiebitz.web.hall.common.doubts import ranking_doubts
from kiebitz.web.hall.common.draws import by_number, how_drawn, seats_by_pair, stage_name
from kiebitz.web.hall.common.rankings import (
    Column,
    deciding_columns,
    place_among,
    ranked_by,
    ranking_columns,
    ranking_notes,
    ranking_title,
    titled_group_rankings,
)
from kiebitz.web.hall.common.scores import as_fields, typed_games
from kiebitz.web.hall.common.site import HallSite, current_hall, hall_site, hall_stream
from kiebitz.web.hall.common.words import (
    games_text,
    hall_title,
    pair_name,
    reason_of,
    round_name,
    table_name,
)

BLUEPRINTS = (pages.blueprint,)
FOR_TEMPLATES = (
    by_number,
    current_hall,
    deciding_columns,
    games_text,
    hall_site,
    hall_title,
    how_drawn,
    is_owner,
    pair_name,
    place_among,
    ranked_by,
    ranking_columns,
    ranking_doubts,
    ranking_notes,
    ranking_title,
    round_name,
    stage_name,
    table_name,
    table_path,
    titled_group_rankings,
)

__all__ = [
    "BLUEPRINTS",
    "FOR_TEMPLATES",
    "Column",
    "HallSite",
    "as_fields",
    "by_number",
    "current_hall",
    "deciding_columns",
    "games_text",
    "hall_site",
    "hall_stream",
    "hall_title",
    "how_drawn",
    "pair_name",
    "place_among",
    "ranked_by",
    "ranking_columns",
    "ranking_doubts",
    "ranking_notes",
    "ranking_title",
    "reason_of",
    "round_name",
    "seats_by_pair",
    "stage_name",
    "table_code",
    "table_name",
    "table_path",
    "table_url",
    "titled_group_rankings",
    "typed_games",
]
