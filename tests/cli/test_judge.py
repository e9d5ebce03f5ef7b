import json

import pytest
from commands import complaint, kiebitz

TRICK = '{"schlag": "9", "trump": "H", "cards": ["H9", "EK", "S7", "LA"]}\n'


def test_a_trick_is_judged_in_a_sentence():
    done = kiebitz("judge", "--schlag", "Neuner", "--trump", "Herz", "h9", "Gras-Sau", "Belli")
    assert done.stdout == "The third card, Belli, takes it: the Belli beats the Rechte.\n"


def test_each_line_of_standard_input_is_answered_with_a_line_under_the_chosen_rules():
    other = TRICK.replace("EK", "H10")
    flags = "--rules", "tyrolean", "--set", "guate=true", "--json"
    done = kiebitz("judge", *flags, stdin=f"\ufeff{TRICK}\r\n{other}")
    first, second = map(json.loads, done.stdout.splitlines())
    assert first["winner"] == 0
    assert second == {"winner": 1, "reason": "the Guate beats the Rechte", "why": "outranks"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (TRICK.replace("S7", "Beli"), "unknown card 'Beli'; did you mean 'Belli'?"),
        (TRICK.replace("S7", "Weli"), "Weli is not in a pack of 32"),
        (TRICK.replace('"9"', '"W"'), "Weli cannot be the Schlag at this table"),
        ('{"schlag": "9", "trump": "H"}', '"cards" is missing'),
        (
            '{"schlag": "9", "trump": "H", "cards": []}',
            "a trick is a list of two to four cards, not []",
        ),
    ],
)
def test_a_bad_trick_is_refused_by_its_line(line, cause):
    done = kiebitz("judge", "--json", stdin=TRICK + line)
    assert complaint(done) == f"kiebitz: standard input: line 2: {cause}"


def test_cards_need_both_schlag_and_trump():
    assert "name both" in complaint(kiebitz("judge", "--schlag", "9", "HK", "LA"))
