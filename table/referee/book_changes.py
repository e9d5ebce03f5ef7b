"""From the likeliest story of a hand to its entries in the book, and to the question it leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from kiebitz.engine import (
    CARDS,
    TRICKS_TO_WIN,
    Call,
    Card,
    Concede,
    Deal,
    Fold,
    Hold,
    Play,
    Raise,
    Take,
)
from kiebitz.table.book import (
    MOMENT,
    Change,
    Entry,
    Evidence,
    Fact,
    HandLog,
    Question,
    Replay,
    compact,
)
from kiebitz.table.referee.card_odds import CardOdds, Vector
from kiebitz.table.referee.hand_over import SURE, Conclusion
from kiebitz.table.referee.hypothesis import CardGuess
from kiebitz.vision import CardSighting, Sighting

_LEGIBLE = 0.45


@dataclass(frozen=True)
class BookChanges:
    """`stands` tells the entries that the referee may not touch."""

    log: HandLog
    conclusion: Conclusion
    odds: CardOdds
    sightings: Mapping[str, Sighting]
    stands: Callable[[Entry], bool]

    def changes(self) -> list[Change]:
        """What has to be written or struck out for the page to say what the referee believes."""
        wanted = {change.evidence.key: change for change in self._wanted() if change.evidence}
        changes = []
        for key, entry in self.log.keyed.items():
            change = wanted.pop(key, None)
            if self.stands(entry):
                continue
            if change and _gist(change) != _gist(entry):
                changes.append(replace(change, slot=entry.slot))
            elif not change and entry.fact is not None:
                changes.append(entry.changed_to(None))
        return [*changes, *wanted.values()]

    def _wanted(self) -> list[Change]:
        guess = self.conclusion.guess
        raises = [self._note(name, time, Raise(seat)) for name, time, seat in guess.mats]
        wanted = [*self._plays(), *raises]
        wanted = self._lawful([*self._deal(wanted), *wanted])
        return [*wanted, *self._ending(wanted)] if self.conclusion.final else wanted

    def _note(self, key: str, time: float, fact: Fact, *, unsure: bool = False) -> Change:
        evidence = Evidence(key, unsure)
        if isinstance(card := self.sightings.get(key), CardSighting):
            evidence = _evidence(key, card, unsure=unsure)
        return Change(self.log.number, time, fact, evidence=evidence)

    # The cards

    @cached_property
    def _cards(self) -> list[tuple[int, CardGuess]]:
        return list(self.conclusion.guess.plays())

    @cached_property
    def _beliefs(self) -> Vector:
        """The last trick's taker is only a guess, and no evidence, until the winner is sure."""
        guess = self.conclusion.guess
        proved = self.conclusion.sure and not guess.surrender
        taken = guess.taken if proved else guess.taken[: len(guess.tricks) - 1]
        lying = [card.candidates for trick in guess.tricks[len(taken) :] for card in trick.cards]
        return self.odds.beliefs(taken, lying, guess.pair)

    @cached_property
    def _names(self) -> dict[int, tuple[Card, float]]:
        """By place in the hand. The surest are named first, and no two alike."""
        names: dict[int, tuple[Card, float]] = {}
        free = self._beliefs.copy()
        for place in sorted(range(len(free)), key=lambda i: -free[i].max()):
            if self._cards[place][1].candidates:
                best = int(free[place].argmax())
                names[place] = CARDS[best], float(free[place, best])
                free[:, best] = 0
        return names

    @cached_property
    def _stamps(self) -> list[float]:
        """In the order of play, also where a card was not seen or came out of turn."""
        stamps: list[float] = []
        for _, card in self._cards:
            after = stamps[-1] + MOMENT if stamps else card.time
            stamps.append(max(card.time, after) if card.is_gap else card.time)
        for place in reversed(range(len(stamps) - 1)):
            if not self._cards[place][1].tapped:
                stamps[place] = min(stamps[place], stamps[place + 1] - MOMENT)
        return stamps

    def _plays(self) -> Iterator[Change]:
        conclusion, guess = self.conclusion, self.conclusion.guess
        # The engine ends a hand on any card that it is given, so a doubtful one has to wait.
        decisive = guess.is_near_its_end and not guess.open_trick
        waiting = decisive and not (conclusion.open or conclusion.final)
        cards = self._cards
        if cards and conclusion.withheld and cards[-1][1].id == conclusion.withheld:
            cards = cards[:-1]
            while cards and cards[-1][1].is_gap:
                cards = cards[:-1]
        for place, (seat, laid) in enumerate(cards):
            if laid.tapped:
                continue
            card, belief = self._names.get(place, (None, 0))
            # Of a card that could hardly be read, the true name may not even be a candidate.
            vague = bool(laid.candidates) and laid.candidates[0][1] < _LEGIBLE
            unsure = (belief < SURE or vague) and not laid.is_hidden
            if unsure and waiting and place >= len(self._cards) - guess.players:
                card = None
            play, key = Play(seat, card, laid.face_down), laid.id or f"gap {place}"
            yield self._note(key, self._stamps[place], play, unsure=unsure)
            if laid.face_down and laid.turned:
                other = guess.seats_of(1 - guess.side_of(seat))[0]
                yield self._note(f"turned {place}", laid.turned, Hold(other))

    def _deal(self, wanted: list[Change]) -> Iterator[Change]:
        dealer, told = self.conclusion.guess.dealer, self._standing
        said = any(isinstance(entry.fact, Deal) for entry in told)
        if wanted and dealer != self.log.opening.dealer and not said:
            first = min([change.time for change in wanted] + [entry.time for entry in told])
            yield self._note("deal", first - MOMENT, Deal(dealer))

    # What the engine says to them

    @cached_property
    def _standing(self) -> list[Entry]:
        return [entry for entry in self.log.calls if self.stands(entry)]

    def _replay(self, wanted: list[Change]) -> tuple[Replay, list[Change | Entry]]:
        merged: list[Change | Entry] = [*self._standing, *wanted]
        merged.sort(key=lambda item: item.time)
        return Replay.of(self.log.dealt, (cast("Call", item.fact) for item in merged)), merged

    def _lawful(self, wanted: list[Change]) -> list[Change]:
        """Without the raises that the rules refuse: the referee must never invent one."""
        if not any(isinstance(change.fact, Raise) or _is_face_down(change) for change in wanted):
            return wanted
        replay, merged = self._replay(wanted)
        for misfit in (merged[position] for position in replay.misfits):
            if isinstance(misfit, Change) and isinstance(misfit.fact, Raise | Hold):
                return self._lawful([change for change in wanted if change is not misfit])
            if isinstance(misfit, Change) and _is_face_down(misfit):
                plain = replace(misfit, fact=replace(cast("Play", misfit.fact), face_down=False))
                return self._lawful([plain if change is misfit else change for change in wanted])
        return wanted

    # The ending

    def _ending(self, wanted: list[Change]) -> Iterator[Change]:
        guess, (replay, merged) = self.conclusion.guess, self._replay(wanted)
        hand, surrender = replay.hand, guess.surrender
        assert guess.winner is not None
        if surrender and surrender.tapped and hand.outcome:
            return
        # Just before the card that was thrown in, so that an answer cannot make a play of it.
        time = max([guess.ended - 2 * MOMENT, *(item.time for item in merged[-1:])]) + MOMENT
        answers: list[Call]
        if surrender:
            losers = [guess.seats_of(1 - side)[0] for side in (0, 1)]
            losers[guess.winner] = surrender.seat
            owes = [bool(hand.bid and hand.bid.side == side) for side in (0, 1)]
            answers = [Fold(s) if o else Concede(s) for s, o in zip(losers, owes, strict=True)]
        else:
            takers = [guess.seats_of(side)[0] for side in (0, 1)]
            takers[guess.winner] = cast("int", guess.tricks[-1].taker)
            answers = list(map(Take, takers))
            if (
                guess.won_by(1 - guess.winner) < TRICKS_TO_WIN - 1
            ):  # that trick would not do for them
                answers[1 - guess.winner] = Concede(takers[guess.winner])
        ending = answers[guess.winner]
        if not (hand.outcome and hand.outcome.side == guess.winner):
            yield self._note("end", time, ending)
        taken_back = (end := self.log.keyed.get("end")) and self.stands(end) and not hand.outcome
        if taken_back or not self.conclusion.sure:
            question = self._which_card() or Question("winner", tuple(answers), "end")
            yield self._note("ask", time, question)

    def _which_card(self) -> Question | None:
        """Where the pair is known, the doubt is better settled on the card that causes it."""
        guess = self.conclusion.guess
        if guess.surrender or guess.pair is None:
            return None
        last = range(len(self._cards) - guess.players, len(self._cards))
        doubtful = [place for place in last if self._names.get(place, (None, 0))[1] < SURE]
        if len(doubtful) != 1 or doubtful[0] not in self._names:
            return None
        seat, laid = self._cards[doubtful[0]]
        likeliest = (-self._beliefs[doubtful[0]]).argsort()[:3]
        answers = tuple(Play(seat, CARDS[index], laid.face_down) for index in likeliest)
        return Question("card", answers, laid.id) if laid.id and not laid.tapped else None


def _evidence(key: str, card: CardSighting, *, unsure: bool) -> Evidence:
    seen = {
        "time": round(card.time, 2),
        "candidates": {str(name): round(odds, 4) for name, odds in card.candidates},
        "from": [round(part, 2) for part in card.came_from],
        "real": round(card.real, 2),
        "offset": round(card.offset, 2),
    }
    return Evidence(key, unsure, card.id, compact(seen))


def _is_face_down(change: Change) -> bool:
    return isinstance(change.fact, Play) and change.fact.face_down


def _gist(item: Change | Entry) -> object:
    return item.fact, item.time, item.evidence and item.evidence.unsure
