"""The desk in real browsers: slips by keyboard alone, while other devices write too."""

import pytest
from halls import draw, games, lower_numbers_win, set_up
from page_faults import faults
from playwright.sync_api import expect

from kiebitz.tournament.hall import CallForHelp, HandIn, Names, Register, Report, Source, TypeSlip


@pytest.fixture
def laptop(served_hall, visit):
    def laptop(path, size="tablet"):
        page = served_hall.sign_in(visit(served_hall.room_url, size))
        page.goto(f"{served_hall.room_url}desk/{path}")
        return page

    return laptop


def keys(page, text):
    """Each space is Enter. After a refusal, the page takes keys again once they have paused."""
    expect(page.locator(".stopped")).to_have_count(0)
    page.keyboard.type(text.replace(" ", "\n"))


def typed(page):
    return page.locator("[name=points]").evaluate_all("all => all.map((each) => each.value)")


def test_slips_are_typed_one_after_the_other_without_waiting_for_a_slow_hall(laptop, live):
    tables = draw(set_up(live, 6, "[wins]\nreverse-schneider = 1"))
    page = laptop("slips")
    keys(page, "2")
    for column, pair in enumerate(tables[1].pairs):
        expect(page.locator(f"#pair-{column}")).to_have_text(
            f"No. {pair} Anna {pair} / Bert {pair}"
        )
    with live.unchanged():  # the first slip's answer comes after the last key
        keys(page, " 11 3 12 9* 4 11 1 0:11 5:11 11:10 3 11 1 11 2 11 3 ")
    expect(page.locator("#slips h2").first).to_have_text("All results are in")
    assert [live.hall.results[table].games for table in tables] == [
        games("0:11 5:11 11:10"),
        games("11:3 12:9r 4:11"),
        games("11:1 11:2 11:3"),
    ]
    expect(page.locator("#table-number")).to_be_focused()


def test_an_impossible_score_is_refused_at_its_field_and_later_keys_go_nowhere(laptop, live):
    first, _second = draw(set_up(live, 4))
    page = laptop("slips")
    with live.unchanged():
        keys(page, "1 11 3 1 5 4 11 2 11 0 11 0 11 0 ")
    expect(page.locator("#said")).to_have_text("1:5 is impossible: neither pair has reached 11.")
    expect(page.locator("[name=points]").nth(2)).to_be_focused()
    assert (typed(page), live.hall.results) == (["11", "3", "1", "5", "4", "11"], {})
    keys(page, "11  ")
    expect(page.locator("#said")).to_have_text("Saved: Round 1, Table 1: 11:3, 11:5, 4:11")
    keys(page, "1 ")
    expect(page.locator("#said")).to_contain_text("has a result already: 11:3, 11:5, 4:11")
    keys(page, "9 ")
    expect(page.locator("#said")).to_contain_text("No table with this number")
    assert list(live.hall.results) == [first]


def test_a_slip_that_is_being_typed_outlasts_a_draw_and_then_the_round_is_asked(laptop, live):
    old = draw(set_up(live, 4))
    page = laptop("slips")
    keys(page, "1 11 3 1")
    new = draw(live)
    expect(page.locator("#slips h2").first).to_have_text("4 tables have no result yet")
    keys(page, "1 5 4 11 ")
    expect(page.locator("#said")).to_contain_text("Saved: Round 1, Table 1")
    keys(page, "2 2 11 0 11 0 11 0 ")
    expect(page.locator("#said")).to_contain_text("Saved: Round 2, Table 2")
    assert list(live.hall.results) == [old[0], new[1]]


def test_a_slip_waits_out_a_lost_network_and_overwrites_no_other_desk(laptop, live):
    first, second = draw(set_up(live, 4))
    page = laptop("slips")
    page.route("**/desk/slips", lambda route: route.abort())
    keys(page, "1 11 3 11 5 4 11 ")
    expect(page.locator("#said")).to_contain_text("did not answer")
    page.unroute("**/desk/slips")
    live.enter(TypeSlip(first, games("11:3 11:5 4:11")))  # it had arrived after all
    keys(page, " ")
    expect(page.locator("#said")).to_contain_text("Saved")
    keys(page, "2 11 3 11 5 4 11")
    live.enter(TypeSlip(second, games("0:11 0:11 0:11")))
    keys(page, " ")
    expect(page.locator("#said")).to_contain_text("Another result has come in")
    assert live.hall.results[second].games == games("0:11 0:11 0:11")


def test_what_other_devices_enter_appears_and_leaves_typing_alone(laptop, live):
    table = draw(set_up(live, 2))[0]
    live.enter(Register((), ("Resi", "Vroni")))
    page = laptop("pairs")
    page.get_by_label("Seed").fill("42")
    page.get_by_label("First player").focus()
    keys(page, "Sepp Hi")
    live.enter(Register((Names(team="Die Neuen"),), ("Toni",))), live.enter(CallForHelp(table))
    expect(page.locator("#waiting")).to_have_text("1 table needs you")
    expect(page.locator("#pairs")).to_contain_text("Die Neuen")
    expect(page.get_by_label("Seed")).to_have_value("42")
    keys(page, "as ")
    expect(page.locator(".notice.message")).to_have_text("Registered: No. 4 Sepp / Hias.")


def test_a_small_phone_shows_each_page_and_types_a_knock_out(laptop, served_hall, live):
    settings = "rounds = 1\n[wins]\nreverse-schneider = 1\n[knock-out]\npairs = 2\ngames = 3"
    table = draw(set_up(live, 4, settings))[0]
    lower_numbers_win(live)
    live.enter(HandIn(Report(table, Source.PHONE, 1, games("11:2"), frozenset(table.pairs))))
    page, at_table = laptop("", (360, 640)), f"tables/{table.key}"
    pages = "set-up", "pairs", "pairs/1", "rounds", "rounds/draw", "ranking", "history"
    for path in ("", *pages, at_table, f"{at_table}/preview", "slips"):
        page.goto(f"{served_hall.room_url}desk/{path}")
        assert faults(page, "light") == [], path
    (final,) = draw(live)
    expect(page.locator("#slips h2").first).to_have_text("1 table has no result yet")
    keys(page, "1 11 3 11 5  ")
    expect(page.locator("#said")).to_have_text("Saved: Final, Table 1: 11:3, 11:5")
    assert live.hall.results[final].games == games("11:3 11:5")


def test_a_slip_that_is_typed_before_the_page_is_ready_is_asked_for_again(laptop, live):
    first, _second = draw(set_up(live, 4))
    page, held = laptop("rounds"), []
    page.route("**/slips.js", lambda route: held.append(route))
    with page.expect_request("**/slips.js"):
        page.goto(page.url.replace("rounds", "slips"), wait_until="commit")
    expect(page.locator("#table-number")).to_be_focused()
    keys(page, "1 11 3 11 ")
    held.pop().continue_()
    expect(page.locator("#said")).to_have_text("The page was still loading. Type this slip again.")
    keys(page, "1 11 3 11 5 4 11 ")
    expect(page.locator("#said")).to_contain_text("Saved")
    assert live.hall.slip(first).games == games("11:3 11:5 4:11")


def test_the_first_key_has_its_field_as_soon_as_the_page_has_loaded(laptop, live):
    draw(set_up(live, 4))
    page = laptop("slips")
    page.add_init_script("addEventListener('load', () => (focused = document.activeElement.id))")
    for _ in range(5):  # autofocus alone comes in time for about half of all loads
        page.goto(page.url)
        assert page.evaluate("focused") == "table-number"
