"""Black stones for monstrous qualities played, and white for redeeming ones (F5)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Phrase
from oddtable.core.wording import count
from oddtable.games.freaks.play.declaring import keep_declaration_true
from oddtable.games.freaks.rules import Colour
from oddtable.games.freaks.sheet import STONE_LIMIT, Freak
from oddtable.games.freaks.state import CommandContext

Handful = Annotated[int, Meta(ge=1, le=STONE_LIMIT)]


class GiveStone(Command):
    """Give stones for a quality that was played. The quality decides their colour."""

    character: Id
    quality: Phrase
    stones: Handful = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield _moved(context, self.character, self.quality, self.stones)


class TakeStone(Command):
    """Take back stones of a quality's colour."""

    character: Id
    quality: Phrase
    stones: Handful = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield _moved(context, self.character, self.quality, -self.stones)
        yield from keep_declaration_true(context, self.character)


def _moved(context: CommandContext, character_id: str, typed: str, change: int) -> "StonesMoved":
    sheet = context.character(character_id).sheet
    quality = sheet.choose_quality(typed)
    colour = sheet.colour_of(quality)
    if not 0 <= sheet.stones(colour) + change <= STONE_LIMIT:
        held = count(sheet.stones(colour), f"{colour} stone")
        raise Refusal(f"{sheet.name} has {held}, and a sheet holds from 0 to {STONE_LIMIT}.", "quality")
    return StonesMoved(character_id, colour, change, quality)


class StonesMoved(SheetEvent[Freak], tag="stones_moved"):
    colour: Colour
    change: int
    quality: str

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_stones(self.colour, self.change)

    def line(self, sheet: Freak) -> Line:
        stones, now = count(abs(self.change), f"{self.colour} stone"), sheet.stones(self.colour) + self.change
        return Line(
            f"{sheet.name} {'earns' if self.change > 0 else 'loses'} {stones}, and has {now}.", self.quality
        )
