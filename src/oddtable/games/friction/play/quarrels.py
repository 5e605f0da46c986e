"""Two players roll against each other. It counts toward no scene (E8)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.values import Id, Prose, Value, find, without
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play.acting import Spoken, narrated
from oddtable.games.friction.rules import HITS_ON, QuarrelOutcome, quarrel_outcome, successes_in
from oddtable.games.friction.sheet import Approach
from oddtable.games.friction.state import (
    Character,
    CommandContext,
    Quarrel,
    Side,
    Sight,
    State,
    counted,
    group,
    with_resource,
)

Stake = Annotated[int, Meta(ge=0, description="Resource for one success each, unseen until the dice fall.")]


class PickQuarrel(Command):
    """Challenge another player's character. The dice fall when they answer."""

    by: ClassVar[Sender] = "player"

    rival: Id
    approach: Approach
    what: Prose = ""
    spoken: Spoken = False
    stake: Stake = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        state, character = context.state, context.own_character
        rival = find(group(state, context.party), self.rival)
        if rival is None or rival is character:
            raise Refusal("A quarrel is with another player's character.", "rival")
        if state.board.quarrel_of(character.id):
            raise TooLate("You have a quarrel to settle first.")
        if reason := why_busy(state, rival):
            raise Refusal(reason, "rival")
        yield QuarrelPicked(
            Quarrel(context.new_id(), state.rules, _side(self, character, state.rules), rival.id)
        )


class AnswerQuarrel(Rolling):
    """Answer a challenge, and roll both sides' dice. Typed faces have the challenger's first."""

    by: ClassVar[Sender] = "player"

    quarrel: Id
    approach: Approach
    what: Prose = ""
    spoken: Spoken = False
    stake: Stake = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        quarrel = _quarrel(context, self.quarrel)
        answer = _side(self, context.controlled(quarrel.rival), quarrel.rules)
        first, second = _blow(context, quarrel.challenger), _blow(context, answer)
        yield QuarrelSettled(quarrel.id, first, second, quarrel_outcome(first.successes, second.successes))


class DropQuarrel(Command):
    """Let a quarrel go, unrolled. Either side or the GM may, and no stake is lost."""

    by: ClassVar[Sender] = "anyone"

    quarrel: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        quarrel = _quarrel(context, self.quarrel)
        quitter = None if context.seat.is_gm else context.own_character.id
        if quitter not in (None, quarrel.challenger.character, quarrel.rival):
            raise Forbidden("That is not your quarrel.")
        yield QuarrelDropped(quarrel.id, quitter)


class Blow(Value):
    """One side's roll. `successes` includes the stake."""

    side: Side
    faces: Faces
    successes: int


def why_busy(state: State, rival: Character) -> str | None:
    if state.board.quarrel_of(rival.id):
        return f"{rival.name} is in another quarrel. Try again when it is settled."
    return None


def _quarrel(context: CommandContext, quarrel_id: str) -> Quarrel:
    quarrel = find(context.state.board.quarrels, quarrel_id)
    if quarrel is None:
        raise TooLate("That quarrel is over.")
    return quarrel


def _side(choice: PickQuarrel | AnswerQuarrel, character: Character, rules: Rules) -> Side:
    if choice.stake and not rules.quarrel_resource:
        raise Refusal("By a house rule, nothing is staked on a quarrel at this table.", "stake")
    if choice.stake > character.sheet.resource:
        raise Refusal(f"You can stake only the Resource that you have: {character.sheet.resource}.", "stake")
    return Side(character.id, choice.approach, narrated(choice.what, choice.spoken, rules), choice.stake)


def _blow(context: CommandContext, side: Side) -> Blow:
    sheet = context.state.character(side.character).sheet
    stake = min(side.stake, sheet.resource)  # The GM may have corrected the sheet since it was staked.
    faces = context.dice.roll(sheet.skill(side.approach).score)
    return Blow(replace(side, stake=stake), faces, successes_in(faces) + stake)


class QuarrelPicked(Event, tag="quarrel_picked"):
    quarrel: Quarrel

    def evolve(self, state: State) -> State:
        return state.with_board(quarrels=(*state.board.quarrels, self.quarrel))

    def log_line(self, sight: Sight) -> Line:
        side = self.quarrel.challenger
        challenger, rival = sight.state.character(side.character), sight.name(self.quarrel.rival)
        return Line(
            f"{challenger.name} picks a quarrel with {rival}, using {challenger.sheet.label(side.approach)}.",
            quote=side.what,
            working=f"Secret stake: {side.stake}."
            if side.stake and sight.secrets(challenger.seat or "")
            else "",
        )


class QuarrelSettled(Event, tag="quarrel_settled"):
    """The `outcome` is the challenger's."""

    reveals: ClassVar[bool] = True

    quarrel: str
    challenger: Blow
    rival: Blow
    outcome: QuarrelOutcome

    def evolve(self, state: State) -> State:
        for side in (self.challenger.side, self.rival.side):
            state = with_resource(state, side.character, -side.stake)
            if state.board.phase == "under_way":
                tallies = counted(state.board.tallies, state.character(side.character), staked=side.stake)
                state = state.with_board(tallies=tallies)
        return state.with_board(quarrels=without(state.board.quarrels, self.quarrel))

    def log_line(self, sight: Sight) -> Line:
        blows = (self.challenger, self.rival)
        first, second = names = [sight.name(blow.side.character) for blow in blows]
        low, high = sorted(blow.successes for blow in blows)
        verdict = {
            "win": f"{first} wins the quarrel with {second}, {high} to {low}.",
            "lose": f"{second} wins the quarrel with {first}, {high} to {low}.",
            "draw": f"{first} and {second} quarrel to a draw, {high} all.",
        }[self.outcome]
        named = list(zip(names, blows, strict=True))
        stakes = (f" {name} staked {blow.side.stake} Resource." for name, blow in named if blow.side.stake)
        return Line(
            verdict + "".join(stakes),
            quote=self.rival.side.what,
            dice=(
                Throw(first, self.challenger.faces, HITS_ON),
                Throw(second, self.rival.faces, HITS_ON, "second"),
            ),
            working="\n".join(
                f"{name}: {blow.successes - blow.side.stake} rolled + {blow.side.stake} staked"
                for name, blow in named
            ),
        )


class QuarrelDropped(Event, tag="quarrel_dropped"):
    quarrel: str
    quitter: str | None = None

    def evolve(self, state: State) -> State:
        return state.with_board(quarrels=without(state.board.quarrels, self.quarrel))

    def log_line(self, sight: Sight) -> Line:
        quarrel = find(sight.state.board.quarrels, self.quarrel)
        assert quarrel
        challenger, rival = sight.name(quarrel.challenger.character), sight.name(quarrel.rival)
        if self.quitter is None:
            return Line(f"The quarrel between {challenger} and {rival} blows over.")
        if self.quitter == quarrel.rival:
            return Line(f"{rival} backs down from the quarrel with {challenger}.")
        return Line(f"{challenger} lets the quarrel with {rival} go.")

    def concerns(self, state: State) -> str | None:
        quarrel = find(state.board.quarrels, self.quarrel)
        assert quarrel
        told = quarrel.rival if self.quitter == quarrel.challenger.character else quarrel.challenger.character
        return state.character(told).seat
