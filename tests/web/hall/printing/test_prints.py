"""The hall's PDFs, read as text and scanned as pictures."""

import re

import cv2
import pypdfium2
import pytest
from halls import draw, games, lower_numbers_win, set_up

from kiebitz.tournament.hall import DrawTieLot, Names, PlayOff, Rename, TypeSlip, Withdraw

FILES = "slips.pdf draw.pdf state.pdf results.pdf certificates.pdf format.toml"
FILES += " ranking.csv ranking.xlsx slips.csv slips.xlsx"
KNOCK_OUT = "rounds = 1\ngroups = 2\n[knock-out]\npairs = 4\ngames = 3\nthird-place = true"


@pytest.fixture
def printed(organiser):
    """The text of each page."""

    def printed(name):
        pdf = pypdfium2.PdfDocument(organiser.ask("GET", f"/print/{name}").body)
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]

    return printed


def named(*pairs):
    return " ".join(f"{n} Anna {n} / Bert {n}" for n in pairs)


def test_all_of_it_is_behind_the_pin(served_hall):
    draw(set_up(served_hall.live, 2))
    for name in "", *FILES.split():
        reply = served_hall.ask("GET", f"/print/{name}")
        assert (reply.status, reply.headers["Location"][:4]) == (303, "/pin")


def test_each_slips_code_opens_its_own_table(served_hall, organiser, printed):
    tables = draw(set_up(served_hall.live, 11))
    first, second = printed("slips.pdf")
    assert re.findall(r"Table (\d) · Round 1", first + second) == list("12345")
    assert named(*tables[4].pairs) + " Game 1 Game 2 Game 3" in second
    assert "Schneider" not in second
    page = pypdfium2.PdfDocument(organiser.ask("GET", "/print/slips.pdf").body)[0]
    picture = page.render(scale=3, grayscale=True).to_numpy()
    height, scanner = len(picture) // 4, cv2.QRCodeDetectorAruco()
    urls = [scanner.detectAndDecode(picture[n * height :][:height, -400:])[0] for n in range(4)]
    assert urls == [served_hall.server.url + served_hall.path_of(t)[1:] for t in tables[:4]]


def test_one_slip_has_a_row_for_each_game_and_asks_what_the_format_rewards(served_hall, printed):
    _first, table = draw(set_up(served_hall.live, 4, "games = 30\n[wins]\nreverse-schneider = 1"))
    text = " ".join(printed(f"slips.pdf?table={table.key}&language=de"))
    assert re.findall(r"(\d+)\. Partie", text) == [str(game) for game in range(1, 31)]
    assert set(re.findall(r"Tisch \d", text)) == {"Tisch 2"}
    assert "Retourschneider" in text


def test_the_draw_has_its_seed_and_a_line_for_each_pair_on_every_page(served_hall, printed):
    tables = draw(set_up(served_hall.live, 65), seed=4711)
    pages = printed("draw.pdf?language=it")
    assert "«4711:round 1:»" in pages[0]
    assert all("Coppia Tavolo Avversari" in page for page in pages)
    text = " ".join(pages)
    for table in tables:
        for pair, other in table.pairs, table.pairs[::-1]:
            assert f"{named(pair)} {table.number} {named(other)} " in text
    assert text.count("Riposo") == 1


def test_the_state_has_all_that_an_evening_needs_to_go_on_by_hand(served_hall, printed):
    live = set_up(served_hall.live, 3, "[points]\nreverse-schneider = 20")
    [first] = draw(live)
    winner, leaver = first.pairs
    [idle] = {1, 2, 3} - {winner, leaver}
    live.enter(TypeSlip(first, games("11:10r 3:12 11:0")))
    live.enter(Withdraw(leaver))
    [second] = draw(live, seed=77)
    [text] = printed("state.pdf")
    assert "4 rounds × 3 games · Bavarian, to 11" in text
    assert "Reverse Schneider (R) +20" in text
    assert f"1. {named(idle)} 3 +33 33 0 2. {named(winner)} 2 +4 45 21 3. {named(leaver)} *" in text
    assert f"{named(idle)} Bye, {winner} " in text
    assert f"{named(leaver)} {winner}, – Withdrawn" in text
    assert f"1 {named(*first.pairs)} 11:10R, 3:12, 11:0" in text
    assert "seed 77" in text
    assert named(*second.pairs) in text.partition("Round 2")[2]


def test_shared_places_are_listed_and_all_get_their_certificates(served_hall, printed):
    live = set_up(served_hall.live, 4, "rounds = 1")
    live.enter(Rename(1, Names(("Sepp", "Łukasz"), "Die Füchse 🦊")))
    draw(live)
    lower_numbers_win(live)
    [text] = printed("results.pdf")
    assert re.findall(r"(\d)\. \d ", text) == list("1133")
    assert "Result list" in text
    firsts = printed("certificates.pdf?first=1&language=de")
    assert ["1. Platz von 4" in page for page in firsts] == [True, True]
    assert "Die Füchse 🦊 Sepp / Łukasz" in firsts[0]
    assert len(printed("certificates.pdf?first=")) == 4


def test_the_result_list_has_the_knock_out_and_the_groups(served_hall, printed):
    live = set_up(served_hall.live, 8, KNOCK_OUT)
    live.enter(DrawTieLot(3))
    while not live.hall.is_over:
        tables = draw(live)
        lower_numbers_win(live)
    text = " ".join(printed("results.pdf"))
    headings = r"Semi-finals|Final|For third place|Group [AB]"
    assert re.findall(headings, text) == [
        "Semi-finals",
        "Final",
        "For third place",
        "Group A",
        "Group B",
    ]
    assert named(*tables[1].pairs) in text.partition("For third place")[2]
    assert "Table 2 · For third place" in printed("slips.pdf")[0]


def test_what_cannot_be_printed_is_explained(served_hall, organiser, printed):
    assert "State at" in printed("state.pdf")[0]
    assert "Round 1 has not been drawn yet" in organiser.open("/print/slips.pdf").text
    draw(set_up(served_hall.live, 2))
    for name, reason in {
        "draw.pdf?round=2": "Round 2 has not been drawn yet",
        "draw.pdf?round=-1": "a number from 1 to",
        "slips.pdf?table=1-1-1-2-old": "no such table",
        "certificates.pdf": "No result has come in yet",
    }.items():
        assert reason in organiser.open(f"/print/{name}").text


def test_each_button_gives_a_file_and_useless_codes_are_warned_of(served_hall, organiser):
    table, _other = draw(set_up(served_hall.live, 4))
    served_hall.live.enter(TypeSlip(table, games("11:0 11:1 11:2")))
    page = organiser.open("/print/")
    assert "the QR codes will not work" in page.text
    paths = set(re.findall(r'formaction="(.*?)"', page.html))
    assert paths == {f"/print/{name}" for name in FILES.split()}
    assert {organiser.ask("GET", f"{path}?language=it&first=").status for path in paths} == {200}


def test_an_earlier_tournament_can_still_be_printed(served_hall, organiser, printed):
    draw(set_up(served_hall.live, 2, "rounds = 1"))
    lower_numbers_win(served_hall.live)
    results, number = printed("results.pdf"), served_hall.live.snapshot.number
    served_hall.live.begin_next()
    assert 'href="/print/earlier"' in organiser.open("/print/").html
    assert f'href="/print/?tournament={number}"' in organiser.open("/print/earlier").html
    form = organiser.open(f"/print/?tournament={number}").button("Certificates").form
    assert form["fields"]["tournament"] == [str(number)]
    assert printed(f"results.pdf?tournament={number}") == results
    assert "No. 2 · Wins 0" in printed(f"certificates.pdf?tournament={number}")[1]
    for unknown in number + 2, "x":
        assert organiser.ask("GET", f"/print/results.pdf?tournament={unknown}").status == 404
    assert served_hall.live.folder.tournaments()[-1] == number + 1


def test_the_lists_warn_of_a_pair_that_was_left_out_of_a_play_off(served_hall, printed):
    live = set_up(served_hall.live, 6, "rounds = 1")
    draw(live)
    lower_numbers_win(live)
    first, second, third = (each.entrant.number for each in live.hall.ranking[:3])
    assert "play-off" not in printed("results.pdf")[0]
    live.enter(PlayOff((first, second)))
    lower_numbers_win(live)
    for name in "results.pdf", "state.pdf":
        assert f"Bert {third} is behind the winners of a play-off" in printed(name)[0]


def test_the_lists_warn_of_losers_who_went_on_in_the_knock_out(served_hall, printed):
    live = set_up(served_hall.live, 4, "rounds = 1\n[knock-out]\npairs = 4\ngames = 1")
    for _round in range(3):
        draw(live)
        lower_numbers_win(live)
    table = live.hall.rounds[1].tables[0]
    played = live.hall.slip(table).games
    live.enter(TypeSlip(table, games("11:7" if played[0].winner else "7:11"), played))
    for name in "results.pdf", "state.pdf":
        assert "the first places may be wrong" in printed(name)[0]
