from dataclasses import replace

from shorthand import announce, card, cards, rules

from kiebitz.engine import Award, Play
from kiebitz.table.book import Question

PLAYS = [Play((1 + n) % 4, each) for n, each in enumerate(cards("H9 E8 E10 EU  E9 L8 L10 LU  L9"))]


def served_cards(served):
    """The cards of hand 1 whose picture anyone gets who knows its address."""
    keyed = served.live.snapshot.book.hand_log(1).by_referee_key
    urls = {code: f"/evenings/1/pictures/{e.evidence.picture}.jpg" for code, e in keyed.items()}
    return " ".join(code for code, url in urls.items() if served.ask("GET", url).status == 200)


def test_an_earlier_tricks_pictures_need_both_sides_agreement(filmed, phone_at):
    served = filmed(announce(), *PLAYS)
    phone, seen = phone_at(served).join(), {"evening": 1, "hand": 1}
    phone.open("/agree", seen | {"side": 0})
    assert served_cards(served) == "E9 L8 L10 LU L9"
    phone.open("/agree", seen | {"side": 1})
    assert served_cards(served) == "H9 E8 E10 EU E9 L8 L10 LU L9"
    phone.open("/agree", seen)
    assert served_cards(served) == "E9 L8 L10 LU L9"
    served.tell(Award(0, 2))
    assert served_cards(served) == "H9 E8 E10 EU E9 L8 L10 LU L9"


def test_the_picture_of_an_open_question_is_served_whichever_trick_it_is_in(filmed):
    question = Question("card", (Play(2, card("E8")), Play(2, card("E7"))), "E8")
    assert served_cards(filmed(announce(), *PLAYS, question)) == "E8 E9 L8 L10 LU L9"


def test_a_face_down_cards_picture_is_not_served(filmed):
    plays = [Play((1 + n) % 2, each) for n, each in enumerate(cards("HA H7 LA L7"))]
    plays += [Play(1, card("E7")), Play(0, card("EA")), Play(0, card("SA")), Play(1, card("S8"))]
    last_lead = replace(Play(0, card("L8")), face_down=True)
    served = filmed(announce(), *plays, last_lead, rules=rules(players=2, face_down_raise=True))
    assert served.live.snapshot.book.running.hand.bid.face_down
    assert served_cards(served) == "SA S8"
