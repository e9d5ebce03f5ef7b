"""The beer mats as a PDF. Nothing reaches past what fits on both A4 and Letter."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF

from kiebitz import web
from kiebitz.engine import N_, Language
from kiebitz.hardware import MARKER_MM, MAT_MM, marker
from kiebitz.web.common import _, use_language

_STATIC = Path(web.__file__).parent / "static"
_CELLS = 6  # across a marker, with its border
_LEFT, _TOP, _GAP, _TEXT_WIDTH = 16, 46, 10, 70
_INK, _FAINT = "#2b2019", "#8a7d70"


class _MatStyle(NamedTuple):
    colour: str
    suit: str
    name: str


_STYLES = (
    _MatStyle("#a3161b", "H", N_("First column")),
    _MatStyle("#1f7438", "L", N_("Second column")),
    _MatStyle("#7a4a26", "E", N_("Third column")),
)
# Each guide is a title and its paragraphs.
_FOR_TWO_SIDES = (
    N_("How to raise"),
    N_("Cut out and glue onto card. Matt paper does not glare."),
    N_(
        "Each side keeps its mat at the edge: red is for the first column on the scoreboard, "
        "green for the second."
    ),
    N_("To raise, push the mat into the middle, beside the cards, and take it back later."),
    N_("Playing on holds. Throwing in the cards folds."),
    N_("A mat with a glass on it raises nothing."),
)
_FOR_THREE = (N_("Only for three"), N_("Three players have a column each, and so a mat each."))


def mat_sheet(languages: Sequence[Language]) -> bytes:
    """Two mats on the first page, and on the second the one that only three players need."""
    pdf = FPDF(format="A4")
    pdf.set_title("Kiebitz: " + " · ".join(_in_each(languages, N_("Beer mats"))))
    pdf.set_auto_page_break(False)
    pdf.add_font("Vollkorn", "", _STATIC / "fonts/Vollkorn-Regular.ttf")
    pdf.add_font("Vollkorn", "B", _STATIC / "fonts/Vollkorn-Bold.ttf")
    for columns, guide, step in (((0, 1), _FOR_TWO_SIDES, MAT_MM + _GAP), ((2,), _FOR_THREE, 34)):
        pdf.add_page()
        _heading(pdf, languages)
        for row, column in enumerate(columns):
            _mat(pdf, languages, column, _TOP + row * (MAT_MM + _GAP))
        for row, language in enumerate(languages):
            with use_language(language):
                _guide(pdf, guide, _TOP + row * step)
        _ruler(pdf, languages, _TOP + len(columns) * (MAT_MM + _GAP))
    return bytes(pdf.output())


def _in_each(languages: Sequence[Language], message: str) -> list[str]:
    translations = []
    for language in languages:
        with use_language(language):
            translations.append(_(message))
    return translations


def _heading(pdf: FPDF, languages: Sequence[Language]) -> None:
    _pen(pdf, 28, _INK, bold=True)
    pdf.text(_LEFT, 27, "Kiebitz")
    _pen(pdf, 13, _FAINT)
    pdf.text(_LEFT, 35, " · ".join(_in_each(languages, N_("Beer mats to raise with"))))


def _mat(pdf: FPDF, languages: Sequence[Language], column: int, top: float) -> None:
    style = _STYLES[column]
    name, calls = " · ".join(_in_each(languages, style.name)), _in_each(languages, N_("Raise!"))
    x, y, half = _LEFT + MAT_MM / 2, top + MAT_MM / 2, MAT_MM / 2
    pdf.set_draw_color(style.colour)
    for inset, line in ((0.45, 0.9), (1.7, 0.2)):
        side = MAT_MM - 2 * inset
        pdf.set_line_width(line)
        pdf.rect(
            _LEFT + inset, top + inset, side, side, round_corners=True, corner_radius=7 - inset
        )
    # The words keep to the outer half of the rim, since the marker needs white around it.
    for quarter, words in enumerate((calls[0], name, calls[-1], name)):
        with pdf.rotation(90 * quarter, x, y):
            _pen(pdf, 10 if quarter % 2 else 16, style.colour, bold=not quarter % 2)
            pdf.text(x - pdf.get_string_width(words) / 2, y + half - 4, words)
            with pdf.rotation(45, x + half - 7, y + half - 7):
                pdf.image(_STATIC / f"suits/{style.suit}.svg", x + half - 10, y + half - 10, 6, 6)
    _marker(pdf, column, x - MARKER_MM / 2, y - MARKER_MM / 2)


def _marker(pdf: FPDF, column: int, left: float, top: float) -> None:
    """White cells on one black square. They overlap by a hair, or viewers draw seams."""
    cells, cell, hair = marker(column, _CELLS), MARKER_MM / _CELLS, 0.08
    pdf.set_fill_color(0)
    pdf.rect(left, top, MARKER_MM, MARKER_MM, "F")
    pdf.set_fill_color(255)
    for row, place in product(range(_CELLS), repeat=2):
        if cells[row, place]:
            x, y = left + place * cell - hair, top + row * cell - hair
            pdf.rect(x, y, cell + 2 * hair, cell + 2 * hair, "F")


def _guide(pdf: FPDF, guide: tuple[str, ...], top: float) -> None:
    title, *paragraphs = map(_, guide)
    pdf.set_xy(_LEFT + MAT_MM + _GAP, top)
    _pen(pdf, 16, _INK, bold=True)
    pdf.cell(_TEXT_WIDTH, 10, title, new_x="LEFT", new_y="NEXT")
    _pen(pdf, 11.5, _INK)
    for paragraph in paragraphs:
        pdf.multi_cell(_TEXT_WIDTH, 5.3, paragraph, align="L", new_x="LEFT", padding=(0, 0, 3, 0))


def _ruler(pdf: FPDF, languages: Sequence[Language], y: float) -> None:
    pdf.set_draw_color(_FAINT)
    pdf.set_line_width(0.2)
    pdf.line(_LEFT, y, _LEFT + 100, y)
    for centimetre in range(11):
        x = _LEFT + 10 * centimetre
        pdf.line(x, y, x, y - (1.5 if centimetre % 5 else 3))
    _pen(pdf, 9.5, _FAINT)
    for row, line in enumerate(_in_each(languages, N_("Print at actual size: this is 10 cm."))):
        pdf.text(_LEFT + MAT_MM + _GAP + 1, y - 4 + 4.5 * row, line)


def _pen(pdf: FPDF, points: float, colour: str, *, bold: bool = False) -> None:
    pdf.set_font("Vollkorn", "B" if bold else "", points)
    pdf.set_text_color(colour)
