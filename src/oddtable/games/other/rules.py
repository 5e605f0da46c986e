"""The rules are what the GM sets up: a blank sheet, bands of results and a text. A file can hold them."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from oddtable.core.messages import _
from oddtable.core.notation.expressions import Arithmetic, Notation
from oddtable.core.notation.parser import parse
from oddtable.core.notation.words import span
from oddtable.core.refusal import Refusal
from oddtable.core.shipped import shipped
from oddtable.core.terms import same_term
from oddtable.core.toml_files import parse_toml, write_toml
from oddtable.core.validation import read
from oddtable.core.values import Name, Prose, Value
from oddtable.games.other.sheet import (
    NUMBER_LIMIT,
    ROW_LIMIT,
    Amount,
    Counters,
    Number,
    Numbers,
    Rolls,
    Row,
    SavedRoll,
    Sheet,
    Texts,
    check_names,
)

ADVENTURE_FIELDS = ("introduction", "scenes", "characters")
Outcome = Literal["neither", "success", "mixed", "failure"]
Tone = Literal["plain", "good", "bad"]
TONES: dict[Outcome, Tone] = {"neither": "plain", "success": "good", "mixed": "plain", "failure": "bad"}


class Band(Row):
    """A name for the totals from `lowest` to `highest`. An end that is left out is open."""

    lowest: Amount | None = None
    highest: Amount | None = None
    outcome: Outcome = "neither"

    @property
    def totals(self) -> str:
        return span(self.lowest, self.highest)

    @property
    def tone(self) -> Tone:
        return TONES[self.outcome]

    def holds(self, total: int) -> bool:
        return (self.lowest is None or self.lowest <= total) and (
            self.highest is None or total <= self.highest
        )


Bands = Annotated[tuple[Band, ...], Meta(max_length=ROW_LIMIT)]


def band_of(bands: Iterable[Band], total: int) -> Band | None:
    return next((band for band in bands if band.holds(total)), None)


class SetUp(Value):
    title: Name
    rules: Prose = ""
    numbers: Numbers = ()
    counters: Counters = ()
    texts: Texts = ()
    rolls: Rolls = ()
    bands: Bands = ()

    @property
    def blank(self) -> Sheet:
        return Sheet(self.title, self.numbers, self.counters, self.texts, self.rolls)

    def check(self) -> None:
        self.blank.check()
        check_names({"bands": self.bands})
        for at, counter in enumerate(self.counters):
            if counter != counter.at(counter.value):
                rule = _(
                    "“{name}” cannot start above its limit of {most}.", name=counter.name, most=counter.most
                )
                raise Refusal(rule, f"counters.{at}.value")
        for at, band in enumerate(self.bands):
            if band.lowest is not None and not band.holds(band.lowest):
                raise Refusal(_("“{name}” ends before it begins.", name=band.name), f"bands.{at}.highest")
        for one, next_up in pairwise(sorted(self.bands, key=_start)):
            if one.holds(_start(next_up)):
                rule = _("“{one}” and “{other}” overlap. A total can be in only one band.")
                field = f"bands.{self.bands.index(next_up)}.lowest"
                raise Refusal(rule.filled(one=one.name, other=next_up.name), field)


def _start(band: Band) -> int:
    return -NUMBER_LIMIT - 1 if band.lowest is None else band.lowest


class BandFile(Band, omit_defaults=True):
    """TOML has no null, so an open end is left out."""


class SetUpFile(SetUp, omit_defaults=True):
    game: str = ""

    @classmethod
    def of(cls, set_up: SetUp, game: str = "") -> Self:
        bands = tuple(BandFile(**asdict(band)) for band in set_up.bands)
        return cls(**asdict(replace(set_up, bands=bands)), game=game)

    def checked(self) -> SetUp:
        set_up = SetUp(*(getattr(self, name) for name in SetUp.__struct_fields__))
        set_up.check()
        return set_up


def write_set_up(set_up: SetUp) -> str:
    return write_toml(SetUpFile.of(set_up, "other"))


def read_set_up(file: str | bytes) -> SetUp:
    document = parse_toml(file)
    if not same_term("title", document) or any(same_term(one, document) for one in ADVENTURE_FIELDS):
        rule = _("This file is not a game’s set-up, which has a title and no scenes or characters.")
        raise Refusal(rule, "file")
    try:
        return read(document, SetUpFile, forgiving=True, subject=_("The file")).checked()
    except Refusal as refusal:
        raise Refusal(refusal.message, "file") from None


@cache
def example() -> SetUp:
    return shipped(read_set_up((files(__package__) / "content" / "set-up.toml").read_bytes()))


class Attempt(Value):
    """A saved roll, with the numbers and the bands as they stood when it was chosen or called for."""

    roll: SavedRoll
    numbers: tuple[Number, ...]
    bands: tuple[Band, ...]

    def notation(self, bonus: int = 0) -> Notation:
        read = parse(self.roll.dice, {one.name: one.value for one in self.numbers})
        return Notation(Arithmetic("+", read.expression, bonus), read.label, read.numbers) if bonus else read


def attempt_at(roll: SavedRoll, sheet: Sheet, set_up: SetUp | None) -> Attempt:
    used = parse(roll.dice, sheet.named_numbers).numbers
    return Attempt(roll, tuple(Number(*one) for one in used), set_up.bands if set_up and roll.banded else ())
