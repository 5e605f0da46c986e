"""Two players roll against each other. It counts toward no scene (E8), but it can win the prize (E11)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Faces, Throw
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, joined
from oddtable.core.pending import RollCancelled, RollPending
from oddtable.core.refusal import Forbidden, Refusal, TooLate
from oddtable.core.values import Id, OptionalPhrase, Prose, Value, by_id, find
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play.acting import Spoken, narrated
from oddtable.games.friction.play.prize import TryUsed, pass_prize, why_not_for_prize
from oddtable.games.friction.rules import HITS_ON, QuarrelOutcome, quarrel_outcome, successes_in
from oddtable.games.friction.sheet import Approach, Hero
from oddtable.games.friction.state import (
    Character,
    CommandContext,
    PastQuarrel,
    Quarrel,
    Side,
    Sight,
    State,
    counted,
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
    over: Annotated[OptionalPhrase, Meta(description="What the winner gets, if it is not the prize.")] = ""
    for_prize: Annotated[bool, Meta(description="The winner gets the adventure's prize.")] = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        board, rules, character = context.state.board, context.state.rules, context.own_character
        rival = find(context.party_characters, self.rival)
        if rival is None or rival is character:
            raise Refusal(_("A quarrel is with another player's character."), "rival")
        if board.roll_of(character.id):
            raise TooLate(_("You have a quarrel to settle first."))
        board.must_be_free(rival, "rival")
        if self.for_prize and (reason := why_not_for_prize(board, character.id, rival.id)):
            raise Refusal(reason, "for_prize")
        over = board.known_prize.name if self.for_prize else self.over.strip()
        side = _side(self, character, rules)
        yield QuarrelPicked(Quarrel(context.new_id(), rules, side, rival.id, over, self.for_prize))


class AnswerQuarrel(Rolling):
    """Answer a challenge, and roll both sides' dice. Typed faces have the challenger's first."""

    by: ClassVar[Sender] = "player"

    quarrel: Id
    approach: Approach
    what: Prose = ""
    spoken: Spoken = False
    stake: Stake = 0

    def decide(self, context: CommandContext) -> Iterator[Event]:
        quarrel = context.state.board.roll(self.quarrel)
        answer = _side(self, context.controlled(quarrel.rival), quarrel.rules)
        first, second = _roll(context, quarrel.challenger), _roll(context, answer)
        outcome = quarrel_outcome(first.successes, second.successes)
        yield QuarrelSettled(quarrel.id, first, second, outcome)
        if outcome != "draw":
            winner = first if outcome == "win" else second
            yield from _award(context.state, quarrel, winner.side.character)


class DropQuarrel(Command):
    """Let a quarrel go, unrolled. Either side or the GM may. A rival who backs down gives up the prize."""

    by: ClassVar[Sender] = "anyone"

    quarrel: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        quarrel = context.state.board.roll(self.quarrel)
        quitter = None if context.seat.is_gm else context.own_character.id
        if quitter not in (None, *quarrel.characters):
            raise Forbidden(_("That is not your quarrel."))
        yield QuarrelDropped(quarrel.id, quitter)
        if quitter == quarrel.rival:
            yield from _award(context.state, quarrel, quarrel.challenger.character)
        elif quitter is None and quarrel.for_prize and _is_stand_in(context, quarrel.challenger.character):
            yield TryUsed(quarrel.challenger.character)  # Or it would pick the same quarrel again at once.


class SideRoll(Value):
    """One side's roll. `successes` includes the stake."""

    side: Side
    faces: Faces
    successes: int


def most_stake(sheet: Hero, rules: Rules) -> int:
    return sheet.resource if rules.quarrel_resource else 0


def must_afford(stake: int, sheet: Hero, rules: Rules) -> None:
    if stake and not rules.quarrel_resource:
        raise Refusal(_("By a house rule, nothing is staked on a quarrel at this table."), "stake")
    if stake > (most := sheet.resource):
        raise Refusal(_("You can stake only the Resource that you have: {most}.", most=most), "stake")


def _is_stand_in(context: CommandContext, character_id: str) -> bool:
    seat = find(context.party.players, context.state.character(character_id).seat)
    return seat is not None and seat.stand_in


def _side(choice: PickQuarrel | AnswerQuarrel, character: Character, rules: Rules) -> Side:
    must_afford(choice.stake, character.sheet, rules)
    return Side(character.id, choice.approach, narrated(choice.what, choice.spoken, rules), choice.stake)


def _roll(context: CommandContext, side: Side) -> SideRoll:
    sheet = context.state.character(side.character).sheet
    stake = min(side.stake, sheet.resource)  # The GM may have corrected the sheet since it was staked.
    faces = context.dice.roll(sheet.skill(side.approach).score)
    return SideRoll(replace(side, stake=stake), faces, successes_in(faces) + stake)


def _award(state: State, quarrel: Quarrel, winner: str) -> Iterator[Event]:
    """The prize is not theirs to win if someone else has taken it since the challenge."""
    prize = state.board.prize
    if quarrel.for_prize and prize and prize.holder in (None, *quarrel.characters):
        yield from pass_prize(state, winner)


def _recorded(state: State, quarrel: Quarrel, outcome: QuarrelOutcome) -> State:
    """Notes a decided quarrel for the reckoning, and uses up the challenger's try for the prize."""
    board = state.board
    if quarrel.for_prize:
        state = TryUsed(quarrel.challenger.character).evolve(state)
    first, second = (state.character(one).name for one in quarrel.characters)
    names = (second, first) if outcome == "lose" else (first, second)
    past = PastQuarrel(names, quarrel.over, draw=outcome == "draw")
    return state.with_board(past_quarrels=(*board.past_quarrels, past))


class QuarrelPicked(RollPending[Quarrel], tag="quarrel_picked", rename={"roll": "quarrel"}):
    roll: Quarrel

    def log_line(self, sight: Sight) -> Line:
        side = self.roll.challenger
        challenger, rival = map(sight.known, self.roll.characters)
        text = _("{name} picks a quarrel with {rival}, using {skill}.")
        if self.roll.over:
            text = _("{name} picks a quarrel with {rival} over {stake}, using {skill}.", stake=self.roll.over)
        text = text.filled(
            name=challenger.name, rival=rival.name, skill=challenger.sheet.label(side.approach)
        )
        knows_stake = side.stake and sight.secrets(challenger.seat or "")
        stake = _("Secret stake: {stake}.", stake=side.stake) if knows_stake else ""
        return Line(text, quote=side.what, working=stake)


class QuarrelSettled(Event, tag="quarrel_settled"):
    """The `outcome` is the challenger's."""

    reveals: ClassVar[bool] = True

    quarrel: str
    challenger: SideRoll
    rival: SideRoll
    outcome: QuarrelOutcome

    def evolve(self, state: State) -> State:
        for side in (self.challenger.side, self.rival.side):
            state = with_resource(state, side.character, -side.stake)
            if state.board.phase == "under_way":
                tallies = counted(state.board.tallies, state.character(side.character), staked=side.stake)
                state = state.with_board(tallies=tallies)
        quarrel = by_id(state.board.pending, self.quarrel)
        return _recorded(state, quarrel, self.outcome).without_roll(self.quarrel)

    def log_line(self, sight: Sight) -> Line:
        rolls = (self.challenger, self.rival)
        first, second = names = [sight.name(roll.side.character) for roll in rolls]
        low, high = sorted(roll.successes for roll in rolls)
        winner, loser = (second, first) if self.outcome == "lose" else names
        verdict = (
            _("{first} and {second} quarrel to a draw, {high} all.", first=first, second=second, high=high)
            if self.outcome == "draw"
            else _(
                "{winner} wins the quarrel with {loser}, {high} to {low}.",
                winner=winner,
                loser=loser,
                high=high,
                low=low,
            )
        )
        stakes = (
            _("{name} staked {stake} Resource.", name=name, stake=roll.side.stake)
            for name, roll in zip(names, rolls, strict=True)
            if roll.side.stake
        )
        dice = Throw(first, rolls[0].faces, HITS_ON), Throw(second, rolls[1].faces, HITS_ON, "second")
        return Line(joined([verdict, *stakes]), quote=self.rival.side.what, dice=dice)


class QuarrelDropped(RollCancelled, tag="quarrel_dropped", rename={"roll": "quarrel"}):
    roll: str
    quitter: str | None = None

    def evolve(self, state: State) -> State:
        quarrel = find(state.board.pending, self.roll)
        if quarrel and self.quitter == quarrel.rival:
            state = _recorded(state, quarrel, "win")
        return super().evolve(state)

    def log_line(self, sight: Sight) -> Line:
        quarrel = sight.state.board.roll(self.roll)
        name, rival = map(sight.name, quarrel.characters)
        if self.quitter is None:
            return Line(quarrel.called_off(sight))
        if self.quitter == quarrel.rival:
            return Line(_("{rival} backs down from the quarrel with {name}.", name=name, rival=rival))
        return Line(_("{name} lets the quarrel with {rival} go.", name=name, rival=rival))

    def concerns(self, state: State) -> str | None:
        challenger, rival = state.board.roll(self.roll).characters
        return state.character(rival if self.quitter == challenger else challenger).seat
