"""A tournament's list on A4, which may run over many pages."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Literal, NamedTuple

from kiebitz.tournament.hall import Hall, Place
from kiebitz.web.common import _, current_language, pgettext
from kiebitz.web.hall.common import ranking_columns, ranking_doubts, ranking_notes
from kiebitz.web.hall.printing.wording import occasion
from kiebitz.web.pdf import CREAM, FAINT, INK, MARGIN, RED, ROW, Colour, FlowingPage

NUMBER = 12  # millimetres, for a start number or a place
_SUM = 20
_NAME_LETTERS = 38
_LEAST_ROWS = 3  # that stay on one page with their heading


class Head(NamedTuple):
    """A column. Those without a `width` share what is left. Past `letters`, a cell wraps."""

    text: str
    width: float = 0
    align: Literal["L", "C", "R"] = "L"
    bold: bool = False
    letters: int | None = None


def number_head() -> Head:
    return Head(pgettext("start number", "No."), NUMBER, "R")


def name_head(text: str) -> Head:
    """A very long name gets a second line, since on one it would be too small to read."""
    return Head(text, letters=_NAME_LETTERS)


class ListPdf(FlowingPage):
    """Each page's foot says what it belongs to, since pinned pages get parted."""

    def __init__(self, hall: Hall, title: str) -> None:
        super().__init__()
        self.hall, self._foot = hall, f"{occasion(hall)} · {title}"
        self.set_title(self._foot)
        self.set_lang(current_language())
        self.add_page()
        self.line_of_text(title, 11, size=28, bold=True)
        self.line_of_text(occasion(hall), 9, size=14, colour=RED)

    def footer(self) -> None:
        text = f"{self._foot} · {self.page_no()}"
        self.fitted_text(text, MARGIN, self.h - MARGIN - 4, self.epw, size=8, colour=FAINT)

    def has_room(self, height: float) -> bool:
        return super().has_room(height + 4)

    def paragraph(self, text: str, colour: Colour = INK) -> None:
        for line in wrap(text, 120):
            self.fitted_text(
                line, MARGIN, self.take(4.6), self.epw, size=10, colour=colour, align="L"
            )

    def heading(self, text: str) -> None:
        if not self.has_room(14 + (1 + _LEAST_ROWS) * ROW):
            self.add_page()
        self.fitted_text(text, MARGIN, self.take(12) + 5, self.epw, size=15, bold=True, align="L")

    def rows(self, heads: Sequence[Head], rows: Iterable[Sequence[str]], size: float = 11) -> None:
        """A table whose heads are repeated on each page."""
        rest = (self.epw - sum(head.width for head in heads)) / sum(not h.width for h in heads)
        heads, height = [head._replace(width=head.width or rest) for head in heads], size / 2
        for down, row in enumerate(rows):
            lines = list(zip_longest(*map(_lines, heads, row), fillvalue=""))
            if not down or not self.has_room(height * len(lines)):
                self._heads(heads, then=height * len(lines))
            for cells in lines:
                self._cells(heads, cells, size, height, shaded=down % 2 == 1)

    def ranking(self, places: Sequence[Place], size: float = 11) -> None:
        columns = ranking_columns(self.hall.format)
        heads = [
            Head(_("Place"), NUMBER + 2, "R", bold=True),
            number_head(),
            name_head(_("Pair")),
            *(Head(column.heading, _SUM, "R") for column in columns),
        ]
        rows = (
            [f"{place}.", str(entrant.number), f"{entrant.names}{' *' * entrant.withdrawn}"]
            + [column.text(tally) for column in columns]
            for place, entrant, tally in places
        )
        self.rows(heads, rows, size)

    def ranking_doubts(self) -> None:
        for doubt in ranking_doubts(self.hall):
            self.paragraph(doubt, RED)
            self.take(2)

    def ranking_notes(self) -> None:
        notes = ranking_notes(self.hall)
        if any(entrant.withdrawn for entrant in self.hall.entrants.values()):
            notes.append("* " + _("This pair has withdrawn."))
        self.take(2)
        self.paragraph(" ".join(notes))

    def _heads(self, heads: Sequence[Head], then: float) -> None:
        if not self.has_room(ROW + 1 + then):
            self.add_page()
        x, top = float(MARGIN), self.take(ROW + 1)
        for text, width, align, *_rest in heads:
            self.fitted_text(text, x, top, width, size=10, bold=True, colour=RED, align=align)
            x += width
        self.stroke(MARGIN, top + ROW, self.w - MARGIN, top + ROW)

    def _cells(
        self, heads: Sequence[Head], cells: Sequence[str], size: float, height: float, shaded: bool
    ) -> None:
        x, top = float(MARGIN), self.take(height)
        if shaded:
            self.set_fill_color(*CREAM)
            self.rect(x, top, self.epw, height, "F")
        y = top + (height - ROW) / 2
        for head, text in zip(heads, cells, strict=True):
            if text:
                self.fitted_text(
                    text, x, y, head.width, size=size, bold=head.bold, align=head.align
                )
            x += head.width


def _lines(head: Head, text: str) -> list[str]:
    return wrap(text, head.letters) if head.letters else [text]
