"""The phone's page in Chromium, whose camera shows a white table with a card sliding on it."""

import cv2
import numpy as np
import pytest
from browser_camera import drag_corners, launch_with_camera, new_phone, write_camera_file
from playwright.sync_api import expect
from simulated_box import OPENING, until

from kiebitz.hardware import Frame
from kiebitz.table.live import CameraFeed

SIZE, PLAY_AREA = (320, 180), [(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)]
FILMING = "This phone is filming the table."
# Notes what the page takes of the phone, and gives it a battery.
PHONE = """
    window.tracks = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wish) => {
      const stream = await open(wish);
      tracks.push(...stream.getTracks());
      return stream;
    };
    window.locks = [];
    WakeLock.prototype.request = async () => {
      const lock = Object.assign(new EventTarget(), { held: true });
      lock.release = () => lock.dispatchEvent(new Event("release"), (lock.held = false));
      locks.push(lock);
      return lock;
    };
    window.battery = { level: 0.1, charging: true };
    Navigator.prototype.getBattery = async () => battery;
"""
SAFARI_15 = """
    delete HTMLVideoElement.prototype.requestVideoFrameCallback;
    delete Navigator.prototype.wakeLock;
    delete Navigator.prototype.getBattery;
    delete AbortSignal.timeout;
    delete Array.prototype.at;
    delete Crypto.prototype.randomUUID;
    delete window.structuredClone;
    delete window.OffscreenCanvas;
    delete Screen.prototype.orientation;
"""


def table_at(time):
    picture = np.full((*SIZE[::-1], 3), 255, np.uint8)
    cv2.circle(picture, (round(90 * time), 8), 6, (0, 0, 0), -1)  # a head, outside the outline
    return cv2.circle(picture, (round(150 + 20 * min(time, 1)), 100), 9, (0, 0, 200), -1)


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("camera") / "table.mjpeg"
    write_camera_file(path, (Frame(n / 15, table_at(n / 15)) for n in range(3 * 15)))
    return path


@pytest.fixture(scope="module")
def phones(browser, film, request):
    answer = getattr(request, "param", "allow")
    with launch_with_camera(browser.browser_type, film, answer) as launched:
        yield launched


@pytest.fixture
def scan(phones):
    """Opens a table's link on a new phone. A script error or a breach of the CSP fails the test."""
    troubles = []

    def scan(served, script=""):
        page = new_phone(phones)
        page.on("pageerror", troubles.append)
        page.on("console", lambda said: "Security Policy" in said.text and troubles.append(said))
        page.add_init_script(PHONE + script)
        page.goto(served.camera_url.replace("127.0.0.1", "box.test"))
        return page

    yield scan
    for context in phones.contexts:
        context.close()
    assert not troubles


def tap(page, name):
    page.get_by_role("button", name=name).click()


def says(page, words):
    expect(page.get_by_text(words)).to_be_visible()


def open_tracks(page):
    return page.evaluate("tracks.filter((t) => t.readyState === 'live').map((t) => t.kind)")


def white_share(page):
    """How much of the phone's screen shows the table."""
    screen = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    return np.mean(screen.min(axis=2) > 250)


def next_frames(served, such_that=lambda frames: True):
    start = len(served.frames)
    return until(lambda: (new := served.frames[start:]) and such_that(new) and new)


def filming(page, served):
    tap(page, "Use this view")
    next_frames(served)
    return page


def test_only_what_is_inside_the_outline_leaves_the_phone(served, scan, monkeypatch):
    page = scan(served)
    drag_corners(page, [(0.4, 0.2), (0.7, 0.2), (0.9, 0.9), (0.1, 0.9)])
    assert white_share(page) > 0.05
    assert served.frames == []
    filming(page, served)
    picture = served.frames[0].picture
    assert picture.shape == pytest.approx((0.7 * SIZE[1], 0.8 * SIZE[0], 3), abs=2)
    assert picture[:30, :50].max() < 10 < 240 < picture[-20:-2, 40:-40].min()
    assert white_share(page) < 0.001

    monkeypatch.setattr(CameraFeed, "outline", PLAY_AREA)
    masked = next_frames(served, lambda new: new[-1].picture[-20:].max() < 10)[-1].picture
    assert masked.shape == picture.shape
    assert masked[40:46, 110:130].min() > 240  # between the mask and the card


@pytest.mark.parametrize("script", ["", SAFARI_15], ids=["chrome", "old"])
def test_pictures_are_sent_while_something_moves_and_then_only_the_time(served, scan, script):
    page = filming(scan(served, script), served)

    def cards_places(frames):
        return {int(np.nonzero(f.picture[..., 0][60:90, 60:-60] < 99)[1].min()) for f in frames}

    next_frames(served, lambda new: len(cards_places(new)) >= 4)
    next_frames(served, lambda new: [frame.repeated for frame in new[-6:]] == [True] * 6)
    if script == SAFARI_15:
        says(page, "Switch the automatic lock off")
        says(page, "does not tell how full the battery is")
        assert page.evaluate("document.getElementById('keeps-awake').played.length")
    page.evaluate("document.getElementById('picture').play = async () => {}")
    page.evaluate("document.getElementById('picture').pause()")
    until(lambda: served.feed.state == "lost")  # a frozen picture is not passed off as a still one


def test_the_players_off_switch_stops_the_phones_camera_until_they_start_it(served, scan, phone):
    page = filming(scan(served), served)
    assert open_tracks(page) == ["video"]
    phone.tap("Stop the camera")
    says(page, "The camera is off")
    assert open_tracks(page) == []
    phone.tap("Start the camera")
    next_frames(served)
    tap(page, "Stop using this phone")
    assert (open_tracks(page), page.evaluate("locks.map((lock) => lock.held)")) == ([], [False])
    until(lambda: served.feed.state == "off")


def test_it_comes_back_after_a_lock_lost_wifi_a_reload_and_a_restart(serve_for_phone, scan):
    page = filming(scan(served := serve_for_phone()), served)
    shape = served.frames[0].picture.shape

    page.evaluate("tracks[0].stop(), locks[0].release()")
    until(lambda: served.feed.state == "lost")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    next_frames(served)
    assert page.evaluate("locks.map((lock) => lock.held)") == [False, True]

    page.context.set_offline(True)
    says(page, "No connection to the table.")
    page.context.set_offline(False)
    says(page, "pictures come late")
    next_frames(served)

    page.reload()
    says(page, FILMING)
    next_frames(served)

    served.close()
    served = serve_for_phone(https_port=served.https_port)
    says(page, "The camera is off")
    tap(page, "Start the camera")
    assert next_frames(served)[0].picture.shape == shape


def test_a_turned_phone_sends_nothing_and_both_screens_tell_its_troubles(served, scan, onlooker):
    page = filming(scan(served), served)
    turn = "Object.defineProperty(screen.orientation, 'angle', { value: %d, configurable: true })"
    page.evaluate(turn % 180 + ", battery.charging = false")
    until(lambda: served.feed.state == "lost")
    for words in ("has been turned", "battery is nearly empty"):
        says(page, words)
        until(lambda words=words: words in onlooker.open("/").text)
    page.evaluate(turn % 0)
    next_frames(served)


def test_a_second_phone_takes_over_and_a_new_evening_wants_a_new_scan(served, scan):
    first, second = filming(scan(served), served), scan(served)
    tap(second, "Use this view")
    says(first, "Another camera has taken over.")
    says(second, FILMING)
    served.live.new_evening(OPENING)
    says(second, "This code is from another evening.")
    assert open_tracks(first) == open_tracks(second) == []


@pytest.mark.parametrize("phones", ["deny"], indirect=True)
def test_a_phone_that_refuses_its_camera_is_told_what_to_do(served, scan):
    says(scan(served), "Allow it in the browser's settings")
    assert served.feed.state == "off"
