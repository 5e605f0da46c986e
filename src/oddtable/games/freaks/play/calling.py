"""The Judge calls for an action, or calls it off."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from oddtable.core.commands import Command, Rolling
from oddtable.core.events import Event, Line, aside
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, OptionalPhrase, put, without
from oddtable.games.freaks.play.declaring import AssetNames, declared_side
from oddtable.games.freaks.play.rolling import resolve
from oddtable.games.freaks.play.sides import fresh_side
from oddtable.games.freaks.play.skills import called_skill, fitting_defence
from oddtable.games.freaks.rules import Difficulty
from oddtable.games.freaks.state import Action, Character, CommandContext, Side, Sight, State
from oddtable.games.freaks.views import log

Defence = Annotated[OptionalPhrase, Meta(description="If empty, the defence that best fits the skill.")]


class CallAction(Rolling):
    """Call for a roll: at a `difficulty`, or contested `against` another character.

    A skill is its name, a trait for that trait's save, or "unskilled". A hidden character declares with the
    call, in `assets` or `against_assets`. With `roll`, an action among the Judge's own is rolled at once.
    """

    character: Id
    skill: OptionalPhrase = ""
    difficulty: Difficulty = "medium"
    harmless: bool = False
    against: Id | None = None
    against_skill: Defence = ""
    purpose: OptionalPhrase = ""
    assets: AssetNames = ()
    against_assets: AssetNames = ()
    roll: bool = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action = self.action(context.sight, context.new_id())
        for side, field in zip(action.sides, ("character", "against"), strict=False):
            self._must_be_free(context, context.state.character(side.character), field)
        yield resolve(action, context) if self.roll else ActionCalled(action)

    def action(self, sight: Sight, action_id: str = "") -> Action:
        """What this call would set going. Its odds are worked out from the same."""
        if self.against == self.character:
            raise Refusal("A contest needs two different characters.", "against")
        if not self.against and (self.against_skill or self.against_assets):
            raise Refusal("Only a contest has a defender. Say whom it is against.", "against")
        one = sight.known(self.character, "character")
        actor = _side(sight, one, called_skill(one.sheet, self.skill, "skill"), self.assets, "assets")
        defender = None
        if self.against:
            other = sight.known(self.against, "against")
            defence = (
                called_skill(other.sheet, self.against_skill, "against_skill")
                if self.against_skill
                else fitting_defence(other.sheet, one.sheet.skill(actor.skill))
            )
            defender = _side(sight, other, defence, self.against_assets, "against_assets")
        rules = sight.state.rules
        return Action(action_id, rules, actor, defender, self.difficulty, self.harmless, self.purpose)

    def _must_be_free(self, context: CommandContext, character: Character, field: str) -> None:
        if reason := why_busy(context.state, character):
            raise Refusal(reason, field)
        if self.roll and character.player(context.party):
            raise Refusal(
                f"{character.name}’s player may want to declare assets. Call for the roll instead.", field
            )


def why_busy(state: State, character: Character) -> str | None:
    if state.board.action_of(character.id):
        return f"{character.name} already has a roll waiting. Finish it or call it off first."
    return None


def _side(sight: Sight, character: Character, skill: str, assets: tuple[str, ...], field: str) -> Side:
    rules = sight.state.rules
    side = fresh_side(character, skill, rules)
    if not assets:
        return side
    if not character.hidden:
        raise Refusal(f"{character.name} is in sight, and so declares in the open after the call.", field)
    return declared_side(character.sheet, rules, side, assets)


class CancelAction(Command):
    """Call an action off. Nothing that was declared for it is used."""

    action: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield ActionCancelled(context.state.board.action(self.action).id)


class ActionCalled(Event, tag="action_called"):
    action: Action

    def evolve(self, state: State) -> State:
        return state.with_board(actions=put(state.board.actions, self.action), beaten=None)

    def log_line(self, sight: Sight) -> Line | None:
        if not log.is_seen(sight, self.action):
            return None
        harmless = ", harmless" if self.action.harmless and not self.action.defender else ""
        text = f"{log.billing(sight, self.action)}{harmless}."
        return Line(text, log.purpose(sight, self.action), tone="aside")


class ActionCancelled(Event, tag="action_cancelled"):
    action: str

    def evolve(self, state: State) -> State:
        return state.with_board(actions=without(state.board.actions, self.action))

    def log_line(self, sight: Sight) -> Line | None:
        action = sight.state.board.action(self.action)
        if not log.is_seen(sight, action):
            return None
        return aside(f"The roll for {sight.name(action.actor.character)} is called off.")

    def concerns(self, state: State) -> str | None:
        return state.character(state.board.action(self.action).actor.character).seat
