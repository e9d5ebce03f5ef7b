import pytest
from commands import complaint, kiebitz

from kiebitz.engine import BAVARIAN, Award
from kiebitz.table.book import Opening


@pytest.fixture
def data(serve_table):
    """A game and a hand on the first evening. The second has only begun, and is being served."""
    served = serve_table(names=("[b]Sepp", ":beer:", "Łukasz 🍺", "Hias"))
    served.tell(Award(0, 9), Award(1, 3), Award(0, 2), Award(1, 4))
    served.live.new_evening(Opening(BAVARIAN))
    return served.live.folder.path


def test_it_prints_the_last_evening_that_was_played(data):
    words = " ".join(kiebitz("sheet", "--data", data).stdout.split())
    assert "Evening 1 Game 1 (Bavarian, to 11) ● [b]Sepp :beer: Łukasz 🍺 Hias" in words
    assert "9 – – 3 2 –" in words
    assert "11 3 gespannt" in words
    assert words.endswith("The round is on :beer: and Hias.")


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.pdf", b"%PDF"), ("a.CSV", "\ufeffAbend;".encode()), ("a.jsonl", b"# kiebitz replay")],
)
def test_the_files_ending_chooses_its_kind(data, tmp_path, name, start):
    done = kiebitz("sheet", 1, "--data", data, "--language", "de", "--out", tmp_path / name)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([7], "there is no evening 7"),
        (["--game", 3], "evening 1 has no game 3"),
        (["--out", "sheet.doc"], "must end in .pdf, .csv or .jsonl"),
        (["--out", "no/such/folder.csv"], "No such file or directory"),
    ],
)
def test_what_it_cannot_do_is_told_in_one_line(data, arguments, cause):
    assert cause in complaint(kiebitz("sheet", "--data", data, *arguments))


def test_a_folder_without_evenings_is_refused_and_left_alone(tmp_path):
    assert "no evening has been played" in complaint(kiebitz("sheet", "--data", tmp_path / "none"))
    assert not (tmp_path / "none").exists()


def test_it_prints_in_italian(data):
    words = " ".join(kiebitz("sheet", "--data", data, "--language", "it").stdout.split())
    assert "Serata 1 Partita 1 (Bavarese, fino a 11)" in words
