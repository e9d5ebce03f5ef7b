"""Who takes this trick? Any cards, tapped or photographed, under the table's rules."""

from itertools import permutations

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from kiebitz.engine import Card, Order, Rank, Rules, Suit, Verdict
from kiebitz.table.live import PhotoError, cards_in
from kiebitz.web.common import PHOTO_BYTES, _, current_site, may_write, require_player
from kiebitz.web.display import VisibleHand, sentence

blueprint = Blueprint("judge", __name__)


@blueprint.get("/judge")
def judge() -> str:
    visible = VisibleHand(current_site().live.snapshot.book.running)
    rules = visible.words.rules
    schlag = request.args.get("schlag", visible.view.schlag, Rank)
    trump = request.args.get("trump", visible.view.trump, Suit)
    order = Order.of(rules, schlag, trump) if trump and schlag and schlag in rules.schlags else None
    found = [] if "clear" in request.args else _cards(rules, "found")
    cards = [] if "clear" in request.args else _cards(rules, "card")[: rules.players]
    verdict = _verdict(order, cards, found) if order else None
    return render_template(
        "disputes/judge.html",
        words=visible.words,
        schlag=schlag,
        trump=trump,
        cards=cards,
        found=found,
        winner=verdict and verdict.card,
        reason=verdict and sentence(visible.words.verdict(verdict)),
        takes_photos=may_write() and current_site().live.networks is not None,
        photo_megabytes=PHOTO_BYTES // 10**6,
    )


@blueprint.post("/judge")
def judge_photo() -> Response:
    """Reads the cards in a photo. Only players may, since it takes time from the camera."""
    require_player()
    current_site().count_heavy_request()
    request.max_content_length = PHOTO_BYTES
    if (networks := current_site().live.networks) is None:
        abort(404)
    try:
        found = cards_in(networks, request.files["photo"].read())
    except PhotoError:
        abort(400, _("That is no photo that can be read."))
    schlag, trump = request.form.get("schlag"), request.form.get("trump")
    codes = list(map(str, found))
    return redirect(url_for("judge.judge", schlag=schlag, trump=trump, found=codes, photo=1), 303)


def _cards(rules: Rules, field: str) -> list[Card]:
    pack = {str(card): card for card in rules.cards}
    return [pack[code] for code in dict.fromkeys(request.args.getlist(field)) if code in pack]


def _verdict(order: Order, cards: list[Card], found: list[Card]) -> Verdict | None:
    """The verdict, if every order of play that the photo leaves open gives the same winner."""
    rest = [card for card in found if card not in cards]
    if len(cards) + len(rest) > order.rules.players:
        rest = []  # the photo shows more than this trick
    if len(cards) + len(rest) < 2:
        return None
    verdicts = [order.judge([*cards, *ending]) for ending in permutations(rest)]
    return verdicts[0] if len({verdict.card for verdict in verdicts}) == 1 else None
