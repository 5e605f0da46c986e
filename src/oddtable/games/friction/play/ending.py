"""The end of an adventure, and the start of the next (E9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.ending import StoryEnded, StoryRenewed
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, joined, ngettext
from oddtable.core.refusal import Refusal
from oddtable.core.story import Progress
from oddtable.core.story_events import ScenesSkipped
from oddtable.games.friction.play.resolving import resolve
from oddtable.games.friction.play.weights import must_be_under_way
from oddtable.games.friction.rules import OUTCOME_NAMES, STARTING_RESOURCE
from oddtable.games.friction.state import Board, CommandContext, Sight, State, results
from oddtable.games.friction.views.log import successes


class EndAdventure(Command):
    """End the adventure with the reckoning. An open scene is resolved, and open quarrels are dropped."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_under_way(context.state)
        if attempt := context.state.board.attempt:
            yield from resolve(context, attempt)
        yield AdventureEnded()


class NextAdventure(Command):
    """Begin another adventure with the same characters, each back at 1 Resource."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.phase != "ended":
            raise Refusal(_("The next adventure begins after this one has ended."))
        untaken = tuple(one.id for one in context.state.unplayed_scenes if one.outcomes)
        if context.state.progress.ending and untaken:
            yield ScenesSkipped(untaken, before="")
        yield AdventureRenewed(STARTING_RESOURCE)


class AdventureEnded(StoryEnded, tag="adventure_ended"):
    def evolve(self, state: State) -> State:
        return state.with_board(phase="ended", no_but_owed=False, no_but="", just_taken=(), late=())

    def log_line(self, sight: Sight) -> Line:
        scenes = (
            _("{title}: {outcome}, {successes} against {weight}.", outcome=OUTCOME_NAMES[one.outcome]).filled(
                title=one.title, successes=one.successes, weight=one.weight
            )
            for one in results(sight.state)
        )
        players = (
            ngettext(
                "{name} rolled {rolled}, spent {spent} Resource, took {taken} and hindered {count} time.",
                "{name} rolled {rolled}, spent {spent} Resource, took {taken} and hindered {count} times.",
                one.hindered,
                name=sight.name(one.id, one.name),
            ).filled(rolled=successes(one.rolled), spent=one.spent, taken=one.taken)
            for one in sight.state.board.tallies
        )
        lines = [*scenes, *players, *(one.summary for one in sight.state.board.past_quarrels)]
        if (prize := sight.state.board.prize) and prize.holder:
            lines.append(
                _("{holder} walks away with {prize}.", holder=sight.name(prize.holder), prize=prize.name)
            )
        return Line(_("The adventure ends"), quote=joined(lines, "\n"), tone="heading")


class AdventureRenewed(StoryRenewed, tag="adventure_renewed"):
    resource: int

    def evolve(self, state: State) -> State:
        for character in state.player_characters:
            state = state.with_sheet(character.id, resource=self.resource)
        if state.progress.ending:
            state = replace(state, endings=(), prize="")
        return replace(state, board=Board(), progress=Progress())

    def log_line(self, sight: Sight) -> Line:
        quote = _("Everyone is back at {amount} Resource.", amount=self.resource)
        return Line(_("A new adventure"), quote=quote, tone="heading")
