"""The `--language` option of the commands that print in two languages at once."""

from collections.abc import Sequence
from typing import Annotated, cast

import typer

from kiebitz.cli.output import Failure
from kiebitz.engine import LANGUAGES, Language

USUAL_LANGUAGES = "de,en"
Languages = Annotated[
    str, typer.Option(metavar="A,B", help=f"One or two of {', '.join(LANGUAGES)}.")
]


def read_languages(option: str) -> Sequence[Language]:
    codes = list(dict.fromkeys(code.strip().lower() for code in option.split(",")))
    if len(codes) > 2 or not set(codes) <= set(LANGUAGES):
        raise Failure(f"--language: give one or two of {', '.join(LANGUAGES)}, such as de,it")
    return cast("list[Language]", codes)
