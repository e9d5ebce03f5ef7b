import json
import re
from urllib.parse import urlsplit

import pytest

from kiebitz.web.common import limits, new_pin
from kiebitz.web.common.pin import TRIES

NAMES = ["Sepp", "Vroni", "Resi", "Hias"]
RAISE = {"evening": 1, "seen": 1, "hand": 1, "stake": 2, "call": "raise", "seat": 1}


def test_the_room_may_watch_but_is_offered_no_key_and_no_code(onlooker):
    assert "Sepp & Resi" in onlooker.open("/").text
    assert onlooker.page.buttons == []
    for path in (
        "/invite",
        "/setup",
        "/foul",
        "/evenings/1/hands/1/fix",
        "/preview?evening=1&hand=1",
    ):
        assert onlooker.ask("GET", path).status == 403
    for path in ("/tap", "/agree", "/carry-on", "/camera", "/setup", "/judge"):
        assert onlooker.ask("POST", path, RAISE).status == 403


def test_the_boxes_own_browser_writes_and_shows_the_code(served):
    assert served.server.join_url in served.ask("GET", "/invite", as_box=True).text
    assert served.ask("POST", "/tap", RAISE, as_box=True).status == 303
    assert served.live.snapshot.book.last.calls[-1].origin == "table"


def test_a_request_that_a_proxy_on_the_box_passes_on_is_the_rooms(served):
    relayed = {"X-Forwarded-For": "10.42.0.7"}
    assert served.ask("GET", "/invite", as_box=True, headers=relayed).status == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://box.test:1", "null"])
def test_no_other_site_can_write_through_a_players_browser(served, phone, origin):
    assert phone.ask("POST", "/tap", RAISE, {"Origin": origin}).status == 403
    assert served.ask("POST", "/tap", RAISE, as_box=True, headers={"Origin": origin}).status == 403
    assert served.result()["games"] == []


def test_the_code_lapses_with_the_evening_but_not_for_whoever_begins_the_next(served, phone_at):
    old_link = urlsplit(served.join_url).path
    starter, other = phone_at(served).join(), phone_at(served).join()
    assert starter.sit(NAMES, start="evening").buttons
    assert other.open("/").buttons == []
    assert "another evening" in other.open(old_link).text
    assert other.join().page.buttons


def test_a_phone_still_writes_after_a_restart(serve_table, phone_at):
    phone = phone_at(serve_table()).join()
    phone.served.close()
    phone.served = serve_table()
    assert "2 for Sepp and Resi" in phone.tap("Won: 2 for Sepp").text


def test_too_many_taps_are_put_off(serve_table, phone_at, monkeypatch):
    monkeypatch.setattr(limits, "TAPS", 2)
    phone = phone_at(serve_table()).join()
    replies = [phone.ask("POST", "/carry-on", {"evening": 1}) for _ in range(3)]
    assert [reply.status for reply in replies] == [303, 303, 429]
    assert replies[-1].headers["Retry-After"] == "60"


@pytest.mark.parametrize("path", ["/", "/api/result", "/static/js/page.js", "/nowhere"])
def test_every_answer_carries_a_strict_content_security_policy(served, path):
    policy = served.ask("GET", path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


def test_there_is_no_live_view_outside_the_demo(served):
    assert served.ask("GET", "/live/view.jpg", as_box=True).status == 404
    assert "view-picture" not in served.ask("GET", "/", as_box=True).text


def test_without_a_pin_the_owners_pages_stay_shut(onlooker):
    assert "no PIN yet" in onlooker.open("/owner/").text
    assert [onlooker.ask("POST", "/pin", {"pin": pin}).status for pin in ("", "0000")] == [403] * 2


def test_the_pin_opens_the_owners_pages_until_a_new_one_is_made(served, onlooker):
    pin = new_pin(served.live.folder)
    assert pin not in json.dumps(served.live.folder.load("pin"))
    onlooker.open("/owner/")
    onlooker.press("Open", pin=pin)
    assert (onlooker.path, onlooker.status) == ("/owner/", 200)
    new_pin(served.live.folder)
    onlooker.open("/owner/")
    assert onlooker.path.startswith("/pin")


def test_wrong_pins_bring_a_pause_that_a_restart_does_not_end(serve_table):
    served = serve_table()
    pin = new_pin(served.live.folder)
    assert {served.ask("POST", "/pin", {"pin": "wrong"}).status for _ in range(TRIES)} == {403}
    assert served.ask("POST", "/pin", {"pin": pin}).status == 429
    served.close()
    served = serve_table()
    assert served.ask("POST", "/pin", {"pin": pin}).status == 429
    assert served.ask("POST", "/pin", {"pin": new_pin(served.live.folder)}).status == 303


@pytest.mark.parametrize(
    "then", ["//elsewhere.test", "/\\elsewhere.test", "http://x.test", "/\t/x"]
)
def test_a_tap_never_leads_on_to_another_site(phone, then):
    reply = phone.ask("POST", "/carry-on", {"evening": 1, "then": then})
    assert reply.headers["Location"] == "/"
