"""Making a Frank, before the slips and after the pot: stats, Health, a name and the group's background."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Throw
from oddtable.core.drafts import DraftEnded
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, Prose, find, put
from oddtable.games.frankengame.sheet import Frank, Stats, bulk
from oddtable.games.frankengame.state import Character, CommandContext, Draft, Sight, State


class ChooseStats(Command):
    """Begin a Frank by spending five points on stats. They can be chosen again until the pot opens."""

    by: ClassVar[Sender] = "player"

    stats: Stats

    def decide(self, context: CommandContext) -> Iterator[Event]:
        _must_have_no_frank(context)
        draft = find(context.state.board.drafts, context.seat.id)
        if draft and draft.at_the_pot:
            raise TooLate("Stats are fixed once the pot opens. The GM can correct the finished sheet.")
        if fault := next(self.stats.departures(context.state.rules), None):
            raise fault
        yield StatsChosen(context.seat.id, self.stats)


class RollHealth(Rolling):
    """Roll the Health die, once, after the draw."""

    by: ClassVar[Sender] = "player"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.health_die:
            raise TooLate("Health is rolled only once.")
        if not has_drawn(context.state, draft):
            raise Refusal("Health is rolled after the draw, since Physical traits add to it.")
        (die,) = context.dice.roll(1)
        yield HealthRolled(draft.id, die, bulk(draft.stats, draft.traits) + die)


class NameFrank(Command):
    """Name and describe your Frank, which brings them to life."""

    by: ClassVar[Sender] = "player"

    name: Name
    description: Prose = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.health_die is None:
            raise Refusal("A name comes last: draw your traits and roll Health first.")
        health = bulk(draft.stats, draft.traits) + draft.health_die
        frank = Frank(self.name, self.description, draft.stats, draft.traits, health, health)
        yield CharacterJoined(Character(context.new_id(), frank, draft.id))


class ScrapDraft(Command):
    """Throw away the Frank that a seat is making, so that nobody waits for it. They can start again."""

    seat: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if find(context.state.board.drafts, self.seat) is None:
            raise TooLate("That seat is not making a Frank.")
        yield DraftScrapped(self.seat)


class WriteBackground(Command):
    """Write the one background that ties the Franks together."""

    by: ClassVar[Sender] = "anyone"

    text: Prose

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if self.text != context.state.board.background:
            yield BackgroundWritten(context.seat.id, self.text)


def _must_have_no_frank(context: CommandContext) -> None:
    if frank := context.state.character_of(context.seat.id):
        raise TooLate(f"You already play {frank.name}.")


def own_draft(context: CommandContext) -> Draft:
    _must_have_no_frank(context)
    draft = find(context.state.board.drafts, context.seat.id)
    if draft is None:
        raise Refusal("Choose your stats first.")
    return draft


def draft_of(state: State, seat_id: str) -> Draft:
    draft = find(state.board.drafts, seat_id)
    assert draft
    return draft


def with_draft(state: State, seat_id: str, **changes: Any) -> State:
    return state.with_board(drafts=put(state.board.drafts, replace(draft_of(state, seat_id), **changes)))


def has_drawn(state: State, draft: Draft) -> bool:
    """The draw that this Frank was part of is over."""
    pot = state.board.pot
    return draft.at_the_pot and not (pot and draft.id in pot.drawers)


class StatsChosen(Event, tag="stats_chosen"):
    seat: str
    stats: Stats

    def evolve(self, state: State) -> State:
        draft = find(state.board.drafts, self.seat) or Draft(self.seat, self.stats)
        return state.with_board(
            drafts=put(state.board.drafts, replace(draft, stats=self.stats)),
            scrapped=tuple(seat for seat in state.board.scrapped if seat != self.seat),
        )

    def log_line(self, sight: Sight) -> Line:
        return aside(f"{sight.party.name(self.seat)} lays out a body: {self.stats}.")


class HealthRolled(Event, tag="health_rolled"):
    seat: str
    die: int
    health: int

    def evolve(self, state: State) -> State:
        return with_draft(state, self.seat, health_die=self.die)

    def log_line(self, sight: Sight) -> Line:
        physical = draft_of(sight.state, self.seat).stats.physical
        traits = self.health - self.die - physical
        return Line(
            f"Lightning strikes {sight.party.name(self.seat)}’s Frank: Health {self.health}.",
            dice=(Throw("Health die", (self.die,)),),
            working=f"Physical {physical} + Physical traits {traits} + die {self.die} = {self.health}.",
            tone="good",
        )


class DraftScrapped(DraftEnded, tag="draft_scrapped"):
    def evolve(self, state: State) -> State:
        return super().evolve(state).with_board(scrapped=(*state.board.scrapped, self.seat))

    def log_line(self, sight: Sight) -> Line:
        player = sight.party.name(self.seat)
        return Line(_("The GM scraps {player}’s unfinished Frank. {player} can start again.", player=player))


class BackgroundWritten(Event, tag="background_written"):
    seat: str
    text: str

    def evolve(self, state: State) -> State:
        return state.with_board(background=self.text)

    def log_line(self, sight: Sight) -> Line:
        return Line(f"{sight.party.name(self.seat)} writes what ties the Franks together.", quote=self.text)
