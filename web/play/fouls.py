"""The "Foul" key. Kiebitz only offers the table's penalty; people decide."""

from flask import Blueprint, render_template, request

from kiebitz.engine import Award, Call, Deal, Foul, Penalty, offered_penalty, write_call
from kiebitz.web.common import current_site, require_player, t
from kiebitz.web.display import OnShow
from kiebitz.web.play.keys import Key, wish
from kiebitz.web.play.taps import as_seen

blueprint = Blueprint("fouls", __name__)


@blueprint.get("/foul")
def foul() -> str:
    require_player()
    snapshot = current_site().live.snapshot
    book, shown = snapshot.book, OnShow(snapshot.book.running)
    kind, seat = request.args.get("foul", type=Foul), request.args.get("seat", type=int)
    chosen = kind is not None and seat is not None and 0 <= seat < shown.voice.rules.players
    return render_template(
        "play/foul.html",
        voice=shown.voice,
        fouls=list(Foul),
        foul=kind,
        seat=seat,
        keys=_on_offer(shown, kind, seat or 0) if kind and chosen else [],
        seen=as_seen(snapshot.evening, book, shown.page),
        # A renege mostly comes to light with the hand's last card.
        suspects=[page.number for page in book.pages[-2:] if page.hand.played][::-1],
    )


def _on_offer(shown: OnShow, foul: Foul, seat: int) -> list[Key]:
    hand, voice = shown.page.hand, shown.voice
    again, onward = Deal(hand.dealer), Deal(hand.forehand)
    deals_again = t("{who} deals again", "{who} gibt neu", who=voice.seat(again.seat))
    penalty = offered_penalty(hand, foul, seat)
    if not isinstance(penalty, Penalty):
        return [Key(t("No penalty", "Keine Strafe"), deals_again, wish(penalty))]

    def and_then(call: Call) -> str:
        return wish(penalty, **{"and": write_call(call)})

    label, others = voice.penalty(hand, penalty), hand.seats_of(1 - hand.side_of(seat))
    # An award ends the hand and keeps its tricks on show, but it cannot take points off.
    adds = hand.rules.penalty == "add"
    ending = wish(Award(others[0], penalty.points)) if adds else and_then(onward)
    ends = t(
        "the hand ends, {who} deals", "das Spiel ist aus, {who} gibt", who=voice.seat(onward.seat)
    )
    if max(hand.after(penalty).score) >= hand.rules.target:
        return [Key(label, t("that wins the game", "damit ist die Partie aus"), wish(penalty))]
    return [
        Key(label, t("play goes on", "es geht weiter"), wish(penalty)),
        Key(label, ends, ending),
        Key(label, deals_again, and_then(again)),
    ]
