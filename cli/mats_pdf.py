"""The beer mats as a PDF. Nothing reaches past what fits on both A4 and Letter."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from fpdf import FPDF

from kiebitz import web
from kiebitz.hardware import MARKER_MM, MAT_MM, marker

_STATIC = Path(web.__file__).parent / "static"
_CELLS = 6  # across a marker, with its border
_LEFT, _TOP, _GAP, _TEXT_WIDTH = 16, 46, 10, 70
_INK, _FAINT = "#2b2019", "#8a7d70"


class _Livery(NamedTuple):
    colour: str
    suit: str
    name: str


_LIVERIES = (
    _Livery("#a3161b", "H", "Erste Spalte · First column"),
    _Livery("#1f7438", "L", "Zweite Spalte · Second column"),
    _Livery("#7a4a26", "E", "Dritte Spalte · Third column"),
)
_FOR_TWO_SIDES = {
    "So wird geboten": (
        "Ausschneiden und auf Karton kleben. Mattes Papier spiegelt nicht.",
        "Jede Partei legt ihren Deckel an den Rand: Rot gehört der ersten Spalte auf der Tafel, "
        "Grün der zweiten.",
        "Wer erhöht, schiebt den Deckel in die Mitte, neben die Karten, und holt ihn dann zurück.",
        "Weiterspielen heißt halten. Die Karten hinwerfen heißt aufgeben.",
        "Ein Deckel, auf dem ein Glas steht, bietet nichts.",
    ),
    "How to raise": (
        "Cut out and glue onto card. Matt paper does not glare.",
        "Each side keeps its mat at the edge: red is for the first column on the scoreboard, "
        "green for the second.",
        "To raise, push the mat into the middle, beside the cards, and take it back later.",
        "Playing on holds. Throwing in the cards folds.",
        "A mat with a glass on it raises nothing.",
    ),
}
_FOR_THREE = {
    "Nur zu dritt": ("Zu dritt hat jeder seine eigene Spalte und seinen eigenen Deckel.",),
    "Only for three": ("Three players have a column each, and so a mat each.",),
}


def mat_sheet() -> bytes:
    """Two mats on the first page, and on the second the one that only three players need."""
    pdf = FPDF(format="A4")
    pdf.set_title("Kiebitz: Bierdeckel · Beer mats")
    pdf.set_auto_page_break(False)
    pdf.add_font("Vollkorn", "", _STATIC / "fonts/Vollkorn-Regular.ttf")
    pdf.add_font("Vollkorn", "B", _STATIC / "fonts/Vollkorn-Bold.ttf")
    for columns, guide, step in (((0, 1), _FOR_TWO_SIDES, MAT_MM + _GAP), ((2,), _FOR_THREE, 34)):
        pdf.add_page()
        _heading(pdf)
        for row, column in enumerate(columns):
            _mat(pdf, column, _TOP + row * (MAT_MM + _GAP))
        for row, (title, paragraphs) in enumerate(guide.items()):
            _guide(pdf, title, paragraphs, _TOP + row * step)
        _ruler(pdf, _TOP + len(columns) * (MAT_MM + _GAP))
    return bytes(pdf.output())


def _heading(pdf: FPDF) -> None:
    _pen(pdf, 28, _INK, bold=True)
    pdf.text(_LEFT, 27, "Kiebitz")
    _pen(pdf, 13, _FAINT)
    pdf.text(_LEFT, 35, "Bierdeckel zum Bieten · Beer mats to raise with")


def _mat(pdf: FPDF, column: int, top: float) -> None:
    livery = _LIVERIES[column]
    x, y, half = _LEFT + MAT_MM / 2, top + MAT_MM / 2, MAT_MM / 2
    pdf.set_draw_color(livery.colour)
    for inset, line in ((0.45, 0.9), (1.7, 0.2)):
        side = MAT_MM - 2 * inset
        pdf.set_line_width(line)
        pdf.rect(
            _LEFT + inset, top + inset, side, side, round_corners=True, corner_radius=7 - inset
        )
    # The words keep to the outer half of the rim, since the marker needs white around it.
    for quarter, words in enumerate(("Gehen?", livery.name, "Raise!", livery.name)):
        with pdf.rotation(90 * quarter, x, y):
            _pen(pdf, 10 if quarter % 2 else 16, livery.colour, bold=not quarter % 2)
            pdf.text(x - pdf.get_string_width(words) / 2, y + half - 4, words)
            with pdf.rotation(45, x + half - 7, y + half - 7):
                pdf.image(_STATIC / f"suits/{livery.suit}.svg", x + half - 10, y + half - 10, 6, 6)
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


def _guide(pdf: FPDF, title: str, paragraphs: tuple[str, ...], top: float) -> None:
    pdf.set_xy(_LEFT + MAT_MM + _GAP, top)
    _pen(pdf, 16, _INK, bold=True)
    pdf.cell(_TEXT_WIDTH, 10, title, new_x="LEFT", new_y="NEXT")
    _pen(pdf, 11.5, _INK)
    for paragraph in paragraphs:
        pdf.multi_cell(_TEXT_WIDTH, 5.3, paragraph, align="L", new_x="LEFT", padding=(0, 0, 3, 0))


def _ruler(pdf: FPDF, y: float) -> None:
    pdf.set_draw_color(_FAINT)
    pdf.set_line_width(0.2)
    pdf.line(_LEFT, y, _LEFT + 100, y)
    for centimetre in range(11):
        x = _LEFT + 10 * centimetre
        pdf.line(x, y, x, y - (1.5 if centimetre % 5 else 3))
    _pen(pdf, 9.5, _FAINT)
    pdf.text(_LEFT + MAT_MM + _GAP + 1, y - 4, "In Originalgröße drucken: das sind 10 cm.")
    pdf.text(_LEFT + MAT_MM + _GAP + 1, y + 0.5, "Print at actual size: this is 10 cm.")


def _pen(pdf: FPDF, points: float, colour: str, *, bold: bool = False) -> None:
    pdf.set_font("Vollkorn", "B" if bold else "", points)
    pdf.set_text_color(colour)
