"""The result list, down to the last place."""

from kiebitz.tournament.hall import Hall
from kiebitz.web.hall.common import ranking_title, titled_group_rankings
from kiebitz.web.hall.printing.lists import ListPdf
from kiebitz.web.hall.printing.state_pdf import print_results

_PODIUM = 3


def results_pdf(hall: Hall) -> bytes:
    pdf = ListPdf(hall, ranking_title(hall))
    pdf.ranking_doubts()
    if hall.is_over:
        pdf.podium(_podium(hall))
    pdf.ranking(hall.ranking, size=12)
    pdf.ranking_notes()
    for round in hall.rounds[hall.format.rounds :]:
        print_results(pdf, round)
    for title, places in titled_group_rankings(hall).items():
        pdf.heading(title)
        pdf.ranking(places)
    return bytes(pdf.output())


def _podium(hall: Hall) -> dict[int, list[str]]:
    steps: dict[int, list[str]] = {}
    for place, entrant, _tally in hall.ranking:
        if place <= _PODIUM:
            steps.setdefault(place, []).append(str(entrant.names))
    return steps
