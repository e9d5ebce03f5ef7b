import re
from itertools import product

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from shipped import crop_of, unfamiliar_deck
from simulated_box import BEFORE_THE_SEATS, GAME, bare_table, table_with, tell, until

from kiebitz.engine import BAVARIAN, CARDS, read_card
from kiebitz.table.book import Opening
from kiebitz.table.live import Calibration
from kiebitz.table.live.housekeeping import SETUP_IDLE_SECONDS
from kiebitz.vision.decks import DeckStore, Lesson
from kiebitz.vision.decks.templates import Templates, cells_of
from kiebitz.web.common import new_pin

SPREAD = {
    str(card): (220 + 120 * (place % 8), 110 + 165 * (place // 8))
    for place, card in enumerate(card for card in CARDS if card in BAVARIAN.cards)
}


@pytest.fixture
def served(box, serve_table):
    return serve_table(live=box.live)


@pytest.fixture
def owner(served, folder):
    """Asks as a phone that has given the PIN."""
    cookie = served.ask("POST", "/pin", {"pin": new_pin(folder)}).getheader("Set-Cookie")
    jar = dict([cookie.partition(";")[0].split("=", 1)])

    def ask(path, form=None):
        headers = {"Cookie": "; ".join(map("=".join, jar.items()))}
        reply = served.ask("GET" if form is None else "POST", path, form, headers=headers)
        jar.update(re.findall(r"^(\w+)=([^;]*)", reply.getheader("Set-Cookie", "")))
        return ask(reply.getheader("Location").partition("#")[0]) if reply.status == 303 else reply

    return ask


def aim(box, owner, picture):
    owner("/owner/camera/")
    box.camera.show(picture)


def test_every_page_needs_the_pin_even_on_the_box(box, served):
    rules = served.server._waitress.application.url_map.iter_rules()
    guarded = [r for r in rules if r.rule.startswith("/owner/") and "static" not in r.rule]
    assert len(guarded) > 10
    for rule in guarded:
        method, status = ("POST", 403) if "POST" in rule.methods else ("GET", 303)
        path = re.sub("<.*?>", "1", rule.rule.replace("<code>", "HK"))
        assert served.ask(method, path, as_box=True).status == status, path
    assert (box.camera.count, box.folder.evenings()) == (0, [1])


def test_setting_up_in_a_browser(box, served, folder, visit):
    pin, page = new_pin(folder), visit(f"{served.room_url}owner/camera/", "phone")
    page.get_by_label("PIN").fill(pin)
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()

    box.camera.show(table_with(BEFORE_THE_SEATS))
    page.get_by_role("button", name="measure").click()
    expect(page.get_by_text("Light, focus and height are good.")).to_be_visible()
    assert len(Calibration.load(folder).area.seats) == 4

    cards = {}
    box.camera.show(bare_table(), frames=15)
    box.camera.play(cards, "H9", (640, 700), (640, 450))
    box.camera.play(cards, "EK", (200, 360), (530, 360))
    box.camera.play(cards, "S7", (640, 20), (640, 270))
    box.camera.play(cards, "LA", (1080, 360), (750, 360))
    expect(page.locator(".trial li")).to_have_text([f"Seat {n}" for n in (1, 2, 3, 4)])
    expect(page.get_by_text("you are done")).to_be_visible()
    assert (box.played, box.pictures) == ([], [])


def test_without_a_card_for_each_seat_nothing_is_stored(box, owner, folder):
    aim(box, owner, table_with({"HK": (640, 360)}))
    assert "Cards seen face up: 1." in owner("/owner/camera/measure", {}).text
    assert Calibration.load(folder) is None


def test_advice_is_in_plain_words_and_seat_one_can_be_moved(box, owner, folder):
    aim(box, owner, cv2.circle(table_with(BEFORE_THE_SEATS), (640, 360), 70, (255,) * 3, -1))
    owner("/owner/camera/measure", {})
    box.camera.show(box.camera.picture)
    assert "The lamp is mirrored in the table." in owner("/owner/camera/advice").text
    seats = box.feed.area.seats
    owner("/owner/camera/turn", {})
    assert box.feed.area.seats == Calibration.load(folder).area.seats == (*seats[1:], seats[0])


def test_not_even_the_owner_sees_the_picture_during_play(box, owner):
    aim(box, owner, bare_table())
    assert owner("/owner/camera/view.jpg").body.startswith(b"\xff\xd8")
    box.switch_on()
    assert owner("/owner/camera/view.jpg").status == 409
    assert "The players have the camera" in owner("/owner/camera/").text
    assert owner("/owner/decks/part", {}).status == 409
    assert "1. Aim" in owner("/owner/camera/take", {"then": "/owner/camera/"}).text
    assert box.live.snapshot.camera == "setup"
    owner("/owner/camera/release", {})
    assert box.live.snapshot.camera == "off"


def test_the_players_are_told_who_looks_and_can_switch_the_camera_off(box, served, folder, visit):
    pin, page = new_pin(folder), visit(f"{served.room_url}owner/camera/", "phone")
    page.get_by_label("PIN").fill(pin)
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()
    board = visit(served.join_url, "phone")
    expect(board.get_by_text("The camera is on for the owner")).to_be_visible()
    expect(board.locator("#camera")).to_contain_text("The owner has the camera")

    board.locator("#keys").get_by_role("button", name="Stop the camera").click()
    expect(page.get_by_text("The camera has been switched off")).to_be_visible()
    expect(board.locator("#camera")).to_contain_text("The camera is off")
    assert (box.feed.start_count, box.camera.running) == (1, False)

    page.get_by_role("link", name="Try again").click()
    expect(board.locator("#camera")).to_contain_text("The owner has the camera")
    board.get_by_role("button", name="Start the camera").click()
    expect(board.locator("#camera")).to_contain_text("The camera sees the table")
    expect(page.get_by_alt_text("What the camera sees")).to_be_hidden()


def test_leaving_the_owners_pages_does_not_stop_the_players_camera(box, owner):
    box.switch_on()
    owner("/owner/camera/release", {})
    assert box.live.snapshot.camera == "seeing"


def test_three_cards_do_not_pass_at_a_table_for_four(box, owner, folder):
    aim(box, owner, table_with(dict(list(BEFORE_THE_SEATS.items())[:3])))
    assert "one for each of the 4 seats" in owner("/owner/camera/measure", {}).text
    assert Calibration.load(folder) is None
    page = owner("/owner/camera/measure", {"seats": 3}).text
    assert "knows 3 seats, but the table is set for 4 players" in page


def test_advice_goes_with_its_cause(box, owner):
    def advice_under(picture):
        box.camera.show(picture)
        return owner("/owner/camera/advice").text

    laid = table_with(BEFORE_THE_SEATS)
    aim(box, owner, cv2.circle(laid.copy(), (640, 360), 70, (255,) * 3, -1))
    owner("/owner/camera/measure", {})
    assert "Light, focus and height are good." in advice_under(laid)
    assert "too dark" in advice_under(laid // 10)
    assert "has been moved" in advice_under(np.roll(laid, 110, axis=1))
    assert "Light, focus and height are good." in advice_under(laid)


def test_the_camera_goes_off_when_the_owner_has_left_the_page(box, owner):
    aim(box, owner, bare_table())
    box.wait()
    assert box.camera.running
    box.wait(SETUP_IDLE_SECONDS)
    until(lambda: box.live.snapshot.camera == "off")


def test_a_deck_is_taught_and_forgotten_and_no_name_replaces_another(box, owner):
    name, store = "<b>Blau</b> {0}", DeckStore(box.folder.path)
    aim(box, owner, table_with(SPREAD))
    page = owner("/owner/decks/learn", {"name": name}).text
    assert "Forget “&lt;b&gt;Blau&lt;/b&gt; {0}”" in page
    assert "has that name already" in owner("/owner/decks/learn", {"name": name}).text
    for number in (1, 2):
        store.save(f"Deck {number}", Lesson(next(store.decks()).crops))
    owner("/owner/decks/forget", {"name": name})
    assert 'value="Deck 3"' in owner("/owner/decks/").text
    assert 'maxlength="60" value="Deck 1"' in owner("/owner/decks/forget", {"name": "Deck 1"}).text
    assert "Taught decks" not in owner("/owner/decks/forget", {"name": "Deck 2"}).text


def test_a_bad_lesson_says_what_to_do_and_parts_outlast_it_and_the_camera(box, owner, folder):
    aim(box, owner, table_with(BEFORE_THE_SEATS))
    assert "cards so far: 4" in owner("/owner/decks/part", {}).text
    box.live.switch_camera(on=False)
    aim(box, owner, bare_table())
    assert "sees no card" in owner("/owner/decks/part", {}).text
    page = owner("/owner/decks/learn", {"name": "Blau"}).text
    assert all(text in page for text in ("not a whole deck", "cards so far: 4", 'value="Blau"'))
    assert "cards so far: 0" in owner("/owner/decks/again", {}).text
    assert not list(folder.path.glob("decks/*"))


def card_shown(page, cards):
    """The code of the card that the page asks about, told by comparing it with the real ones."""
    fetch = "async url => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"
    url = page.get_by_alt_text("what the camera saw").get_attribute("src")
    crop = cv2.imdecode(np.uint8(page.evaluate(fetch, url)), 1)
    return list(SPREAD)[cards.likeness(cells_of(crop)).argmax()]


def name_card(page, code):
    with page.expect_navigation():
        page.locator(f".pack [value={code}]").click()


def test_an_unfamiliar_deck_is_told_taught_and_then_read_in_a_browser(box, served, folder, visit):
    box.camera.deck = deck = unfamiliar_deck()
    pin, page = new_pin(folder), visit(served.room_url, "phone")
    box.switch_on()
    lying = {}
    for code, (x, y) in zip(
        [code for code in SPREAD if code[1].isdigit()],
        product(range(850, 400, -105), (280, 440)),
        strict=False,
    ):
        box.camera.play(lying, code, (x, 3 * y - 720), (x, y))
    page.get_by_role("link", name="does not know this deck").click()
    page.get_by_label("PIN").fill(pin)
    page.get_by_role("button", name="Open").click()
    page.get_by_role("button", name="Switch the camera off").click()
    expect(page.get_by_alt_text("What the camera sees")).to_be_visible()

    running_reader, ober = box.feed.networks.reader, read_card("EO")  # as the test trick has it
    assert running_reader.read(crop_of(deck[ober])).card != ober
    box.camera.show(table_with(SPREAD, deck=deck))
    page.evaluate("addEventListener('submit', (event) => event.preventDefault(), { once: true })")
    page.get_by_role("button", name="Learn it").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.evaluate("document.querySelector('[data-lesson]').submit()")
    expect(page.get_by_role("heading", name="Which card is this?")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    cards = Templates(crop_of(deck[read_card(code)]) for code in SPREAD)
    first, stale = card_shown(page, cards), page.locator("form.naming").get_attribute("action")
    name_card(page, "SA" if first != "SA" else "SK")
    with page.expect_navigation():
        page.get_by_role("button", name="Undo").click()
    assert card_shown(page, cards) == first
    while page.locator("form.naming").count():
        assert not list(folder.path.glob("decks/*"))
        name_card(page, card_shown(page, cards))
    expect(page.get_by_text("“Deck 1” is learnt.")).to_be_visible()
    assert "deck" not in box.live.snapshot.notices
    late = "url => fetch(url, {method: 'POST', body: new URLSearchParams('card=SA')})"
    assert "lesson is over" in page.evaluate(f"{late}.then(reply => reply.text())", stale)

    assert running_reader.read(crop_of(deck[ober])).card == ober

    expect(page.get_by_role("button", name="Forget “Deck 1”")).to_be_hidden()
    page.get_by_text("Deck 1", exact=True).click()
    page.get_by_role("button", name="Forget “Deck 1”").click()
    expect(page.get_by_text("“Deck 1” is forgotten.")).to_be_visible()


def test_a_forgotten_evening_is_on_no_page(box, owner):
    tell(box.live, GAME)
    box.live.new_evening(Opening(BAVARIAN))
    pages = ["/owner/evenings/", "/evenings", "/standings", "/setup"]
    assert all("Vroni" in owner(page).text for page in pages[:3])
    assert "Evening 1 is deleted." in owner("/owner/evenings/1/forget", {}).text
    assert [page for page in pages if "Vroni" in owner(page).text] == []
    assert owner("/owner/evenings/1/forget", {}).status == 404
