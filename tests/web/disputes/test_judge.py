"""Who takes this trick? On slow Wi-Fi, after a photo, and with a photo that is too large."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from simulated_box import networks

from kiebitz.engine import BAVARIAN
from kiebitz.table.book import Opening
from kiebitz.table.live import LiveTable
from kiebitz.web.common import PHOTO_BYTES

TOO_LARGE = "Das Foto ist größer als 25 MB."
UPLOAD = {"Content-Type": "multipart/form-data; boundary=cut", "Accept-Language": "de"}


def hold_pages(page):
    """Keeps each fetched page back, as slow Wi-Fi would, until the returned function is called."""
    page.evaluate("""() => {
        const fetchNow = fetch, released = new Promise((release) => (window.release = release));
        window.fetch = (...request) => released.then(() => fetchNow(...request));
    }""")
    return lambda: page.evaluate("release()")


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_no_tap_is_lost_and_no_key_moves_while_the_page_is_on_its_way(served, visit):
    page = visit(served.room_url + "judge?card=LA&card=E8", (360, 640))
    page.evaluate("document.fonts.ready")
    release, height = hold_pages(page), page.locator("#answer").bounding_box()["height"]
    press(page, "Herz-9", "Take out Gras-Sau")
    page.get_by_role("radio", name="9", exact=True).check()
    press(page, "Belli", "Gras-Sau", "Gras-8")
    page.get_by_role("radio", name="Herz", exact=True).check()
    release()
    expect(page.locator("#answer")).to_contain_text("The Belli beats the Rechte.")
    shown = [picture.get_attribute("alt") for picture in page.locator("#answer img").all()]
    assert shown == ["Eichel-8", "Herz-9", "Belli", "Gras-Sau"]
    press(page, "Other cards")
    expect(page.locator("#answer img")).to_have_count(0)
    assert page.locator("#answer").bounding_box()["height"] == height


def test_the_foul_page_offers_no_penalty_for_the_choice_before(served, visit):
    page = visit(served.join_url, "phone")
    page.goto(served.room_url + "foul?seat=0&foul=renege")
    release = hold_pages(page)
    for name in ("Resi", "Vroni"):
        page.get_by_role("radio", name=name).check()
    expect(page.locator("#penalties")).to_have_css("pointer-events", "none")
    release()
    expect(page.locator("#penalties")).to_have_css("pointer-events", "auto")
    expect(page.get_by_role("radio", name="Vroni")).to_be_checked()
    page.locator("#penalties button").first.click()
    expect(page.locator(".points")).to_have_text(["2", "0"])


@pytest.mark.parametrize(
    ("taps", "answer"),
    [
        ("card=-HK&card=H7", "Herz-7 takes it."),
        ("card=-HK&card=S8", "Tap the cards in the order of play."),  # not taken for the lead
        ("card=-HK&card=S8&card=S8", "Schellen-8 takes it."),
        ("card=-&card=L7&card=L8", "Gras-8 takes it."),
    ],
)
def test_a_photos_cards_can_be_put_right(onlooker, taps, answer):
    photo = "found=EA&found=HK&found=LK"
    assert answer in onlooker.open(f"/judge?schlag=9&trump=H&{photo}&{taps}").text


@pytest.mark.parametrize("size", [PHOTO_BYTES + 1, 26_000_000])
def test_a_photo_that_is_too_large_is_refused_in_words(phone, size):
    part = b'Content-Disposition: form-data; name="photo"; filename="a.jpg"'
    body = b"--cut\r\n%b\r\n\r\n%b\r\n--cut--\r\n" % (part, bytes(size))
    reply = phone.ask("POST", "/judge", body, UPLOAD)
    assert reply.status == 413
    assert TOO_LARGE in reply.text


def test_the_refusal_does_not_wait_for_the_upload(served):
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=60)) as line:
        own = {"Origin": f"http://127.0.0.1:{served.port}", "Content-Length": str(10**10)}
        line.request("POST", "/judge", b"--cut", UPLOAD | own)
        assert TOO_LARGE in line.getresponse().read().decode()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_browser_shows_that_refusal(serve_table, folder, visit, tmp_path, has_scripts):
    served = serve_table(live=LiveTable(folder, Opening(BAVARIAN), load_networks=networks))
    (photo := tmp_path / "large.jpg").write_bytes(bytes(26_000_000))
    page = visit(served.server.url + "judge", "phone", locale="de", java_script_enabled=has_scripts)
    page.locator("[name=photo]").set_input_files(photo)
    if not has_scripts:
        page.locator("#photo button").click()
    expect(page.locator("#toast" if has_scripts else "main .panel")).to_contain_text(TOO_LARGE)
