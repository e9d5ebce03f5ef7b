import json
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import islice

import pytest
from shorthand import THREE_FOR_FOREHAND, announce

from kiebitz.engine import BLIND, Fold, Raise
from kiebitz.web import listen
from kiebitz.web.common import limits, new_pin

RAISE = {"call": "raise", "seat": 1}


def feed(served, stack, host="box.test", **headers):
    line = stack.enter_context(closing(HTTPConnection("127.0.0.1", served.port, timeout=60)))
    line.request("GET", "/api/stream", headers={"Host": host} | headers)
    return stack.enter_context(line.getresponse())


def next_result(stream):
    return json.loads(next(line for line in stream if line.startswith(b"data: {"))[5:])


def has_ended(stream):
    """Reads what is left. A stream that is still open goes on to beat, again and again."""
    return len(list(islice(stream, 60))) < 60


def test_a_posted_hand_reaches_the_result(served):
    served.tell(announce(), THREE_FOR_FOREHAND)
    [game] = served.result()["games"]
    assert game["score"] == [0, 2]
    assert [trick["winner"] for trick in game["hands"][0]["tricks"]] == [1, 1, 1]


def test_the_stream_gives_the_result_on_connecting_and_after_each_change(served):
    with ExitStack() as stack:
        stream = feed(served, stack)
        assert next_result(stream)["games"] == []
        for call in (announce(), Raise(1), Fold(0)):
            served.tell(call)
            assert next_result(stream) == served.result()


def test_an_idle_stream_carries_a_heartbeat(served, monkeypatch):
    monkeypatch.setattr("kiebitz.web.common.streams.HEARTBEAT_SECONDS", 0)
    with ExitStack() as stack:
        assert b"event: beat\n" in feed(served, stack)


def test_onlookers_cannot_take_the_players_streams_or_the_servers_threads(served):
    with ExitStack() as stack:
        room = [feed(served, stack).status for _ in range(limits.ROOM_STREAMS + 1)]
        assert room == [200] * limits.ROOM_STREAMS + [503]
        assert feed(served, stack, host="localhost").status == 200
        assert served.post(RAISE).status == 200


def test_a_server_starts_threads_only_as_its_streams_need_them(serve_table):
    before = set(threading.enumerate())

    def started():
        return sum("waitress" in thread.name for thread in set(threading.enumerate()) - before)

    served = serve_table()
    assert started() == 0
    with ExitStack() as stack:
        assert [feed(served, stack).status for _ in range(5)] == [200] * 5
        assert 5 <= started() <= 10  # one that has yet to take its request counts as busy


def test_streams_that_nobody_reads_give_way_on_a_quiet_evening(served, monkeypatch):
    with ExitStack() as stack:
        monkeypatch.setattr(limits, "STREAM_LEASE_SECONDS", float("inf"))
        stalled = [feed(served, stack) for _ in range(limits.ROOM_STREAMS)]
        assert feed(served, stack).status == 503
        monkeypatch.setattr(limits, "STREAM_LEASE_SECONDS", 0)
        # Together they are more than the server has threads, so those must be freed too.
        fresh = [feed(served, stack) for _ in range(limits.ROOM_STREAMS)]
        assert all(next_result(stream)["games"] == [] for stream in fresh)
        assert all(map(has_ended, stalled))


def test_the_owner_can_make_reading_need_the_key(serve_table, phone_at):
    served = serve_table()
    assert phone_at(served).join().ask("POST", "/owner/api", {"reading": "key"}).status == 403
    (phone := phone_at(served)).open("/pin?then=/owner/", {"pin": new_pin(served.live.folder)})
    with ExitStack() as stack:
        stream = feed(served, stack)
        assert "Only programs with the key" in phone.press("Ask for the key").text
        assert has_ended(stream)
    served.close()
    served = serve_table()
    key = {"Authorization": f"Bearer {served.join_url.rpartition('/')[2]}"}
    stored = json.loads((served.live.folder.path / "api.json").read_text())
    assert stored == {"version": 1, "reading_needs_key": True}
    assert served.ask("GET", "/api/result").status == 401
    assert served.ask("GET", "/api/result", headers={"Authorization": "Bearer x"}).status == 403
    assert served.ask("GET", "/api/result", headers=key).status == 200
    with ExitStack() as stack:
        assert [feed(served, stack).status, feed(served, stack, **key).status] == [401, 200]
    assert served.ask("GET", "/").status == 200


def test_a_damaged_setting_keeps_the_result_shut_until_the_owner_opens_it(served, onlooker):
    (served.live.folder.path / "api.json").write_text("{")
    assert served.ask("GET", "/api/result").status == 401
    onlooker.open("/pin?then=/owner/", {"pin": new_pin(served.live.folder)})
    onlooker.press("Let any program read it")
    assert served.result()["games"] == []


def test_a_key_that_is_given_twice_is_refused_in_a_call_and_in_a_tap(served, phone):
    twice = '{"call": "raise", "seat": 0, "seat": 1}'
    reply = served.post(twice)
    assert (reply.status, json.loads(reply.body)) == (400, {"error": "a key is given twice"})
    form = phone.page.button("Gehen?").form["fields"]
    assert phone.ask("POST", "/tap", form | {"tap": twice}).status == 400
    assert served.result()["games"] == []
    assert phone.ask("POST", "/tap", form | {"tap": json.dumps(RAISE)}).status == 303


def test_the_same_id_counts_once_also_after_a_restart(serve_table):
    award = {"call": "award", "seat": 0, "points": 2, "id": "Łukasz 🍺"}
    before = serve_table()
    assert [before.post(award).status for _ in range(2)] == [200, 200]
    before.close()
    after = serve_table()
    assert after.post(award).status == 200
    assert after.score == [2, 0]


def test_a_refused_call_is_told_why(served):
    served.post(RAISE)
    reply = served.post(RAISE)
    assert reply.status == 409
    assert json.loads(reply.body)["refusal"] == "raised-twice"


def test_each_bad_request_gets_its_status_and_changes_nothing(served):
    malformed = ["", "{", "[]", b"\xff\xfe\x00", "[" * 5000, {"call": "dance"}, {"call": "fold"}]
    malformed += [RAISE | {"id": [1]}, RAISE | {"seat": 9}, RAISE | {"seat": "1" * 5000}]
    assert {served.post(body).status for body in malformed} == {400}
    assert served.post(RAISE | {"id": "x" * limits.BODY_BYTES}).status == 413
    assert served.post(RAISE, key=None).status == 401
    assert served.post(RAISE, key="wröng").status == 403
    assert served.ask("POST", "/api/calls", json.dumps(RAISE), as_box=True).status == 401
    assert served.result()["games"] == []


def test_tonights_code_serves_as_a_key(served):
    assert served.post(RAISE, key=served.join_url.rpartition("/")[2]).status == 200


def test_guessing_keys_is_slowed_down(served):
    statuses = [served.post(RAISE, key="wrong").status for _ in range(limits.WRONG_KEYS + 1)]
    assert statuses == [403] * limits.WRONG_KEYS + [429]


def test_in_blind_the_result_tells_the_pair_only_after_the_hand(serve_table):
    served = serve_table(BLIND)
    served.tell(announce(), Raise(1))
    assert served.result()["games"][0]["hands"][0]["schlag"] is None
    served.tell(Fold(0))
    assert served.result()["games"][0]["hands"][0]["schlag"] == "9"


def test_a_busy_port_is_refused_at_once_and_a_closed_server_frees_it(served):
    with pytest.raises(OSError, match="in use"):
        listen(served.live, "127.0.0.1", served.port)
    served.server.close()
    with socket.create_server(("127.0.0.1", served.port)) as free:
        assert free.getsockname()[1] == served.port
