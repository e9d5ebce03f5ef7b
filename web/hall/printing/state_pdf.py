"""All that is needed to go on by hand, should the laptop die."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from kiebitz.tournament import PLAY_OFF, DrawBy, Format
from kiebitz.tournament.hall import Entrant, Games, Hall, Round, Table
from kiebitz.web.common import _, ngettext
from kiebitz.web.display import describe_rules
from kiebitz.web.hall.common import (
    by_number,
    how_drawn,
    ranking_title,
    round_name,
    stage_name,
    table_name,
    titled_group_rankings,
)
from kiebitz.web.hall.printing.lists import NUMBER, Head, ListPdf, name_head, number_head
from kiebitz.web.hall.printing.wording import teams_players

_SIZE = 10


def state_pdf(hall: Hall, now: datetime) -> bytes:
    pdf = ListPdf(hall, _("State at {time}", time=now.strftime("%H:%M")))
    pdf.ranking_doubts()
    for paragraph in (*_format_in_words(hall.format), *_open_matters(hall)):
        pdf.paragraph(paragraph)
    rankings = {ranking_title(hall): hall.ranking} | titled_group_rankings(hall)
    for title, places in rankings.items() if hall.rounds else ():
        pdf.heading(title)
        pdf.ranking(places, _SIZE)
    pdf.ranking_notes()
    _print_pairs(pdf)
    for round in hall.rounds:
        print_results(pdf, round)
    if hall.play_offs:
        pdf.heading(round_name(hall, PLAY_OFF))
        _print_tables(pdf, hall.play_offs)
    return bytes(pdf.output())


def print_results(pdf: ListPdf, round: Round) -> None:
    """A table that still plays has room for its result."""
    pdf.heading(round_name(pdf.hall, round.number))
    if round.number not in pdf.hall.format.knock_out_rounds:
        pdf.paragraph(how_drawn(pdf.hall, round))
    tables = by_number(round.tables)
    _print_tables(pdf, [table for table in tables if table.pairs[0] not in round.for_third_place])
    if third := [table for table in tables if table.pairs[0] in round.for_third_place]:
        pdf.heading(stage_name(pdf.hall, third[0]))
        _print_tables(pdf, third)


def _print_tables(pdf: ListPdf, tables: Iterable[Table]) -> None:
    hall, pair = pdf.hall, [number_head(), name_head(_("Pair"))]

    def row(table: Table) -> list[str]:
        pairs = [text for n in table.pairs for text in (str(n), str(hall.entrants[n].names))]
        if table.is_bye:
            return ["", *pairs, "", _("Bye"), _scores(hall.slip(table).games)]
        return [str(table.number), *pairs, _scores(hall.slip(table).games)]

    heads = [Head(_("Table"), NUMBER + 2, "R", bold=True), *pair, *pair]
    pdf.rows([*heads, Head(_("Games"), 40, letters=26)], map(row, tables), _SIZE)


def _scores(games: Games) -> str:
    return ", ".join("{}:{}".format(*g.points) + "R" * g.reverse_schneider for g in games)


def _print_pairs(pdf: ListPdf) -> None:
    met: dict[int, list[str]] = {number: [] for number in pdf.hall.entrants}
    for round in pdf.hall.rounds:
        others = {p: o for t in round.tables for p, o in zip(t.pairs, t.pairs[::-1], strict=True)}
        for pair, opponents in met.items():
            opponents.append(_("Bye") if others.get(pair) == pair else str(others.get(pair, "–")))

    def row(entrant: Entrant) -> list[str]:
        names = entrant.names
        group = entrant.group and _("Group {name}", name=entrant.group)
        remarks = filter(None, (_("Withdrawn") * entrant.withdrawn, group, teams_players(names)))
        return [str(entrant.number), str(names), ", ".join(met[entrant.number]), ", ".join(remarks)]

    pdf.heading(_("Who has met whom"))
    heads = [
        number_head(),
        name_head(_("Pair")),
        Head(_("Opponents, round by round"), 52, letters=32),
        Head("", 50, letters=32),
    ]
    pdf.rows(heads, map(row, pdf.hall.entrants.values()), _SIZE)


def _format_in_words(format: Format) -> Iterator[str]:
    rounds = ngettext("{n} round", "{n} rounds", format.rounds)
    games = ngettext("{n} game", "{n} games", format.games)
    yield f"{rounds} × {games} · {describe_rules(format.rules)}"
    for name, reward in (_("Wins"), format.wins), (_("Points"), format.points):
        extras = {
            "Schneider": reward.schneider,
            _("Reverse Schneider") + " (R)": reward.reverse_schneider,
        }
        gains = [f"+{reward.win}", *(f"{what} +{more}" for what, more in extras.items() if more)]
        if gains != ["+0"]:
            yield _("{name} for the winners of a game: {gains}", name=name, gains=", ".join(gains))
    yield _("Points past {target} do not count.", target=format.rules.target)
    if format.draw is DrawBy.RANK:
        yield _(
            "To draw by hand: first against second, and so on. Avoid rematches and second byes."
        )
    else:
        yield _("To draw by hand: pull start numbers from a hat. Avoid rematches and second byes.")
    if pairs := format.knock_out.pairs:
        yield _(
            "Then the best {pairs} play a knock-out, first against last, best of {games}.",
            pairs=pairs,
            games=format.knock_out.games,
        )
    if format.knock_out.third_place:
        yield _("The losers of the semi-finals play for third place.")


def _open_matters(hall: Hall) -> Iterator[str]:
    if count := len(hall.playing):
        yield ngettext("{n} table is still playing", "{n} tables are still playing", count) + "."
    if hall.singles:
        yield _("Without a partner: {names}", names=", ".join(hall.singles))
    for report in hall.conflicts:
        table = report.table
        yield _(
            "Not counted: {table} ({round}, {pairs}) has reported {games}.",
            table=table_name(table),
            round=stage_name(hall, table),
            pairs=" – ".join(map(str, table.pairs)),
            games=_scores(report.games),
        )
