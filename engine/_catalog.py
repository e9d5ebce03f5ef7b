"""Translations, looked up in compiled gettext catalogs. `scripts/translate` makes those."""

import pkgutil
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

Language: TypeAlias = Literal["en", "de", "it"]
LANGUAGES: Final[tuple[Language, ...]] = get_args(Language)

_CONTEXT_END = "\x04"  # what gettext itself puts between a context and its message


def N_(message: str) -> str:
    """Marks an English message for the catalogs. It is translated later, where it is used."""
    return message


def NC_(context: str, message: str) -> str:
    """Like `N_`, for English words that need another translation in this context."""
    return f"{context}{_CONTEXT_END}{message}"


class TranslatableError(Exception):
    """An error whose `message` is marked with `N_`, and has placeholders for its `values`."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message.format(**values))
        self.message, self.values = message, values


class Catalog:
    """A package's translations, in its `locale/de.mo` and so on. Each is read when first used."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._loaded: dict[Language, NullTranslations] = {}

    def gettext(self, language: Language, message: str) -> str:
        """A message without a translation stays English."""
        return self._translations(language).gettext(message).rpartition(_CONTEXT_END)[2]

    def ngettext(self, language: Language, singular: str, plural: str, n: int) -> str:
        return self._translations(language).ngettext(singular, plural, n)

    def _translations(self, language: Language) -> NullTranslations:
        if language == "en" or language not in LANGUAGES:
            return _ENGLISH
        if language not in self._loaded:
            compiled = pkgutil.get_data(self._package, f"locale/{language}.mo") or b""
            self._loaded[language] = GNUTranslations(BytesIO(compiled))
        return self._loaded[language]


_ENGLISH = NullTranslations()
translate: Final = Catalog("kiebitz.engine").gettext


class Phrase(NamedTuple):
    """The same words in English and German. The engine's own phrases also have Italian."""

    en: str
    de: str

    def said_in(self, language: Language) -> str:
        return self.de if language == "de" else translate(language, self.en)


def phrase(message: str) -> Phrase:
    """Marks an English message for the catalogs, and pairs it with its German."""
    return Phrase(message, translate("de", message))
