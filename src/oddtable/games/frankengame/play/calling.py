"""The GM calls a test: from nothing, or from one of the open scene's suggestions."""

from collections.abc import Generator, Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined, CharacterRevealed
from oddtable.core.commands import Command, Rolling
from oddtable.core.events import Event, Line
from oddtable.core.foes import Foes
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, OptionalPhrase, Value, find
from oddtable.games.frankengame.play.advice import with_best_splits
from oddtable.games.frankengame.play.rolling import TestChanged, roll_or_announce
from oddtable.games.frankengame.play.rounds import can_buy_time
from oddtable.games.frankengame.rules import Difficulty, Stat, check_split
from oddtable.games.frankengame.sheet import Frank, Minion, TraitIndex
from oddtable.games.frankengame.state import Character, CommandContext, Kind, Side, Sight, State, Test
from oddtable.games.frankengame.views.log import call_line


class Entrant(Value, omit_defaults=True):
    """One side of a call: a `character`, or a `minion` made on the spot."""

    character: Id | None = None
    minion: Minion | None = None
    stat: Stat = "physical"
    trait: TraitIndex = None
    difficulty: Difficulty = "normal"
    action: Annotated[int | None, Meta(description="This side's action dice, to split in the call.")] = None
    reveal: Annotated[bool, Meta(description="Show a hidden character to the players first.")] = False

    def who(self, sight: Sight, role: str) -> Character:
        """A minion has no id until it joins the cast, so `role` stands in for one."""
        if self.character and not self.minion:
            return sight.known(self.character, f"{role}.character")
        if self.minion and not self.character:
            return Character(role, self.minion.sheet)
        raise Refusal(_("Choose a character or make a minion, one or the other."), f"{role}.character")

    def side(self, who: Character, role: str, *, best_splits: bool) -> Side:
        who.sheet.must_be_standing(f"{role}.character")
        trait = who.sheet.trait_at(self.trait, self.stat, f"{role}.trait")
        side = Side(who.id, self.stat, who.sheet.stats.of(self.stat), self.difficulty, trait)
        if self.action is None:
            return replace(side, splits_best=best_splits and not who.seat)
        check_split(side.pool, self.action, opposing=role == "opponent", field=f"{role}.action")
        return replace(side, action=self.action, split_by_gm=who.seat is not None)

    def enter(self, context: CommandContext, role: str) -> Generator[Event, None, Character]:
        """Brings them into the scene, and gives the character."""
        who = self.who(context.sight, role)
        if self.minion:
            who = yield from make_minion(context, self.minion, f"{role}.minion")
        context.state.board.must_be_free(who, f"{role}.character")
        if self.reveal and who.hidden:
            yield FoeRevealed(who.id)
        if who.id in context.state.offstage:
            yield Rejoined(who.id)
        return who


def make_minion(context: CommandContext, minion: Minion, field: str) -> Generator[Event, None, Character]:
    if not minion.name.strip():
        raise Refusal(_("Give the minion a name."), f"{field}.name")
    character = Character(context.new_id(), minion.sheet)
    yield MinionMade(character)
    return character


class CallTest(Rolling):
    """Call an action test, an opposed test or an attack. It is rolled as soon as every side has split.

    With `best_splits`, each of the GM's own characters splits the best way when its time comes.
    If it `buys_time`, a Frank's success adds a round to the scene's goal, once, in place of successes.
    """

    actor: Entrant
    kind: Kind = "action"
    opponent: Entrant | None = None
    what: OptionalPhrase = ""
    best_splits: bool = False
    buys_time: bool = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        actor = yield from self.actor.enter(context, "actor")
        opponent = (yield from self.opponent.enter(context, "opponent")) if self.opponent else None
        test = self.test(context.new_id(), context.state, actor, opponent)
        yield from roll_or_announce(context, with_best_splits(test, context.state), TestCalled)

    def test(self, test_id: str, state: State, actor: Character, opponent: Character | None) -> Test:
        if (self.kind == "action") != (opponent is None):
            fault = _("An opposed test or an attack has an opponent, and an action test has none.")
            raise Refusal(fault, "kind")
        if opponent and opponent.id == actor.id:
            raise Refusal(_("Nobody can oppose themselves. Choose another opponent."), "opponent.character")
        acting, opposing = self.actor.side(actor, "actor", best_splits=self.best_splits), None
        if self.opponent and opponent:
            opposing = self.opponent.side(opponent, "opponent", best_splits=self.best_splits)
            if self.kind == "attack" and (defence := find(state.board.defences, opponent.id)):
                opposing = defence.applied_to(opposing, opponent.sheet)
        buys_time = self.buys_time and self.kind != "attack" and can_buy_time(state)
        return Test(test_id, state.rules, acting, opposing, self.kind == "attack", self.what, buys_time)


class CallSuggested(Command):
    """Call one of the open scene's suggested tests, counting from 0, on a Frank.

    With `reveal`, a hidden foe is shown to the players first. `foe_trait` is a trait for the foe to use.
    """

    scene: Id
    suggestion: int
    character: Id
    reveal: bool = False
    best_splits: bool = True
    foe_trait: TraitIndex = None

    def call(self, state: State) -> CallTest:
        scene = state.open_scene
        if scene is None or scene.id != self.scene or not 0 <= self.suggestion < len(scene.plan.tests):
            raise TooLate(_("The open scene has no such suggestion."))
        test = scene.plan.tests[self.suggestion]
        frank = Entrant(self.character, stat=test.stat, difficulty=test.difficulty)
        if not test.against:
            return CallTest(frank, what=test.what, buys_time=test.buys_time)
        against = Foes(state.cast).named(test.against, scene)
        if against is None:
            fault = _("This test is against “{name}”, who is not at the table.", name=test.against)
            raise Refusal(fault, "suggestion")
        foe = Entrant(
            against.id, None, test.stat, self.foe_trait, test.against_difficulty, reveal=self.reveal
        )
        actor, opponent = (foe, frank) if test.foe_acts else (frank, foe)
        # Prepared words may well name the foe, so they stay unsaid while the foe is hidden.
        what = "" if against.hidden and not self.reveal else test.what
        kind: Kind = "attack" if test.attack else "opposed"
        return CallTest(actor, kind, opponent, what, self.best_splits, test.buys_time)

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield from self.call(context.state).decide(context)


class MinionMade(CharacterJoined[Frank], tag="minion_made"):
    """The call introduces them, so this says nothing."""

    def evolve(self, state: State) -> State:
        return super().evolve(state).with_board(minions=(*state.board.minions, self.character.id))

    def log_line(self, sight: Sight) -> None:
        return None


class FoeRevealed(CharacterRevealed, tag="foe_revealed"):
    """A hidden character is revealed by the call for a test."""


class Rejoined(Event, tag="stepped_on"):
    character: str

    def evolve(self, state: State) -> State:
        return state.with_on_stage(self.character)


class TestCalled(TestChanged, tag="test_called"):
    """The call answers anything that its actor had proposed."""

    def evolve(self, state: State) -> State:
        proposals = state.board.proposals_but(self.roll.actor.character)
        return state.with_roll(self.roll).with_board(proposals=proposals)

    def log_line(self, sight: Sight) -> Line:
        return call_line(sight, self.roll)
