"""The score sheet on A4, drawn as players draw it."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from fpdf import FPDF

from kiebitz.table.book import Column
from kiebitz.web.common import _, current_language
from kiebitz.web.sheets import GameSheet, Sheet

_FONTS = Path(__file__).parents[1] / "static/fonts"
_INK, _RED, _FAINT = (43, 32, 25), (156, 26, 28), (110, 92, 74)

# In millimetres.
_MARGIN, _GAP, _ROW, _NAME, _MARKS = 16, 6, 6.0, 5.5, 9
_NUMBERS = 14  # the margin that holds each hand's number
_ACROSS = 3  # games side by side
_WIDTH = (210 - 2 * _MARGIN - (_ACROSS - 1) * _GAP) / _ACROSS
_HEAD = 10 + _MARKS + 2 * _NAME + 1
_MOST_ROWS = 30  # a longer game goes on in a second block


def as_pdf(sheet: Sheet, games: Sequence[GameSheet]) -> bytes:
    pdf = _SheetPdf()
    pdf.set_title(f"Watten: {sheet.title}")
    pdf.set_lang(current_language())
    pdf.add_page()
    pdf.centred_text(f"Watten · {sheet.title}", _MARGIN, _MARGIN, pdf.epw, size=22, bold=True)
    pdf.centred_text(sheet.owing or "", _MARGIN, _MARGIN + 10, pdf.epw, size=13, colour=_RED)
    blocks = [(game, start) for game in games for start in range(0, len(game.lines), _MOST_ROWS)]
    top = _MARGIN + 24.0
    for band in zip_longest(*[iter(blocks)] * _ACROSS):
        present = list(filter(None, band))
        rows = max(len(game.lines[start : start + _MOST_ROWS]) for game, start in present)
        if top + (height := _HEAD + (rows + 2.5) * _ROW) > pdf.h - _MARGIN:
            pdf.add_page()
            top = _MARGIN
        for place, (game, start) in enumerate(present):
            pdf.game(game, start, _MARGIN + place * (_WIDTH + _GAP), top)
        top += height + _GAP
    return bytes(pdf.output())


class _SheetPdf(FPDF):
    def __init__(self) -> None:
        super().__init__(format="A4")
        self.set_margin(_MARGIN)
        self.set_auto_page_break(False)
        self.add_font("Vollkorn", "", _FONTS / "Vollkorn-Regular.ttf")
        self.add_font("Vollkorn", "B", _FONTS / "Vollkorn-Bold.ttf")

    def _has(self, letter: str) -> bool:
        return any(ord(letter) in getattr(font, "cmap", ()) for font in self.fonts.values())

    def _printable(self, text: str) -> str:
        """With `?` for what no font has. The emoji font is slow to load, and seldom needed."""
        if "emoji" not in self.fonts and not all(map(self._has, text)):
            self.add_font("Emoji", "", _FONTS / "NotoEmoji.ttf")
            self.set_fallback_fonts(["Emoji"], exact_match=False)
        return "".join(letter if self._has(letter) else "?" for letter in text)

    def centred_text(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        *,
        size: float = 12,
        bold: bool = False,
        colour: tuple[int, int, int] = _INK,
    ) -> None:
        """Centred, and as small as it must be to fit."""
        text = self._printable(text)
        self.set_font("Vollkorn", "B" if bold else "", size)
        if (needed := self.get_string_width(text)) > width - 2:
            self.set_font_size(size * (width - 2) / needed)
        self.set_text_color(*colour)
        self.set_xy(x, y)
        self.cell(width, _ROW, text, align="C")

    def game(self, game: GameSheet, start: int, left: float, top: float) -> None:
        rows = game.lines[start : start + _MOST_ROWS]
        width = (_WIDTH - _NUMBERS) / len(game.columns)
        body, last = top + _HEAD, start + _MOST_ROWS >= len(game.lines)
        foot = body + len(rows) * _ROW + 1
        self.centred_text(game.title, left, top, _WIDTH, bold=True)
        self.centred_text(game.variant, left, top + 4.5, _WIDTH, size=9, colour=_FAINT)
        self._stroke(left, body, left + _WIDTH, body)
        for down, row in enumerate(rows):
            label = f"{row.log.number}." + (" " + _("Penalty")) * row.is_penalty
            y, colour = body + 1 + down * _ROW, _RED if row.is_penalty else _FAINT
            self.centred_text(label, left, y, _NUMBERS + 1, size=9, colour=colour)
        for n, column in enumerate(game.columns):
            x = left + _NUMBERS + n * width
            self._marks(column, x + width / 2, top + 10 + _MARKS / 2)
            for up, name in enumerate(reversed(game.names(column)), 1):
                self.centred_text(name, x, body - 1 - up * _NAME, width, bold=True)
            for down, row in enumerate(rows):
                y, colour = body + 1 + down * _ROW, _RED if row.is_penalty else _INK
                self.centred_text(game.written(row)[n], x, y, width, size=13, colour=colour)
            if n:
                self._stroke(x, body - 2 * _NAME, x, foot + 1.5 * _ROW * last)
            if column.was_tight:
                self._stroke(x + width * 0.2, foot - 1.5, x + width * 0.8, body + 1.5, _RED)
            if last:
                self.centred_text(str(column.points), x, foot + 1.5, width, size=18, bold=True)
        if last:
            self._stroke(left, foot, left + _WIDTH, foot)
            self.centred_text(game.remark or "", left, foot + 10, _WIDTH, size=9, colour=_RED)

    def _stroke(
        self, x: float, y: float, to_x: float, to_y: float, colour: tuple[int, int, int] = _INK
    ) -> None:
        self.set_draw_color(*colour)
        self.set_line_width(0.45)
        self.line(x, y, to_x, to_y)

    def _marks(self, column: Column, x: float, y: float) -> None:
        if column.bummerl == 1:
            self.set_fill_color(*_RED)
            self.circle(x, y, 2.6, "F")
        pairs = column.bummerl // 2
        for pair in range(pairs):
            middle = x + 7 * (pair - (pairs - 1) / 2)
            for blade in (-1, 1):
                self._stroke(middle + 0.9 * blade, y + 1.3, middle - 1.7 * blade, y - 3.3, _RED)
                self.circle(middle + 1.5 * blade, y + 2.3, 1.1)
