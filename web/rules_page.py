"""The rules on the site: this table's switches, each variant's, and the partners' signals."""

from flask import Blueprint, render_template, request

from kiebitz.engine import PRESET_SUMMARIES, PRESETS, SIGNALS, SWITCHES, Order, Rank, Suit
from kiebitz.table._entries import Opening
from kiebitz.web._site import site
from kiebitz.web._texts import language, t
from kiebitz.web._variants import VARIANTS, nearest_preset
from kiebitz.web._voice import Voice

pages = Blueprint("rulebook", __name__)


@pages.get("/rules")
def rules() -> str:
    asked = request.args.get("variant", "")
    rules = PRESETS.get(asked) or site().live.snapshot.book.running.opening.rules
    preset = nearest_preset(rules)
    return render_template(
        "rules.html",
        voice=Voice.of(Opening(rules), language()),
        asked=asked if asked in PRESETS else "",
        variants={name: t(*title) for name, title in VARIANTS.items()},
        summary=t(*PRESET_SUMMARIES[asked]) if asked in PRESETS else None,
        example=Order.of(rules, Rank.TEN, Suit.LEAVES),
        switches=SWITCHES,
        signals=() if rules.secret else SIGNALS.get(preset, SIGNALS["tyrolean"]),
    )
