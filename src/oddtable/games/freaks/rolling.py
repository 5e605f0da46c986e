"""Rolling an action, and what it costs."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.play import Event, Line, Rolling, Sender
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.values import Id, without
from oddtable.games.freaks import telling
from oddtable.games.freaks.declaring import AssetNames, Declare, StoneQuality
from oddtable.games.freaks.rules import Effort, overcomes, reaches, roll_effort
from oddtable.games.freaks.sides import next_side, side_bonus, stake
from oddtable.games.freaks.state import Action, Side, Sight, State, Turn


class RollAction(Rolling):
    """Roll an action: both sides of a contest, the actor's dice first.

    `assets` and `stone` are first declared for the side whose turn it is. The Judge may roll at any step.
    """

    by: ClassVar[Sender] = "anyone"

    action: Id
    assets: AssetNames = ()
    stone: StoneQuality = ""

    def decide(self, turn: Turn) -> Iterator[Event]:
        action = turn.state.board.action(self.action)
        roller = turn.state.character(next_side(action, turn.state, turn.party).character)
        if not turn.seat.is_gm:
            if roller.seat != turn.seat.id:
                raise Forbidden(f"That roll is waiting for {turn.sight.name(roller.id)}.")
            if not action.ripe:
                raise Refusal("In a contest both sides declare their assets before the dice are rolled.")
        if self.assets or self.stone:
            yield from Declare(action.id, roller.id, self.assets, self.stone).decide(turn)
        rolled = resolve(turn.state.board.action(action.id), turn)
        yield replace(rolled, by_judge=True) if turn.seat.is_gm and roller.player(turn.party) else rolled


def resolve(action: Action, turn: Turn) -> "ActionRolled":
    def effort(side: Side) -> Effort:
        sheet = turn.state.character(side.character).sheet
        return roll_effort(turn.dice, sheet.value_of(side.skill), side_bonus(sheet, side, action.rules))

    actor = effort(action.actor)
    if action.defender:
        defender = effort(action.defender)
        return ActionRolled(action, (actor, defender), overcomes(actor.total, defender.total, action.rules))
    success = reaches(actor, action.difficulty)
    damage = 0 if success else stake(action, turn.state.character(action.actor.character).sheet)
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

    def tell(self, sight: Sight) -> Line | None:
        if not telling.is_seen(sight, self.action):
            return None
        if self.action.defender:
            line = telling.contested_result(sight, self.action, self.efforts, self.success)
        else:
            line = telling.uncontested_result(sight, self.action, self.efforts[0], self.success, self.damage)
        return replace(line, text=f"{line.text} The Judge rolled for them.") if self.by_judge else line
