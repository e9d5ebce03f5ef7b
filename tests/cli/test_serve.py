import socket
import uuid

import pytest
from commands import complaint, kiebitz
from server_process import served
from simulated_box import GAME

from kiebitz.table.storage import DataFolder


def refusal(data, *args):
    usual = "--source=none", "--host=127.0.0.1", "--port=0"
    return complaint(kiebitz("serve", "--data", data, *usual, *args))


def test_a_killed_table_resumes_with_its_rules_and_keeps_a_second_one_out(tmp_path):
    with served("serve", "--source=none", "--data", tmp_path, "--set", "target=15") as first:
        first.tell(GAME[:25])
        games = first.games()
        assert refusal(tmp_path) == f"kiebitz: {tmp_path}: in use by a running Kiebitz"
    with served("serve", "--source=none", "--data", tmp_path, "--rules", "blind") as second:
        second.tell(GAME[:25])
        assert second.games() == games
    assert DataFolder(tmp_path).read(1)[0].last.opening.rules.target == 15


def test_as_a_service_it_serves_without_its_camera_feeds_the_watchdog_and_stops_well(tmp_path):
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        systemd.settimeout(120)
        command = "serve", "--keep-going", "--source", tmp_path / "gone.mp4", "--data", tmp_path
        with served(*command, NOTIFY_SOCKET=f"@{name}") as table:
            assert {systemd.recv(99), systemd.recv(99)} == {b"READY=1", b"WATCHDOG=1"}
            assert table.games() == []
            output, errors = table.stop()
            assert table.process.returncode == 0
    assert "/join/" not in output
    assert errors == f"kiebitz: {tmp_path}/gone.mp4: No such file or directory\n"


@pytest.mark.parametrize(
    ("args", "cause"),
    [(["--source", "picam"], "a source is auto, picamera2"), (["--mains", "55"], "50 or 60")],
)
def test_a_wrong_option_gets_one_line_and_begins_no_evening(tmp_path, args, cause):
    assert cause in refusal(tmp_path, *args)
    assert DataFolder(tmp_path).evenings() == []


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"127.0.0.1:{port}: Address already in use" in refusal(tmp_path, "--port", port)


def test_a_folder_that_a_newer_kiebitz_has_used_is_refused_untouched(tmp_path):
    (tmp_path / "camera.json").write_text('{"version": 2}')
    assert "camera.json: written by a newer Kiebitz" in refusal(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} <= {"camera.json", "lock"}
