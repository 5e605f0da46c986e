"""Health that is given: healing (K9), getting up (K19), and a villain's share for each Frank."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id
from oddtable.games.frankengame.play.plan import villain
from oddtable.games.frankengame.play.rounds import TurnEnded, end_of_round, must_be_round
from oddtable.games.frankengame.rules import HEALTH_LIMIT, health_on_getting_up
from oddtable.games.frankengame.sheet import Frank, MaxHealth
from oddtable.games.frankengame.state import CommandContext, Sight, State


class Heal(Command):
    """Give Health back to one character, or with none to every Frank. With no `amount`, all of it."""

    character: Id | None = None
    amount: MaxHealth | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        patients = (context.character(self.character),) if self.character else context.state.player_characters
        hurt = [one for one in patients if one.sheet.hurt]
        if not hurt and self.character:
            raise Refusal(_("{name} is already at full Health.", name=patients[0].name), "character")
        if not hurt:
            raise Refusal(_("Every Frank is already at full Health."), "character")
        for one in hurt:
            most = one.sheet.full_health
            yield Healed(one.id, min(most, one.sheet.health_left + (self.amount or most)))


class GetUp(Command):
    """Have a character who is down spend their turn on getting up, with half their Health."""

    character: Id
    round: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.character(self.character)
        must_be_round(context, self.round)
        if not character.sheet.down or character.id in context.state.board.acted:
            raise TooLate(_("{name} has no turn left this round.", name=character.name))
        yield Healed(character.id, health_on_getting_up(character.sheet.full_health))
        yield TurnEnded(character.id)
        yield from end_of_round(context)


def rest(state: State) -> Iterator[Event]:
    return (Healed(one.id, one.sheet.full_health) for one in state.player_characters if one.sheet.hurt)


def raise_the_fallen(state: State) -> Iterator[Event]:
    fallen = (one for one in state.player_characters if one.sheet.down)
    return (Healed(one.id, health_on_getting_up(one.sheet.full_health)) for one in fallen)


def set_villain_health(state: State) -> Iterator[Event]:
    scene, foe, franks = state.open_scene, villain(state), len(state.player_characters)
    if scene and foe and franks:
        yield VillainSized(foe.id, min(franks * scene.plan.health_per_frank, HEALTH_LIMIT))


class VillainSized(SheetEvent[Frank], tag="villain_sized"):
    health: int

    def changed(self, sheet: Frank) -> Frank:
        return replace(sheet, health=self.health, max_health=self.health)

    def log_line(self, sight: Sight) -> Line | None:
        """A hidden villain gets no line at all, since any would tell the players that someone is hiding."""
        text = _("{name} is a match for the party, with Health {health}.", health=self.health)
        foe = sight.character(self.character)
        return aside(text.filled(name=foe.name)) if foe else None


class Healed(SheetEvent[Frank], tag="healed"):
    health: int

    def changed(self, sheet: Frank) -> Frank:
        return replace(sheet, health=self.health)

    def line(self, sheet: Frank) -> Line:
        rises = _("{name} is stitched up and gets up (Health {before} → {after}).")
        text = rises if sheet.down else _("{name} is stitched up (Health {before} → {after}).")
        return Line(text.filled(name=sheet.name, before=sheet.health_left, after=self.health))

    def log_line(self, sight: Sight) -> Line | None:
        line, patient = super().log_line(sight), sight.character(self.character)
        return replace(line, tone="good") if line and patient and patient.seat else line
