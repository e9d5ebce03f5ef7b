"""The "Foul" key. Kiebitz only offers the table's penalty; people decide."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from kiebitz.engine import Award, Call, Deal, Foul, Penalty, offered_penalty, write_call
from kiebitz.table.book import Book, HandLog, penalties_left
from kiebitz.web.common import _, current_site, require_player
from kiebitz.web.display import TableWords
from kiebitz.web.play.keys import Key, tap_json
from kiebitz.web.play.tap_forms import freshness_fields

# These may come to light only when the hand is over. The others happen around the deal.
_DURING_PLAY = (Foul.RENEGE, Foul.UNQUALIFIED_RAISE, Foul.RAISING_WHILE_TIGHT)

blueprint = Blueprint("fouls", __name__)


@blueprint.get("/foul")
def foul() -> str:
    require_player()
    snapshot = current_site().live.snapshot
    kind, seat = request.args.get("foul", type=Foul), request.args.get("seat", type=int)
    hands, wanted = _possible_hands(snapshot.book, kind), request.args.get("hand", type=int)
    log = next((each for each in hands if each.number == wanted), hands[0])
    keys = None
    if kind and seat is not None and 0 <= seat < log.hand.rules.players:
        keys = penalty_keys(log, kind, seat)
    return render_template(
        "play/foul.html",
        words=TableWords.of(log.opening),
        fouls=list(Foul),
        foul=kind,
        seat=seat,
        hands=hands,
        log=log,
        keys=keys,
        seen=freshness_fields(snapshot.evening, snapshot.book, log),
        running=snapshot.book.running.number,
        # A renege mostly comes to light with the hand's last card.
        suspects=[each.number for each in snapshot.book.hand_logs[-2:] if each.hand.played][::-1],
    )


def _possible_hands(book: Book, foul: Foul | None) -> list[HandLog]:
    """The hands in which such a foul may have happened, the likeliest first."""
    running = book.running
    before = book.games_before(running.number).last
    if foul not in _DURING_PLAY or not before or before.is_struck or not before.hand.outcome:
        return [running]
    return [running, before] if running.hand.begun else [before, running]


def penalty_key(log: HandLog, foul: Foul, seat: int) -> Key | None:
    """The usual penalty as a correction of that hand, unless the foul has been punished."""
    penalty = offered_penalty(log.hand, foul, seat)
    if not isinstance(penalty, Penalty) or penalties_left(log, foul, seat) < 1:
        return None
    result = TableWords.of(log.opening).penalty(log.hand, penalty)
    return Key(
        _("Penalty on offer"), result, tap_json(replace(penalty, for_foul=foul), do="insert")
    )


def penalty_keys(log: HandLog, foul: Foul, seat: int) -> list[Key]:
    """The ways to punish it. There are none if it has been punished."""
    hand, words = log.hand, TableWords.of(log.opening)
    if hand.is_over or penalties_left(log, foul, seat) < 1:
        return list(filter(None, [penalty_key(log, foul, seat)]))
    again, onward = Deal(hand.dealer), Deal(hand.forehand)
    deals_again = _("{who} deals again", who=words.seat(again.seat))
    offered = offered_penalty(hand, foul, seat)
    if not isinstance(offered, Penalty):
        return [Key(_("No penalty"), deals_again, tap_json(offered))]
    penalty = replace(offered, for_foul=foul)

    def and_then(call: Call) -> str:
        return tap_json(penalty, **{"and": write_call(call)})

    label, others = words.penalty(hand, penalty), hand.seats_of(1 - hand.side_of(seat))
    if hand.after(penalty).is_over:
        return [Key(label, _("that wins the game"), tap_json(penalty))]
    # An award ends the hand and keeps its tricks on show, but it cannot take points off.
    award = Award(others[0], penalty.points, for_foul=foul)
    ending = tap_json(award) if hand.rules.penalty == "add" else and_then(onward)
    return [
        Key(label, _("play goes on"), tap_json(penalty)),
        Key(label, _("the hand ends, {who} deals", who=words.seat(onward.seat)), ending),
        Key(label, deals_again, and_then(again)),
    ]
