"""What a rules page tells, in English and German: the switches, the presets and the signals."""

from typing import Final, NamedTuple

from kiebitz.engine._phrases import Phrase

MEANINGS: Final = {
    "players": Phrase(
        "How many play. Of three, forehand plays alone against the other two.",
        "Wie viele mitspielen. Zu dritt spielt die Vorhand allein gegen die beiden anderen.",
    ),
    "direction": Phrase(
        "Which way round the table the seats count, and so play and deal go.",
        "In welcher Richtung gespielt und gegeben wird.",
    ),
    "pack": Phrase(
        "32 cards have no sixes, 33 add the Weli, 36 have all four.",
        "32 Karten ohne Sechser, 33 mit dem Weli, 36 mit allen vier Sechsern.",
    ),
    "kritische": Phrase(
        "The cards above all others, highest first.",
        "Die Karten, die alle anderen stechen, die höchste zuerst.",
    ),
    "guate": Phrase(
        "The trump one rank above the Schlag beats the Rechte.",
        "Der Trumpf gleich über dem Schlag sticht den Rechten.",
    ),
    "weli": Phrase(
        "Whether the Weli is the lowest bell, or always the lowest trump.",
        "Ob der Weli die kleinste Schelle ist oder immer der kleinste Trumpf.",
    ),
    "secret": Phrase(
        "Blind Watten: only forehand and the dealer know Schlag and trump.",
        "Blindwatten: Nur Vorhand und Geber kennen Schlag und Trumpf.",
    ),
    "swap": Phrase(
        "Schlagwechsel: the two announcers may agree to trade their parts.",
        "Schlagwechsel: Wenn beide wollen, sagt der Geber den Schlag an und die Vorhand die Farbe.",
    ),
    "maschine": Phrase(
        "All three Kritische in one hand score 2 without play.",
        "Alle drei Kritischen auf einer Hand bringen 2 Punkte, ohne dass gespielt wird.",
    ),
    "duty": Phrase(
        "Who must follow: nobody, all on demand, all to a trump lead, or just the announcers.",
        "Wer zugeben muss: niemand, alle auf Verlangen, alle auf Trumpf oder nur die Ansager.",
    ),
    "auto-demand": Phrase(
        'Leading the Rechte to the first trick means "Trumpf oder Kritisch" unsaid.',
        "Der Rechte als erste Karte heißt auch ungesagt „Trumpf oder Kritisch“.",
    ),
    "partner-keeps-kritische": Phrase(
        "A demand cannot draw a Kritische from the leader's partner.",
        "Der Partner muss auf „Trumpf oder Kritisch“ keinen Kritischen hergeben.",
    ),
    "exempt": Phrase(
        "Cards that a trump lead cannot force out.",
        "Karten, die man auf Trumpf nicht zugeben muss.",
    ),
    "quick-four": Phrase(
        "A side that trails by at least 4 may open with a raise to 4, until a card is led.",
        "Wer mindestens 4 hinten liegt, darf vor der ersten Karte gleich auf 4 bieten.",
    ),
    "last-trick": Phrase(
        'Raising in trick five: always, only on a fitting card, or risking "Farbe!".',
        "Erhöhen im fünften Stich: immer, nur mit passender Karte oder auf die Gefahr „Farbe!“.",
    ),
    "face-down-raise": Phrase(
        "Laying a card face down counts as raising.",
        "Wer eine Karte verdeckt spielt, erhöht damit.",
    ),
    "target": Phrase("The score that wins a game.", "Bis zu wie vielen Punkten gespielt wird."),
    "tight-from": Phrase(
        "The score from which a side is gespannt; auto is 2 below the target.",
        "Ab wie vielen Punkten eine Seite gespannt ist; auto heißt 2 vor dem Ziel.",
    ),
    "tight": Phrase(
        "A side that is gespannt just may not raise, or must choose to fold or play.",
        "Wer gespannt ist, darf nur nicht erhöhen oder muss wählen: aufgeben oder spielen.",
    ),
    "tight-stake": Phrase(
        "What a gespannt side plays for when it chooses to play.",
        "Um wie viele Punkte es geht, wenn die gespannte Seite spielt.",
    ),
    "four-when": Phrase(
        "That stake is 4 if the others have no points, or trail by 4 or more.",
        "Es geht dann um 4, wenn die anderen keinen Punkt haben oder mindestens 4 hinten liegen.",
    ),
    "schneider": Phrase(
        "Losing with no points is two Bummerl; losing from gespannt against none is four.",
        "Ohne Punkt verloren sind zwei Bummerl; gespannt gegen null noch verloren sind vier.",
    ),
    "bummerl-to": Phrase(
        "Above whose column the Bummerl is drawn.", "Über wessen Spalte das Bummerl kommt."
    ),
    "penalty": Phrase(
        "Whether a penalty is added for the other side or taken from the offenders.",
        "Ob Strafpunkte die Gegner bekommen oder ob sie abgezogen werden.",
    ),
    "renege-penalty": Phrase(
        "The penalty on offer for a renege.", "Die übliche Strafe fürs Verleugnen."
    ),
    "misdeal-penalty": Phrase(
        "The penalty on offer for a misdeal.", "Die übliche Strafe fürs Vergeben."
    ),
    "dialect": Phrase(
        "Whose words are used for cards and calls.", "In welcher Mundart Karten und Rufe heißen."
    ),
}

PRESET_SUMMARIES: Final = {
    "bavarian": Phrase(
        "32 cards with Maxi, Belli and Spitz, to 11.",
        "32 Karten mit Maxi, Belli und Spitz, bis 11.",
    ),
    "tyrolean": Phrase(
        "33 cards, no Kritische, the Weli always a trump, to 15.",
        "33 Karten, keine Kritischen, der Weli ist immer Trumpf, bis 15.",
    ),
    "south-tyrolean": Phrase(
        "33 cards with the Guate and the quick four, to 15.",
        "33 Karten mit dem Guaten, und man darf gleich auf vier, bis 15.",
    ),
    "kritisch": Phrase(
        "33 cards with Martl, Weli and Spitz, to 15.",
        "33 Karten mit Martl, Weli und Spitz, bis 15.",
    ),
    "blind": Phrase(
        "33 cards with the Guate; the partners must guess Schlag and trump. To 15.",
        "33 Karten mit dem Guaten; die Partner müssen Schlag und Trumpf erraten. Bis 15.",
    ),
    "toblach": Phrase("36 cards with the Guate, to 15.", "36 Karten mit dem Guaten, bis 15."),
}


class Signal(NamedTuple):
    """A sign to one's partner, and what it tells them."""

    sign: Phrase
    meaning: Phrase


def _holding(card: str) -> Phrase:
    return Phrase(f"the {card}", f"der {card}")


_KISS = Phrase("purse the lips", "Kussmund")
_RIGHT_EYE = Phrase("wink with the right eye", "mit dem rechten Auge zwinkern")
_LEFT_EYE = Phrase("wink with the left eye", "mit dem linken Auge zwinkern")
_ONE_LINKE = Phrase("one Linke", "ein Linker")
_TRUMP_FINGERS = Signal(
    Phrase("move a right finger, from the thumb on", "einen rechten Finger bewegen, ab dem Daumen"),
    Phrase(
        "trump Sau, König, Ober, Unter, or a low one", "Trumpf-Sau, König, Ober, Unter, kleiner"
    ),
)

# By preset. Blind Watten allows none.
SIGNALS: Final = {
    "bavarian": (
        Signal(_KISS, _holding("Maxi")),
        Signal(_RIGHT_EYE, _holding("Belli")),
        Signal(_LEFT_EYE, _holding("Spitz")),
        Signal(Phrase("wrinkle the nose", "die Nase rümpfen"), _holding("Rechte")),
        Signal(
            Phrase("stretch out fingers", "Finger ausstrecken"),
            Phrase("a Linke for each finger", "ein Linker je Finger"),
        ),
        Signal(
            Phrase("tap with the middle finger", "mit dem Mittelfinger klopfen"),
            Phrase("a trump for each tap", "ein Trumpf je Klopfer"),
        ),
    ),
    "tyrolean": (
        Signal(_KISS, _holding("Rechte")),
        Signal(Phrase("wink with either eye", "mit einem Auge zwinkern"), _ONE_LINKE),
        Signal(Phrase("close both eyes", "beide Augen zu"), Phrase("two Linke", "zwei Linke")),
        Signal(
            Phrase("close both eyes, then wink", "beide Augen zu, dann zwinkern"),
            Phrase("three Linke", "drei Linke"),
        ),
        _TRUMP_FINGERS,
        Signal(
            Phrase(
                "move a left finger, from the index on",
                "einen linken Finger bewegen, ab dem Zeigefinger",
            ),
            Phrase("Herz, Schell, Laub, Eichel", "Herz, Schell, Laub, Eichel"),
        ),
        Signal(
            Phrase("glance upwards", "zur Decke schauen"),
            Phrase("no card worth having", "nichts Gescheites"),
        ),
    ),
    "kritisch": (
        Signal(_KISS, _holding("Martl")),
        Signal(Phrase("pull the mouth to the right", "den Mund nach rechts"), _holding("Weli")),
        Signal(Phrase("pull the mouth to the left", "den Mund nach links"), _holding("Spitz")),
        Signal(_RIGHT_EYE, _holding("Rechte")),
        Signal(_LEFT_EYE, _ONE_LINKE),
        _TRUMP_FINGERS,
    ),
}
