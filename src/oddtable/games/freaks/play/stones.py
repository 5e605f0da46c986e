"""Black stones for monstrous qualities played, and white for redeeming ones (F5)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line
from oddtable.core.messages import Message, _, ngettext
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Phrase
from oddtable.games.freaks.play.declaring import recheck_declaration
from oddtable.games.freaks.play.requests import RequestAnswered, RequestCommand, RequestMade
from oddtable.games.freaks.rules import Colour
from oddtable.games.freaks.sheet import STONE_LIMIT, Freak
from oddtable.games.freaks.state import Claim, CommandContext, Earning, State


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


class ClaimStone(Command):
    """Ask the Judge for a stone, for one of your qualities that you have just played."""

    by: ClassVar[Sender] = "player"

    quality: Phrase

    def decide(self, context: CommandContext) -> Iterator[Event]:
        freak = context.own_character
        quality = freak.sheet.choose_quality(self.quality)
        if any(claim.quality == quality for claim in context.state.board.requests_of(Claim, freak.id)):
            raise TooLate(_("The Judge has yet to answer that claim."), "quality")
        yield RequestMade(Claim(context.new_id(), freak.id, quality))


class GrantClaim(RequestCommand):
    """Say yes to a player's claim, which gives them the stone."""

    by: ClassVar[Sender] = "gm"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        claim = self.look_up(context, Claim)
        yield RequestAnswered(claim.id)
        yield from GiveStone(claim.character, claim.quality).decide(context)


def earn(event: "StonesMoved", state: State) -> Iterator[Event]:
    """A temptation is settled even for a freak whose sheet has no room for the stone."""
    if state.character(event.character).sheet.has_room_for(event.colour):
        yield event


class StonesMoved(SheetEvent[Freak], tag="stones_moved"):
    resisted: ClassVar[bool] = False

    colour: Colour
    change: int
    quality: str

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_stones(self.colour, self.change)

    def evolve(self, state: State) -> State:
        """Stones that are taken back leave the freak's story, those of the same quality first."""
        state, earned = super().evolve(state), list(state.board.earned)
        if not state.character(self.character).seat:
            return state
        alike = [
            one for one in reversed(earned) if (one.character, one.colour) == (self.character, self.colour)
        ]
        for taken in sorted(alike, key=lambda one: one.quality != self.quality)[: max(0, -self.change)]:
            earned.remove(taken)
        earned += [Earning(self.character, self.colour, self.quality, self.resisted)] * self.change
        return state.with_board(earned=tuple(earned))

    def line(self, sheet: Freak) -> Line:
        earns, loses = _("{name} earns {stones}, and has {now}."), _("{name} loses {stones}, and has {now}.")
        stones, now = _stones(self.colour, abs(self.change)), sheet.stones(self.colour) + self.change
        text = (earns if self.change > 0 else loses).filled(name=sheet.name, stones=stones, now=now)
        return Line(text, self.quality)


class GaveIn(StonesMoved, tag="gave_in"):
    def line(self, sheet: Freak) -> Line:
        return Line(_("{name} gives in, and takes a black stone.", name=sheet.name), self.quality)


class Resisted(StonesMoved, tag="resisted"):
    resisted: ClassVar[bool] = True

    def line(self, sheet: Freak) -> Line:
        return Line(_("{name} earns a white stone for resisting.", name=sheet.name), tone="good")


def _stones(colour: Colour, count: int) -> Message:
    if colour == "black":
        return ngettext("{count} black stone", "{count} black stones", count)
    return ngettext("{count} white stone", "{count} white stones", count)
