"""German and English. Each text stands beside its twin where it is used, so none can go missing."""

from typing import get_args

from flask import g, request

from kiebitz.engine import Language, Phrase
from kiebitz.table.book import Opening

LANGUAGES: tuple[Language, ...] = get_args(Language)


def current_language() -> Language:
    """What this screen has chosen, or else what its browser prefers."""
    if (wanted := g.get("language")) is None:
        usual = request.accept_languages.best_match(LANGUAGES, "de")
        wanted = g.language = request.cookies.get("language", usual)
    return "en" if wanted == "en" else "de"


def t(en: str, de: str, **values: object) -> str:
    """`t("{name} deals", "{name} gibt", name=name)`. Templates have it too, and escape it."""
    return said_in(current_language(), en, de, **values)


def said_in(language: Language, en: str, de: str, /, **values: object) -> str:
    return Phrase(en, de).said_in(language).format_map(values)


def player_names(opening: Opening, language: Language) -> tuple[str, ...]:
    """Players without a name are counted from 1, as people count."""
    given = dict(enumerate(opening.names))
    return tuple(
        given.get(seat) or said_in(language, "Player {n}", "Spieler {n}", n=seat + 1)
        for seat in range(opening.rules.players)
    )
