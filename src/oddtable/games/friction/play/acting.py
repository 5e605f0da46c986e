"""A player's part in a scene: describe and roll, spend, and be done."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _, joined, ngettext
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.shipped import restore_shipped
from oddtable.core.story import Score
from oddtable.core.values import Id, Prose, put
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.rules import HITS_ON, successes_in
from oddtable.games.friction.sheet import Approach, Hero
from oddtable.games.friction.state import (
    Attempt,
    Character,
    CommandContext,
    Handful,
    Sight,
    State,
    with_attempt,
    with_deed,
    with_resource,
)
from oddtable.games.friction.views.log import count_change, successes

Spoken = Annotated[bool, Meta(description="It was said aloud. That is enough, unless narration=typed.")]
SeenCount = Annotated[int | None, Meta(description="Refuse if the group's successes are no longer these.")]


class Act(Rolling):
    """Say what you do in the open scene, and roll your Power or your Influence."""

    by: ClassVar[Sender] = "player"

    scene: Id
    approach: Approach
    what: Prose = ""
    spoken: Spoken = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt, character = attempt_at(context.state, self.scene), context.own_character
        if not attempt.rolls_left(character.id):
            rolls = ngettext("{count} roll", "{count} rolls", attempt.rules.rolls_per_scene)
            reason = _("You have had your {rolls} in this scene. You can still spend Resource.", rolls=rolls)
            raise TooLate(reason)
        what = narrated(restore_shipped(self.what, context.state.board.ideas), self.spoken, attempt.rules)
        faces = context.dice.roll(character.sheet.skill(self.approach).score)
        yield Acted(character.id, self.approach, what, faces, successes_in(faces))


class Spend(Command):
    """Spend Resource in the open scene, for one success each."""

    by: ClassVar[Sender] = "player"

    scene: Id
    amount: Annotated[int, Meta(ge=1)] = 1

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt_at(context.state, self.scene)
        character = context.own_character
        free = free_resource(context.state, character)
        if self.amount > free:
            reason = _("You have {free} Resource. You can take more between scenes.")
            if free < character.sheet.resource:
                reason = _("You have {free} Resource that is not staked. You can take more between scenes.")
            raise Refusal(reason.filled(free=free), "amount")
        yield Spent(character.id, self.amount)


class TickDone(Command):
    """Tell the GM that you are content with the scene as it stands. The tick clears if the count changes."""

    by: ClassVar[Sender] = "player"

    scene: Id
    successes: SeenCount = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt = attempt_at(context.state, self.scene, self.successes)
        if context.own_character.id not in attempt.done:
            yield Ticked(context.own_character.id)


class SkipPlayer(Command):
    """Let the open scene go on without waiting for your character, or as the GM anyone's. They may rejoin."""

    by: ClassVar[Sender] = "anyone"

    scene: Id
    character: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.controlled(self.character).seat is None:
            raise Refusal(_("Only the players' characters roll in a scene."), "character")
        if self.character not in attempt_at(context.state, self.scene).skipped:
            yield Skipped(self.character)


def attempt_at(state: State, scene_id: str, seen: int | None = None) -> Attempt:
    attempt = state.board.attempt
    if attempt is None or attempt.id != scene_id:
        raise TooLate(_("That scene is not being played now."))
    if seen not in (None, attempt.successes):
        raise TooLate(_("The count has just changed: the group has {now}.", now=successes(attempt.successes)))
    return attempt


def narrated(what: str, spoken: bool, rules: Rules, field: str = "what") -> str:
    """Any description earns the roll, and there is none without one (E3)."""
    if what.strip():
        return what
    if rules.narration == "typed":
        raise Refusal(_("First type what you do. Anything goes: you need not convince anyone."), field)
    if not spoken:
        raise Refusal(_("First say aloud what you do and tick that you have, or type it."), "spoken")
    return ""


def free_resource(state: State, character: Character) -> int:
    """A stake stays on the sheet, where all can see it, until the dice fall. But it cannot be spent twice."""
    quarrel = state.board.roll_of(character.id)
    staked = quarrel.challenger.stake if quarrel and quarrel.rival != character.id else 0
    return max(0, character.sheet.resource - staked)


def throw(sheet: Hero, approach: Approach, faces: Faces) -> Throw:
    return Throw(sheet.label(approach), faces, HITS_ON, "first" if approach == "power" else "second")


class Acted(Event, tag="acted"):
    character: str
    approach: Approach
    what: str
    faces: Faces
    successes: int

    def evolve(self, state: State) -> State:
        attempt = state.board.open_attempt
        state = with_attempt(
            state,
            handfuls=put(attempt.handfuls, Handful(self.character, self.approach, self.faces)),
            skipped=tuple(one for one in attempt.skipped if one != self.character),
        )
        return with_deed(state, self.character, rolls=1, dice=len(self.faces), rolled=self.successes)

    def score(self, state: State) -> Score | None:
        """Only the whole group can fail a scene, but a roll with no success earns a setback."""
        return None if self.successes else Score(failed=self.character)

    def log_line(self, sight: Sight) -> Line:
        sheet = sight.known(self.character).sheet
        skill = sheet.label(self.approach)
        text = _("{name} uses {skill}: no success.")
        if self.successes:
            change = count_change(sight, self.successes)
            text = _("{name} uses {skill}: {gain} ({change}).", gain=successes(self.successes), change=change)
        pool = ngettext("{count} die for {skill}.", "{count} dice for {skill}.", len(self.faces), skill=skill)
        return Line(
            text.filled(name=sheet.name, skill=skill),
            quote=self.what,
            dice=(throw(sheet, self.approach, self.faces),),
            working=joined([pool, _("Each 5 or 6 is a success.")]),
            tone="good" if self.successes else "plain",
        )


class Spent(Event, tag="spent"):
    character: str
    amount: int

    def evolve(self, state: State) -> State:
        state = with_resource(state, self.character, -self.amount)
        return with_deed(state, self.character, spent=self.amount)

    def log_line(self, sight: Sight) -> Line:
        text = _("{name} spends {amount} Resource ({change}).", name=sight.name(self.character))
        return Line(text.filled(amount=self.amount, change=count_change(sight, self.amount)), tone="good")


class Ticked(Event, tag="ticked"):
    character: str

    def evolve(self, state: State) -> State:
        return with_attempt(state, done=(*state.board.open_attempt.done, self.character))

    def log_line(self, sight: Sight) -> Line:
        return aside(_("{name} is done.", name=sight.name(self.character)))


class Skipped(Event, tag="skipped"):
    character: str

    def evolve(self, state: State) -> State:
        return with_attempt(state, skipped=(*state.board.open_attempt.skipped, self.character))

    def log_line(self, sight: Sight) -> Line:
        return aside(_("The scene goes on without waiting for {name}.", name=sight.name(self.character)))
