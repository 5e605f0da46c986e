"""The language of whoever is reading. It matters only as text is shown, or typed back in a roll."""

import re
from contextvars import ContextVar
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from oddtable.core import catalogs
from oddtable.core.catalogs import CONTENT, MESSAGES, SCRIPTS, SHARED, Catalog, read_catalog

if TYPE_CHECKING:
    from babel import Locale

# The templates that `numeral`, `all_of` and `any_of` make. Babel writes these, and no catalog has them.
NUMERAL = re.compile(r"[<>]?-?\d+(\.\d+)?%?")
LIST = re.compile(r"\{p0\}(?:, \{p\d+\})* (and|or) \{p\d+\}")


class Language:
    """English, in which everything is written. Each method gives what a reader sees for its English."""

    code = "en"
    direction = "ltr"

    def template(self, singular: str, plural: str | None = None, count: object = None) -> str:
        return singular if plural is None or count == 1 else plural

    def shipped(self, text: str) -> str:
        return text

    def number(self, number: int) -> int:
        return number

    def day(self, day: Any) -> str:
        return f"{day:%A} {day.day} {day:%B %Y}"

    def script_messages(self) -> dict[str, str]:
        return {}

    @property
    def tag(self) -> str:
        """As HTML and HTTP write it."""
        return self.code.replace("_", "-")


class Translation(Language):
    """A game's own catalog comes before the shared one. With no game, every game's comes after it."""

    def __init__(self, code: str, game: str | None) -> None:
        self.code = code
        self.direction = self.locale.text_direction
        self._folder = folder = catalogs.FOLDER / code
        self._content = sorted(folder.glob(f"{game or '*'}/{CONTENT}"))
        self._paths = (
            [folder / game / MESSAGES, folder / SHARED]
            if game
            else [folder / SHARED, *sorted(folder.glob(f"*/{MESSAGES}"))]
        )

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.code)

    @cached_property
    def _catalogs(self) -> list[Catalog]:
        return [read_catalog(path) for path in self._paths]

    def template(self, singular: str, plural: str | None = None, count: object = None) -> str:
        english = singular if plural is None else (singular, plural)
        for catalog in self._catalogs:
            if forms := catalog.forms.get(english):
                return forms[catalog.plural(abs(count)) if plural and isinstance(count, int) else 0]
        if listed := LIST.fullmatch(singular):
            from babel.lists import format_list

            style: Literal["standard", "or"] = "or" if listed[1] == "or" else "standard"
            return format_list(re.findall(r"\{p\d+\}", singular), style, self.locale)
        if NUMERAL.fullmatch(singular):
            return _numeral(singular, self.code)
        return super().template(singular, plural, count)

    def shipped(self, text: str) -> str:
        for path in self._content:
            if forms := read_catalog(path).forms.get(text):
                return forms[0]
        return self.template(text)

    def number(self, number: int) -> int:
        return _LocalNumber(number, self.locale)

    def day(self, day: Any) -> str:
        from babel.dates import format_date

        return format_date(day, "full", self.locale)

    def script_messages(self) -> dict[str, str]:
        return {
            str(english): forms[0] for english, forms in read_catalog(self._folder / SCRIPTS).forms.items()
        }


@lru_cache(maxsize=512)
def _numeral(english: str, code: str) -> str:
    from babel.numbers import format_decimal, format_percent

    digits = english.strip("<>%")
    bound, places = english.partition(digits)[0], len(digits.partition(".")[2])
    if english.endswith("%"):
        return bound + format_percent(Decimal(digits) / 100, locale=code, decimal_quantization=False)
    return bound + format_decimal(Decimal(digits), f"0.{'0' * places}".rstrip("."), code)


class _LocalNumber(int):
    """Grouped in the language's own way, in a blank that asks for groups."""

    locale: "Locale"

    def __new__(cls, number: int, locale: "Locale") -> "_LocalNumber":
        local = super().__new__(cls, number)
        local.locale = locale
        return local

    def __format__(self, spec: str) -> str:
        from babel.numbers import format_decimal

        return format_decimal(int(self), locale=self.locale) if spec == "," else format(int(self), spec)


ENGLISH = Language()
reading: ContextVar[Language] = ContextVar("reading", default=ENGLISH)


@cache
def language(code: str, game: str | None = None) -> Language:
    """There is one of each, so it can be part of a cache's key."""
    return ENGLISH if code == ENGLISH.code else Translation(code, game)
