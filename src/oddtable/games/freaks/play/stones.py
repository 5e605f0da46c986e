"""Black stones for monstrous qualities played, and white for redeeming ones (F5)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import Message, _, ngettext
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Phrase
from oddtable.games.freaks.play.declaring import recheck_declaration
from oddtable.games.freaks.rules import Colour
from oddtable.games.freaks.sheet import STONE_LIMIT, Freak
from oddtable.games.freaks.state import CommandContext


class GiveStone(Command):
    """Give stones for a quality that was played. The quality decides their colour."""

    sign: ClassVar[int] = 1

    character: Id
    quality: Phrase
    stones: Annotated[int, Meta(ge=1, le=STONE_LIMIT)] = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet, change = context.character(self.character).sheet, self.sign * self.stones
        quality = sheet.choose_quality(self.quality)
        colour = sheet.colour_of(quality)
        if not 0 <= (held := sheet.stones(colour)) + change <= STONE_LIMIT:
            rule = _("{name} has {stones}, and a sheet holds from 0 to {limit}.", limit=STONE_LIMIT)
            raise Refusal(rule.filled(name=sheet.name, stones=_stones(colour, held)), "quality")
        yield StonesMoved(self.character, colour, change, quality)
        yield from recheck_declaration(context, self.character)


class TakeStone(GiveStone):
    """Take back stones of a quality's colour."""

    sign: ClassVar[int] = -1


class StonesMoved(SheetEvent[Freak], tag="stones_moved"):
    colour: Colour
    change: int
    quality: str

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_stones(self.colour, self.change)

    def line(self, sheet: Freak) -> Line:
        earns, loses = _("{name} earns {stones}, and has {now}."), _("{name} loses {stones}, and has {now}.")
        stones, now = _stones(self.colour, abs(self.change)), sheet.stones(self.colour) + self.change
        text = (earns if self.change > 0 else loses).filled(name=sheet.name, stones=stones, now=now)
        return Line(text, self.quality)


def _stones(colour: Colour, count: int) -> Message:
    if colour == "black":
        return ngettext("{count} black stone", "{count} black stones", count)
    return ngettext("{count} white stone", "{count} white stones", count)
