import json

import pytest
from commands import complaint, kiebitz
from werkzeug.security import generate_password_hash

from kiebitz.web.common import load_pin, new_pin

SOUND = {"version": 1, "hash": generate_password_hash("123456"), "misses": 0}
BROKEN = {
    "empty": "",
    "junk": "\0junk",
    "a list": "[]",
    "nested too deeply": "[" * 100_000,
    "a number for a hash": json.dumps(SOUND | {"hash": 5}),
    "an unknown kind of hash": json.dumps(SOUND | {"hash": "rot13$salt$123456"}),
    "a hash that takes 1 TB": json.dumps(SOUND).replace("32768", str(2**30)),
    "words for misses": json.dumps(SOUND | {"misses": "none"}),
    "newer": json.dumps(SOUND | {"version": 2}),
}


@pytest.mark.parametrize("text", BROKEN.values(), ids=BROKEN)
def test_a_broken_pin_shuts_only_the_owners_pages_until_there_is_a_new_one(
    served, onlooker, phone, text
):
    folder = served.live.folder
    onlooker.open("/pin", {"pin": new_pin(folder)})
    phone.cookies["owner"] = "of an earlier visit"
    (folder.path / "pin.json").write_text(text)
    folder.refuse_newer()  # so the server would start

    assert "kiebitz owner --new-pin" in onlooker.open("/owner/").text
    assert onlooker.ask("POST", "/pin", {"pin": "123456"}).status == 403
    assert onlooker.ask("POST", "/owner/evenings/1/forget", {}).status == 403
    assert {onlooker.ask("GET", path).status for path in ("/", "/sheet", "/menu")} == {200}
    assert "Resi" in phone.sit(["Resi", "Zenzi"]).text
    assert (folder.path / "pin.json").read_text() == text

    onlooker.open("/pin?then=/owner/", {"pin": new_pin(folder)})
    assert (onlooker.path, onlooker.status) == ("/owner/", 200)


def test_a_pin_that_was_broken_before_the_start_shuts_only_the_owners_pages(
    folder, serve_table, phone_at
):
    folder.save("pin", {"hash": 5, "misses": []})
    phone = phone_at(serve_table())
    phone.cookies["owner"] = "of an earlier visit"
    assert phone.ask("GET", "/").status == 200
    assert "kiebitz owner --new-pin" in phone.open("/owner/").text


def test_the_command_replaces_a_newer_pin_only_on_request(folder):
    folder.save("pin", SOUND | {"version": 2})
    assert "newer Kiebitz" in complaint(kiebitz("owner", "--data", folder.path))
    assert kiebitz("owner", "--new-pin", "--data", folder.path).returncode == 0
    assert load_pin(folder).hash not in (None, SOUND["hash"])
