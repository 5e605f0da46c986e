"""The Judge calls for an action, or calls it off."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Rolling
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.pending import CancelRoll, RollPending
from oddtable.core.refusal import Refusal
from oddtable.core.shipped import restore_shipped
from oddtable.core.values import Id, Name, OptionalPhrase
from oddtable.games.freaks.play.declaring import AssetNames, SideCommand, declared_side, fresh_side
from oddtable.games.freaks.play.requests import answer_proposals
from oddtable.games.freaks.play.rolling import resolve
from oddtable.games.freaks.play.sides import called_skill, fitting_defence, matchup_of, other_skills
from oddtable.games.freaks.probability.actions import success_chance
from oddtable.games.freaks.rules import Difficulty, Trait
from oddtable.games.freaks.state import Action, Character, CommandContext, Side, Sight
from oddtable.games.freaks.views import log

Defence = Annotated[OptionalPhrase, Meta(description="If empty, the defence that best fits the skill.")]


class CallAction(Rolling):
    """Call for a roll: at a `difficulty`, or contested `against` another character.

    A skill is its name, a trait for that trait's save, or "unskilled". A hidden character declares with the
    call, in `assets` or `against_assets`. With `roll`, an action among the Judge's own is rolled at once.
    A contest that is a `fight` damages the loser's skill. The call answers any proposal of the actor's.
    With `any_skill`, the actor may change to another skill of that trait.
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
    fight: bool = False
    any_skill: Trait | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action = self.action(context.sight, context.new_id())
        for character_id, field in zip(action.characters, ("character", "against"), strict=False):
            character = context.state.character(character_id)
            context.state.board.must_be_free(character, field)
            if self.roll and character.player(context.party):
                not_yet = _("{name}’s player may want to declare assets. Call for the roll instead.")
                raise Refusal(not_yet.filled(name=character.name), field)
        yield from answer_proposals(context.state, self.character)
        yield from resolve(action, context) if self.roll else [ActionCalled(action)]

    def action(self, sight: Sight, action_id: str = "") -> Action:
        """The action that this calls for, whether to roll it or to give its odds."""
        if self.against == self.character:
            raise Refusal(_("A contest needs two different characters."), "against")
        if not self.against and (self.against_skill or self.against_assets or self.fight):
            raise Refusal(_("Only a contest has a defender. Say whom it is against."), "against")
        one = sight.known(self.character, "character")
        actor = _side(sight, one, called_skill(one.sheet, self.skill, "skill"), self.assets, "assets")
        defender = None
        if self.against:
            other = sight.known(self.against, "against")
            defence = fitting_defence(other.sheet, one.sheet.skill(actor.skill))
            if self.against_skill:
                defence = called_skill(other.sheet, self.against_skill, "against_skill")
            defender = _side(sight, other, defence, self.against_assets, "against_assets")
        rules, scene = sight.state.rules, sight.state.open_scene
        purpose = restore_shipped(self.purpose, scene and scene.plan)
        terms = self.difficulty, self.harmless, purpose, self.fight
        return Action(action_id, rules, actor, defender, *terms, any_skill=self.any_skill)

    def chance(self, sight: Sight) -> Fraction:
        return success_chance(matchup_of(sight.state, self.action(sight)))


class ChangeSkill(SideCommand):
    """Meet an action that was called with `any_skill` with another skill of that trait."""

    skill: Name

    def decide(self, context: CommandContext) -> Iterator[Event]:
        action, character, side = self.look_up(context)
        skill = character.sheet.choose_skill(self.skill)
        if skill not in other_skills(character.sheet, action, side):
            raise Refusal(_("This roll cannot change to {skill}.", skill=skill.name), "skill")
        yield ActionCalled(action.with_side(replace(side, skill=skill.name)))


def _side(sight: Sight, character: Character, skill: str, assets: tuple[str, ...], field: str) -> Side:
    if assets and not character.hidden:
        in_sight = _("{name} is in sight, and so declares in the open after the call.", name=character.name)
        raise Refusal(in_sight, field)
    side = fresh_side(character, skill, sight.state.rules)
    return declared_side(character.sheet, sight.state.rules, side, assets) if assets else side


class CancelAction(CancelRoll, rename={"roll": "action"}):
    """Call an action off. Nothing that was declared for it is used."""

    roll: Id


class ActionCalled(RollPending[Action], tag="action_called", rename={"roll": "action"}):
    roll: Action

    def log_line(self, sight: Sight) -> Line | None:
        action = self.roll.seen_by(sight)
        return Line(log.who_rolls_what(sight, action), action.purpose, tone="aside") if action else None
