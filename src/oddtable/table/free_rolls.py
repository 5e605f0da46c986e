"""Rolls that belong to no rule, such as 2d6+1."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Rolling, Sender
from oddtable.core.dice import Throw
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.terms import shorten
from oddtable.core.values import Value
from oddtable.core.visibility import AnySight
from oddtable.table.table import TableContext

DICE_LIMIT = 100
SIDES_LIMIT = 1000
MODIFIER_LIMIT = 1_000_000
# The full-width signs of East Asian keyboards, and the dashes that phones make of a minus.
TO_ASCII = {0xFEE0 + code: code for code in range(ord("!"), ord("~"))} | dict.fromkeys(
    map(ord, "−–—"), ord("-")
)
TERM = re.compile(r"\s*([+-])\s*(?:([0-9]*)\s*d\s*([0-9]+)|([0-9]+))\s*")


class Term(Value):
    """Some dice or, with no `sides`, a plain number."""

    sign: int
    number: int
    sides: int | None

    def __str__(self) -> str:
        return f"{'-' if self.sign < 0 else '+'}{self.number}{f'd{self.sides}' if self.sides else ''}"


def read_dice(typed: str) -> list[Term]:
    text = typed.translate(TO_ASCII).lower().replace("d%", "d100").strip()
    text = text if text.startswith(("+", "-")) else f"+{text}"
    terms = [
        Term(int(f"{sign}1"), int(plain or number or 1), int(sides) if sides else None)
        for sign, number, sides, plain in TERM.findall(text)
    ]
    if TERM.sub("", text) or all(term.sides is None for term in terms):
        raise Refusal(
            _("“{typed}” is not a roll. Write it like 2d6, d20 or 3d6+2.", typed=shorten(typed)), "dice"
        )
    if sum(term.number for term in terms if term.sides is not None) > DICE_LIMIT:
        raise Refusal(_("A roll can have at most {limit} dice.", limit=DICE_LIMIT), "dice")
    if any(term.sides is not None and not 1 <= term.sides <= SIDES_LIMIT for term in terms):
        raise Refusal(_("A die has from 1 to {limit:,} sides.", limit=SIDES_LIMIT), "dice")
    if any(term.number > MODIFIER_LIMIT for term in terms):
        raise Refusal(_("A roll can add or take away at most {limit:,}.", limit=MODIFIER_LIMIT), "dice")
    return terms


class Roll(Rolling):
    """Roll any dice. With `secret`, only this seat and the GM learn of it."""

    by: ClassVar[Sender] = "anyone"

    dice: Annotated[str, Meta(max_length=100, examples=["2d6+1"])]
    secret: bool = False

    def decide(self, context: TableContext) -> Iterator[Event]:
        terms = read_dice(self.dice)
        throws, total = [], 0
        for term in terms:
            if term.sides is None:
                total += term.sign * term.number
            else:
                faces = context.dice.roll(term.number, term.sides)
                throws.append(Throw(str(term).removeprefix("+"), faces, sides=term.sides))
                total += term.sign * sum(faces)
        dice = "".join(map(str, terms)).removeprefix("+")
        yield Rolled(context.seat.id, dice, tuple(throws), total, self.secret)


class Rolled(Event, tag="rolled"):
    seat: str
    dice: str
    throws: tuple[Throw, ...]
    total: int
    secret: bool = False

    def log_line(self, sight: AnySight) -> Line | None:
        if self.secret and not sight.secrets(self.seat):
            return None
        sentence = (
            _("{player} secretly rolls {dice}: {total}.")
            if self.secret
            else _("{player} rolls {dice}: {total}.")
        )
        text = sentence.filled(player=sight.party.name(self.seat), dice=self.dice, total=self.total)
        return Line(text, dice=self.throws, total=self.total)
