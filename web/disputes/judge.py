"""Who takes this trick? Any cards, tapped or photographed, under the table's rules."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import permutations

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from kiebitz.engine import BY_CODE, Card, Order, Rank, Rules, Suit, Verdict
from kiebitz.table.live import PhotoError, cards_in
from kiebitz.web.common import (
    PHOTO_BYTES,
    PHOTO_FORM_BYTES,
    _,
    current_site,
    may_write,
    require_player,
)
from kiebitz.web.display import VisibleHand, sentence

_PHOTO_MEGABYTES = PHOTO_BYTES // 10**6

blueprint = Blueprint("judge", __name__)


@dataclass(frozen=True)
class _AskedTrick:
    """The cards asked about: first those in the order of play, then a photo's, in any order."""

    rules: Rules
    ordered: tuple[Card, ...] = ()
    unordered: tuple[Card, ...] = ()

    @classmethod
    def requested(cls, rules: Rules) -> _AskedTrick:
        codes = dict.fromkeys(request.args.getlist("found"))
        found = tuple(BY_CODE[code] for code in codes if BY_CODE.get(code) in rules.cards)
        ordered = reduce(cls.after, request.args.getlist("ordered"), cls(rules)).ordered
        shown = cls(rules, ordered, _without(found, *ordered))
        return reduce(cls.after, request.args.getlist("card"), shown)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.ordered + self.unordered

    def after(self, tap: str) -> _AskedTrick:
        """The trick after a tap: `HK` adds that card, `-HK` takes it out, and `-` takes all out."""
        if tap == "-":
            return _AskedTrick(self.rules)
        card = BY_CODE.get(tap.removeprefix("-"))
        if card is None or card not in self.rules.cards:
            return self
        if tap.startswith("-"):
            return _AskedTrick(
                self.rules, _without(self.ordered, card), _without(self.unordered, card)
            )
        if card in self.ordered or len(self.ordered) == self.rules.players:
            return self
        if self.unordered and card not in self.unordered:
            # The photo has missed it, which says nothing of when it was played.
            return replace(self, unordered=(*self.unordered, card))
        return _AskedTrick(self.rules, (*self.ordered, card), _without(self.unordered, card))

    def verdict(self, order: Order) -> Verdict | None:
        """The verdict, if every order of play that the photo leaves open gives the same winner."""
        # A photo may show more than this trick.
        rest = self.unordered if len(self.cards) <= self.rules.players else ()
        if len(self.ordered) + len(rest) < 2:
            return None
        verdicts = [order.judge([*self.ordered, *ending]) for ending in permutations(rest)]
        return verdicts[0] if len({verdict.card for verdict in verdicts}) == 1 else None


def _without(cards: tuple[Card, ...], *unwanted: Card) -> tuple[Card, ...]:
    return tuple(card for card in cards if card not in unwanted)


@blueprint.get("/judge")
def judge() -> str:
    visible = VisibleHand(current_site().live.snapshot.book.running)
    rules = visible.words.rules
    schlag = request.args.get("schlag", visible.view.schlag, Rank)
    trump = request.args.get("trump", visible.view.trump, Suit)
    order = Order.of(rules, schlag, trump) if trump and schlag and schlag in rules.schlags else None
    trick = _AskedTrick.requested(rules)
    verdict = trick.verdict(order) if order else None
    return render_template(
        "disputes/judge.html",
        words=visible.words,
        schlag=schlag,
        trump=trump,
        trick=trick,
        winner=verdict and verdict.card,
        reason=verdict and sentence(visible.words.verdict(verdict)),
        takes_photos=may_write() and current_site().live.networks is not None,
        photo_bytes=PHOTO_BYTES,
        photo_megabytes=_PHOTO_MEGABYTES,
        too_large=_too_large(),
    )


@blueprint.post("/judge")
def judge_photo() -> Response:
    """Reads the cards in a photo. Only players may, since it takes time from the camera."""
    require_player()
    current_site().count_heavy_request()
    photo = _uploaded_photo()
    if (networks := current_site().live.networks) is None:
        abort(404)
    try:
        found = cards_in(networks, photo)
    except PhotoError:
        abort(400, _("That is no photo that can be read."))
    schlag, trump = request.form.get("schlag"), request.form.get("trump")
    codes = list(map(str, found))
    return redirect(url_for("judge.judge", schlag=schlag, trump=trump, found=codes, photo=1), 303)


def _uploaded_photo() -> bytes:
    request.max_content_length = PHOTO_FORM_BYTES
    with suppress(RequestEntityTooLarge):
        photo: bytes = request.files["photo"].read()
        if len(photo) <= PHOTO_BYTES:
            return photo
    raise RequestEntityTooLarge(_too_large())


def _too_large() -> str:
    return _(
        "That photo is larger than {n} MB. Take a smaller one, or tap the cards.",
        n=_PHOTO_MEGABYTES,
    )
