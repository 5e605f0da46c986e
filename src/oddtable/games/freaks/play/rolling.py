"""Rolling an action, and what it costs."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Rolling, Sender
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.story import Score
from oddtable.core.values import Id
from oddtable.games.freaks.play.damage import DamageSet
from oddtable.games.freaks.play.declaring import AssetNames, Declare, StoneQuality
from oddtable.games.freaks.play.favours import owe_favours
from oddtable.games.freaks.play.sides import matchup_of, next_side, stake
from oddtable.games.freaks.play.stones import Resisted, earn
from oddtable.games.freaks.rules import SAVES, Effort
from oddtable.games.freaks.state import Action, Board, CommandContext, Side, Sight, State, after_spending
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
        action = context.state.board.roll(self.action)
        roller = context.state.character(next_side(action, context.sight).character)
        if not context.seat.is_gm:
            if roller.seat != context.seat.id:
                raise Forbidden(_("That roll is waiting for {name}.", name=context.sight.name(roller.id)))
            if not action.can_be_rolled:
                raise Refusal(_("In a contest both sides declare their assets before the dice are rolled."))
        if self.assets or self.stone:
            yield from Declare(action.id, roller.id, self.assets, self.stone).decide(context)
        by_judge = context.seat.is_gm and bool(roller.player(context.party))
        yield from resolve(context.state.board.roll(action.id), context, by_judge=by_judge)


def resolve(action: Action, context: CommandContext, *, by_judge: bool = False) -> Iterator[Event]:
    """The roll, and all that follows from it."""
    before, matchup = context.state, matchup_of(context.state, action)
    efforts = matchup.roll(context.dice)
    success = matchup.succeeds(*efforts)
    loser = action.defender if success else action.actor
    damage = stake(before, action, loser) if loser else 0
    for side in action.sides:
        yield from owe_favours(before.character(side.character), side.assets)
    yield ActionRolled(action, efforts, success, 0 if action.defender else damage, by_judge)
    if loser and damage and action.fight:
        skill = before.character(loser.character).sheet.choose_skill(loser.skill)
        yield DamageSet(loser.character, skill.name, skill.damage + damage)
    if action.resists and success:
        yield from earn(Resisted(action.actor.character, "white", 1, action.resists), context.state)


class ActionRolled(Event, tag="action_rolled"):
    """What was declared is used up, win or lose. `damage` is what a failed task does to the skill.

    `by_judge` says that the Judge threw the dice in a player's place.
    """

    action: Action
    efforts: tuple[Effort, ...]
    success: bool
    damage: int = 0
    by_judge: bool = False

    def evolve(self, state: State) -> State:
        for side in self.action.sides:
            state = after_spending(state, side.character, side.assets, side.stone)
            sheet = state.character(side.character).sheet
            if self.damage and (skill := sheet.skill(side.skill)):
                hurt = sheet.with_skill(skill.name, damage=skill.damage + self.damage)
                state = state.with_character(side.character, sheet=hurt)
        return replace(state, board=self._noted(state)).without_roll(self.action.id)

    def score(self, state: State) -> Score | None:
        """A freak's action counts either way. A save holds trouble off, so only its failure counts (F11)."""
        side = self._freaks_side(state)
        if side is None:
            return None
        won = self.success == (side == self.action.actor)
        if self._is_save(side):
            return None if won else Score(failed=side.character)
        return Score(successes=int(won), failed=None if won else side.character, turn=side.character)

    def _freaks_side(self, state: State) -> Side | None:
        """None if the roll does not bear on the goal: it resists a temptation, or has no freak or two."""
        sides = [side for side in self.action.sides if state.character(side.character).seat]
        return sides[0] if len(sides) == 1 and not self.action.resists else None

    def _is_save(self, side: Side) -> bool:
        return side != self.action.actor or side.skill in SAVES.values()

    def _noted(self, state: State) -> Board:
        board, side = state.board, self._freaks_side(state)
        if side is None:
            return board
        if self._is_save(side):
            return board.noting(saves=board.so_far.saves + 1)
        board = board.after_turn(side.character)
        return board.noting(done=(*board.so_far.done, self.action.purpose)) if self.success else board

    def log_line(self, sight: Sight) -> Line | None:
        action = self.action.seen_by(sight)
        if action is None:
            return None
        if action.defender:
            line = log.contested_result(sight, action, self.efforts, self.success)
        else:
            line = log.uncontested_result(sight, action, self.efforts[0], self.success, self.damage)
        if self.by_judge:
            return replace(line, text=joined([line.text, _("The Judge rolled for them.")]))
        return line
