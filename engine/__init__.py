"""The rules of Watten, as immutable values and pure functions.

>>> game = Game.start(BAVARIAN).after(Announce(Rank.NINE, Suit.HEARTS), Raise(1), Hold(2))
>>> game.hand.stake
3

The names in `__all__` are the public API; docs/engine.md walks through them.
"""

from kiebitz.engine._calls import (
    Announce,
    Award,
    Call,
    Challenge,
    Concede,
    Deal,
    Demand,
    Fold,
    Foul,
    Hold,
    Maschine,
    Penalty,
    Play,
    Raise,
    Take,
)
from kiebitz.engine._cards import CARDS, WELI, Card, Rank, Suit
from kiebitz.engine._catalog import Language, Phrase
from kiebitz.engine._descriptions import PRESET_SUMMARIES, SIGNALS, Signal
from kiebitz.engine._duties import honest_cards
from kiebitz.engine._fouls import Breach, breaches, offered_penalty
from kiebitz.engine._game import Evening, Game
from kiebitz.engine._hand import Hand
from kiebitz.engine._house_rules import read_house_rules
from kiebitz.engine._legal import legal_calls, refusal
from kiebitz.engine._order import Order, Role, Verdict, Why
from kiebitz.engine._outcome import Ending, Outcome
from kiebitz.engine._records import Line, read_call, read_record, write_call, write_record
from kiebitz.engine._refusals import (
    CannotDemand,
    ChallengeUndecided,
    GameIsOver,
    HandIsOver,
    MaschineTooLate,
    NoPoints,
    NoQuickFour,
    NoSuchSchlag,
    NoSuchSeat,
    NotAtThisTable,
    NothingToAnswer,
    NothingToChallenge,
    NotInPack,
    OutOfTurn,
    PlayedTwice,
    RaisedTwice,
    RaisedWhileTight,
    Refusal,
    StakeIsFixed,
    TakerUnknown,
    WrongCardShown,
    WrongRaise,
)
from kiebitz.engine._result import result
from kiebitz.engine._rules import (
    BAVARIAN,
    BLIND,
    KRITISCH,
    PRESETS,
    SOUTH_TYROLEAN,
    TOBLACH,
    TYROLEAN,
    Contradiction,
    Rules,
)
from kiebitz.engine._spelling import BadInput, read_card, read_schlag, read_suit
from kiebitz.engine._stakes import Bid
from kiebitz.engine._switches import SWITCHES, Switch, read_preset, switches_of, with_switches
from kiebitz.engine._trick import Trick
from kiebitz.engine._views import HandView, TrickView, announcers_view, room_view
from kiebitz.engine._words import Words

# For the other packages of Kiebitz. These are not public, and may change in any release.
# isort: split
from kiebitz.engine._cards import BY_CODE as BY_CODE, PACKS as PACKS, RANKS as RANKS
from kiebitz.engine._catalog import (
    LANGUAGES as LANGUAGES,
    N_ as N_,
    NC_ as NC_,
    Catalog as Catalog,
    TranslatableError as TranslatableError,
)
from kiebitz.engine._house_rules import house_rules_in as house_rules_in
from kiebitz.engine._openings import (
    Opening as Opening,
    OpeningLine as OpeningLine,
    read_opening as read_opening,
    write_game_end as write_game_end,
    write_opening as write_opening,
)
from kiebitz.engine._presets import (
    changed_switches as changed_switches,
    nearest_preset as nearest_preset,
)
from kiebitz.engine._records import (
    MOST_RECORD_BYTES as MOST_RECORD_BYTES,
    read_lines as read_lines,
    read_object as read_object,
    read_objects as read_objects,
)
from kiebitz.engine._refusals import (
    AlreadyPunished as AlreadyPunished,
    TooManyCalls as TooManyCalls,
)
from kiebitz.engine._replay import RecordedGame as RecordedGame, replay_record as replay_record
from kiebitz.engine._result import (
    breach_result as breach_result,
    game_result as game_result,
    hand_result as hand_result,
)
from kiebitz.engine._seats import Seats as Seats
from kiebitz.engine._spelling import (
    Vocabulary as Vocabulary,
    quoted as quoted,
    read_flag as read_flag,
    read_number as read_number,
)
from kiebitz.engine._stakes import PLAIN_STAKE as PLAIN_STAKE
from kiebitz.engine._toml import TomlFile as TomlFile
from kiebitz.engine._trick import LAST_TRICK as LAST_TRICK, TRICKS_TO_WIN as TRICKS_TO_WIN

__all__ = [
    "BAVARIAN",
    "BLIND",
    "CARDS",
    "KRITISCH",
    "PRESETS",
    "PRESET_SUMMARIES",
    "SIGNALS",
    "SOUTH_TYROLEAN",
    "SWITCHES",
    "TOBLACH",
    "TYROLEAN",
    "WELI",
    "Announce",
    "Award",
    "BadInput",
    "Bid",
    "Breach",
    "Call",
    "CannotDemand",
    "Card",
    "Challenge",
    "ChallengeUndecided",
    "Concede",
    "Contradiction",
    "Deal",
    "Demand",
    "Ending",
    "Evening",
    "Fold",
    "Foul",
    "Game",
    "GameIsOver",
    "Hand",
    "HandIsOver",
    "HandView",
    "Hold",
    "Language",
    "Line",
    "Maschine",
    "MaschineTooLate",
    "NoPoints",
    "NoQuickFour",
    "NoSuchSchlag",
    "NoSuchSeat",
    "NotAtThisTable",
    "NotInPack",
    "NothingToAnswer",
    "NothingToChallenge",
    "Order",
    "OutOfTurn",
    "Outcome",
    "Penalty",
    "Phrase",
    "Play",
    "PlayedTwice",
    "Raise",
    "RaisedTwice",
    "RaisedWhileTight",
    "Rank",
    "Refusal",
    "Role",
    "Rules",
    "Signal",
    "StakeIsFixed",
    "Suit",
    "Switch",
    "Take",
    "TakerUnknown",
    "Trick",
    "TrickView",
    "Verdict",
    "Why",
    "Words",
    "WrongCardShown",
    "WrongRaise",
    "announcers_view",
    "breaches",
    "honest_cards",
    "legal_calls",
    "offered_penalty",
    "read_call",
    "read_card",
    "read_house_rules",
    "read_preset",
    "read_record",
    "read_schlag",
    "read_suit",
    "refusal",
    "result",
    "room_view",
    "switches_of",
    "with_switches",
    "write_call",
    "write_record",
]
