import cv2
import numpy as np
import pypdfium2
import pytest
from commands import complaint, kiebitz

from kiebitz.hardware import MARKER_IDS, MARKER_MM, MARKERS

POINTS_A_MM = 72 / 25.4


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    path = tmp_path_factory.mktemp("print") / "Bierdeckel für uns.pdf"
    done = kiebitz("print", path)
    assert (done.returncode, done.stderr) == (0, "")
    return list(pypdfium2.PdfDocument(path.read_bytes()))


def rendered(page, pixels_a_mm):
    return page.render(scale=pixels_a_mm / POINTS_A_MM).to_numpy()[..., :3].copy()


def markers(picture):
    """The length of each marker's side, by its id."""
    outlines, ids, _ = cv2.aruco.ArucoDetector(MARKERS).detectMarkers(picture)
    sides = (cv2.arcLength(outline, closed=True) / 4 for outline in outlines)
    return dict(zip(ids.ravel().tolist(), sides, strict=True))


def test_the_markers_are_printed_true_to_size(pages):
    found = [markers(rendered(page, 4)) for page in pages]
    side = pytest.approx(4 * MARKER_MM, abs=2)
    assert found == [dict.fromkeys(MARKER_IDS[:2], side), {MARKER_IDS[2]: side}]


def test_the_mats_are_read_from_afar_in_dim_yellow_light(pages):
    picture = cv2.GaussianBlur(rendered(pages[0], 1), (0, 0), 1) * (0.12, 0.2, 0.25)
    picture += np.random.default_rng(0).normal(10, 3, picture.shape)
    assert set(markers(cv2.convertScaleAbs(picture))) == set(MARKER_IDS[:2])


def test_they_are_explained_in_german_and_english(pages):
    text = pages[0].get_textpage().get_text_bounded()
    assert "Weiterspielen heißt halten." in text
    assert "Playing on holds." in text


def test_a_missing_folder_gets_one_line(tmp_path):
    path = tmp_path / "gone" / "mats.pdf"
    assert complaint(kiebitz("print", path)) == f"kiebitz: {path}: No such file or directory"


def test_they_can_be_explained_in_italian(tmp_path):
    kiebitz("print", tmp_path / "mats.pdf", "--language", "it")
    text = pypdfium2.PdfDocument(tmp_path / "mats.pdf")[0].get_textpage().get_text_bounded()
    assert "Chi continua a giocare tiene." in text
