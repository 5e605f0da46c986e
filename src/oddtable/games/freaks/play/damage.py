"""Damage that the Judge deals to a skill as the story demands (F6), and its healing (F2, F11)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from oddtable.core.cast import SheetEvent
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Name
from oddtable.games.freaks.rules import signed
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.state import CommandContext, Sight, State

Points = Annotated[int, Meta(ge=1, le=99)]


class DamageSkill(Command):
    """Lower a skill's value, to no less than -1, until it is healed."""

    character: Id
    skill: Name
    points: Points = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        skill = context.character(self.character).sheet.choose_skill(self.skill)
        taken = skill.damage_taken(self.points)
        if not taken:
            lowest = _("{skill} is at −1, and no skill goes lower. Choose another.", skill=skill.name)
            raise Refusal(lowest, "skill")
        yield DamageSet(self.character, skill.name, skill.damage + taken)


class HealSkill(Command):
    """Heal a skill, or with none every skill, by so many points, or with none fully."""

    character: Id
    skill: Name | None = None
    points: Points | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        sheet = context.character(self.character).sheet
        skills = (sheet.choose_skill(self.skill),) if self.skill else sheet.skills
        hurt = [skill for skill in skills if skill.damage]
        if not hurt:
            raise Refusal(_("{name} has no damage to heal.", name=self.skill or sheet.name), "skill")
        for skill in hurt:
            yield DamageSet(self.character, skill.name, max(0, skill.damage - (self.points or skill.damage)))


def rest(state: State) -> Iterator[Event]:
    if any(one.sheet != one.sheet.rested() for one in state.player_characters):
        yield FreaksRested()


class FreaksRested(Event, tag="freaks_rested"):
    def evolve(self, state: State) -> State:
        for freak in state.player_characters:
            state = state.with_character(freak.id, sheet=freak.sheet.rested())
        return state

    def log_line(self, sight: Sight) -> Line:
        return Line(_("The freaks rest, and are as good as new."), tone="good")


class DamageSet(SheetEvent[Freak], tag="damage_set"):
    skill: str
    damage: int

    def changed(self, sheet: Freak) -> Freak:
        return sheet.with_skill(self.skill, damage=self.damage)

    def line(self, sheet: Freak) -> Line:
        before, after = sheet.value_of(self.skill), self.changed(sheet).value_of(self.skill)
        hurt = _("{name}: {skill} takes {count} damage ({before} → {after}).", count=before - after)
        healed = _("{name}: {skill} heals by {count} ({before} → {after}).", count=after - before)
        text = (hurt if after < before else healed).filled(before=signed(before), after=signed(after))
        return Line(text.filled(name=sheet.name, skill=self.skill), tone="bad" if after < before else "good")
