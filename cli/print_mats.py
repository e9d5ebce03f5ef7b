"""`kiebitz print`."""

from pathlib import Path
from typing import Annotated

import typer

from kiebitz.cli.languages import USUAL_LANGUAGES, Languages, read_languages
from kiebitz.cli.output import failing_on


def print_mats(
    pdf: Annotated[Path, typer.Argument(help="The file to write.")] = Path("kiebitz-mats.pdf"),
    language: Languages = USUAL_LANGUAGES,
) -> None:
    """Write the beer mats that raise as a PDF."""
    from kiebitz.cli.mats_pdf import mat_sheet

    sheet = mat_sheet(read_languages(language))
    with failing_on(OSError, at=pdf):
        pdf.expanduser().write_bytes(sheet)
    print(f"Wrote {pdf}. Print it at actual size; only three players need the second page.")
