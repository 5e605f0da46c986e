"""Rolling an action, and what it costs."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Rolling, Sender
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.values import Id, without
from oddtable.games.freaks.play.declaring import AssetNames, Declare, StoneQuality
from oddtable.games.freaks.play.sides import next_side, side_bonus, stake
from oddtable.games.freaks.rules import Effort, overcomes, reaches, roll_effort
from oddtable.games.freaks.state import Action, CommandContext, Side, Sight, State
from oddtable.games.freaks.views import log


class RollAction(Rolling):
    """Roll an action: both sides of a contest, the actor's dice first.

    `assets` and `stone` are first declared for the side whose turn it is. The Judge may roll at any step.
    """

    by: ClassVar[Sender] = "anyone"

    action: Id
    assets: AssetNames = ()
    stone: StoneQuality = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action = context.state.board.action(self.action)
        roller = context.state.character(next_side(action, context.sight).character)
        if not context.seat.is_gm:
            if roller.seat != context.seat.id:
                raise Forbidden(f"That roll is waiting for {context.sight.name(roller.id)}.")
            if not action.ripe:
                raise Refusal("In a contest both sides declare their assets before the dice are rolled.")
        if self.assets or self.stone:
            yield from Declare(action.id, roller.id, self.assets, self.stone).decide(context)
        rolled = resolve(context.state.board.action(action.id), context)
        yield (
            replace(rolled, by_judge=True) if context.seat.is_gm and roller.player(context.party) else rolled
        )


def resolve(action: Action, context: CommandContext) -> "ActionRolled":
    def effort(side: Side) -> Effort:
        sheet = context.state.character(side.character).sheet
        return roll_effort(context.dice, sheet.value_of(side.skill), side_bonus(sheet, side, action.rules))

    actor = effort(action.actor)
    if action.defender:
        defender = effort(action.defender)
        return ActionRolled(action, (actor, defender), overcomes(actor.total, defender.total, action.rules))
    success = reaches(actor, action.difficulty)
    damage = 0 if success else stake(action, context.state.character(action.actor.character).sheet)
    return ActionRolled(action, (actor,), success, damage)


class ActionRolled(Event, tag="action_rolled"):
    """What was declared is used up, win or lose. `damage` is to the actor's skill.

    `by_judge` says that the Judge threw the dice in a player's place.
    """

    action: Action
    efforts: tuple[Effort, ...]
    success: bool
    damage: int = 0
    by_judge: bool = False

    def evolve(self, state: State) -> State:
        for side in self.action.sides:
            before = state.character(side.character).sheet
            sheet = before.after_using(side.assets)
            if side.stone:
                sheet = sheet.with_stones(sheet.colour_of(side.stone), -1)
            if self.damage and (skill := sheet.skill(side.skill)):
                sheet = sheet.with_skill(skill.name, damage=skill.damage + self.damage)
            if sheet is not before:
                state = state.with_character(side.character, sheet=sheet)
        actor, defender = self.action.actor, self.action.defender
        beaten = (defender if self.success else actor).character if defender else None
        return state.with_board(actions=without(state.board.actions, self.action.id), beaten=beaten)

    def log_line(self, sight: Sight) -> Line | None:
        if not log.is_seen(sight, self.action):
            return None
        if self.action.defender:
            line = log.contested_result(sight, self.action, self.efforts, self.success)
        else:
            line = log.uncontested_result(sight, self.action, self.efforts[0], self.success, self.damage)
        return replace(line, text=f"{line.text} The Judge rolled for them.") if self.by_judge else line
