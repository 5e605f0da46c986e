"""Making a Frank, before the slips and after the pot: stats, Health, a name and the group's background."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Throw
from oddtable.core.drafts import DraftEnded, MakingStep, character_made
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.values import Id, Name, Prose, by_id
from oddtable.games.frankengame.sheet import Frank, Stats
from oddtable.games.frankengame.state import CommandContext, Draft, Sight, State


class ChooseStats(MakingStep):
    """Begin a Frank by spending five points on stats. They can be chosen again until the pot opens."""

    stats: Stats

    def decide(self, context: CommandContext) -> Iterator[Event]:
        context.must_have_no_character()
        draft = context.state.board.draft(context.seat.id)
        if draft and draft.at_the_pot:
            raise TooLate(_("Stats are fixed once the pot opens. The GM can correct the finished sheet."))
        if fault := next(self.stats.departures(context.state.rules), None):
            raise fault
        yield StatsChosen(context.seat.id, self.stats)


class RollHealth(Rolling):
    """Roll the Health die, once, after the draw."""

    by: ClassVar[Sender] = "player"

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.health_die:
            raise TooLate(_("Health is rolled only once."))
        if not context.state.board.has_drawn(draft):
            raise Refusal(_("Health is rolled after the draw, since Physical traits add to it."))
        (die,) = context.dice.roll(1)
        yield HealthRolled(draft.id, die, draft.sheet.base_health + die)


class NameFrank(MakingStep):
    """Name and describe your Frank, which brings them to life."""

    name: Name
    description: Prose = ""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        draft = own_draft(context)
        if draft.health_die is None:
            raise Refusal(_("A name comes last: draw your traits and roll Health first."))
        health = draft.sheet.base_health + draft.health_die
        frank = Frank(self.name, self.description, draft.stats, draft.sheet.traits, health, health)
        yield character_made(context, frank)


class ScrapDraft(Command):
    """Throw away the Frank that a seat is making, so that nobody waits for it. They can start again."""

    seat: Id

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.draft(self.seat) is None:
            raise TooLate(_("That seat is not making a Frank."))
        yield DraftScrapped(self.seat)


class WriteBackground(Command):
    """Write the one background that ties the Franks together."""

    by: ClassVar[Sender] = "anyone"

    text: Prose

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if self.text != context.state.board.background:
            yield BackgroundWritten(context.seat.id, self.text)


def own_draft(context: CommandContext) -> Draft:
    context.must_have_no_character()
    draft = context.state.board.draft(context.seat.id)
    if draft is None:
        raise Refusal(_("Choose your stats first."))
    return draft


class DraftEvent(Event):
    """A change to the Frank that `seat` is making."""

    seat: str

    def changed(self, draft: Draft) -> Draft:
        raise NotImplementedError

    def evolve(self, state: State) -> State:
        return state.with_draft(self.changed(by_id(state.board.drafts, self.seat)))


class StatsChosen(Event, tag="stats_chosen"):
    seat: str
    stats: Stats

    def evolve(self, state: State) -> State:
        draft = state.board.draft(self.seat) or Draft(self.seat, self.stats)
        scrapped = tuple(seat for seat in state.board.scrapped if seat != self.seat)
        return state.with_draft(replace(draft, stats=self.stats)).with_board(scrapped=scrapped)

    def log_line(self, sight: Sight) -> Line:
        player = sight.party.name(self.seat)
        return aside(_("{player} lays out a body: {stats}.", player=player, stats=str(self.stats)))


class HealthRolled(DraftEvent, tag="health_rolled"):
    die: int
    health: int

    def changed(self, draft: Draft) -> Draft:
        return replace(draft, health_die=self.die)

    def log_line(self, sight: Sight) -> Line:
        player = sight.party.name(self.seat)
        physical = by_id(sight.state.board.drafts, self.seat).stats.physical
        text = _("Lightning strikes {player}’s Frank: Health {health}.", player=player, health=self.health)
        working = _("Physical {physical} + Physical traits {traits} + die {die} = {health}.").filled(
            physical=physical, traits=self.health - self.die - physical, die=self.die, health=self.health
        )
        return Line(text, dice=(Throw(_("Health die"), (self.die,)),), working=working, tone="good")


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
        player = sight.party.name(self.seat)
        return Line(_("{player} writes what ties the Franks together.", player=player), quote=self.text)
