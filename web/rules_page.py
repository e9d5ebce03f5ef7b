"""The rules on the site: this table's switches, each variant's, and the partners' signals."""

from flask import Blueprint, render_template, request

from kiebitz.engine import (
    PRESET_SUMMARIES,
    PRESETS,
    SIGNALS,
    SWITCHES,
    Order,
    Rank,
    Suit,
    nearest_preset,
)
from kiebitz.table.book import Opening
from kiebitz.web.common import _, current_language, current_site
from kiebitz.web.display import VARIANTS, TableWords

blueprint = Blueprint("rulebook", __name__)


@blueprint.get("/rules")
def rules() -> str:
    asked = request.args.get("variant", "")
    rules = PRESETS.get(asked) or current_site().live.snapshot.book.running.opening.rules
    preset = nearest_preset(rules)
    return render_template(
        "rules.html",
        words=TableWords.of(Opening(rules)),
        asked=asked if asked in PRESETS else "",
        variants={name: _(title) for name, title in VARIANTS.items()},
        summary=PRESET_SUMMARIES[asked].said_in(current_language()) if asked in PRESETS else None,
        example=Order.of(rules, Rank.TEN, Suit.LEAVES),
        switches=SWITCHES,
        signals=() if rules.secret else SIGNALS.get(preset, SIGNALS["tyrolean"]),
    )
