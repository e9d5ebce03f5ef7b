"""The "Foul" key. Kiebitz only offers the table's penalty; people decide."""

from flask import Blueprint, render_template, request

from kiebitz.engine import Award, Call, Deal, Foul, Penalty, offered_penalty, write_call
from kiebitz.web.common import _, current_site, require_player
from kiebitz.web.display import VisibleHand
from kiebitz.web.play.keys import Key, tap_json
from kiebitz.web.play.taps import freshness_fields

blueprint = Blueprint("fouls", __name__)


@blueprint.get("/foul")
def foul() -> str:
    require_player()
    snapshot = current_site().live.snapshot
    book, visible = snapshot.book, VisibleHand(snapshot.book.running)
    kind, seat = request.args.get("foul", type=Foul), request.args.get("seat", type=int)
    chosen = kind is not None and seat is not None and 0 <= seat < visible.words.rules.players
    return render_template(
        "play/foul.html",
        words=visible.words,
        fouls=list(Foul),
        foul=kind,
        seat=seat,
        keys=_on_offer(visible, kind, seat or 0) if kind and chosen else [],
        seen=freshness_fields(snapshot.evening, book, visible.log),
        # A renege mostly comes to light with the hand's last card.
        suspects=[log.number for log in book.hand_logs[-2:] if log.hand.played][::-1],
    )


def _on_offer(visible: VisibleHand, foul: Foul, seat: int) -> list[Key]:
    hand, words = visible.log.hand, visible.words
    again, onward = Deal(hand.dealer), Deal(hand.forehand)
    deals_again = _("{who} deals again", who=words.seat(again.seat))
    penalty = offered_penalty(hand, foul, seat)
    if not isinstance(penalty, Penalty):
        return [Key(_("No penalty"), deals_again, tap_json(penalty))]

    def and_then(call: Call) -> str:
        return tap_json(penalty, **{"and": write_call(call)})

    label, others = words.penalty(hand, penalty), hand.seats_of(1 - hand.side_of(seat))
    # An award ends the hand and keeps its tricks on show, but it cannot take points off.
    adds = hand.rules.penalty == "add"
    ending = tap_json(Award(others[0], penalty.points)) if adds else and_then(onward)
    ends = _("the hand ends, {who} deals", who=words.seat(onward.seat))
    if max(hand.after(penalty).score) >= hand.rules.target:
        return [Key(label, _("that wins the game"), tap_json(penalty))]
    return [
        Key(label, _("play goes on"), tap_json(penalty)),
        Key(label, ends, ending),
        Key(label, deals_again, and_then(again)),
    ]
