"""Game sessions, each of which ends with every freak's story (F9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line
from oddtable.core.messages import _, joined
from oddtable.core.pending import RollCancelled
from oddtable.core.refusal import TooLate
from oddtable.games.freaks.play.requests import RequestDropped
from oddtable.games.freaks.state import CommandContext, SceneSoFar, Sight, State
from oddtable.games.freaks.views.stories import stories


class EndSession(Command):
    """End the game session: call off whatever is waiting, and tell each freak's story by their stones."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        if context.state.board.over:
            raise TooLate(_("This game session is already over."))
        yield from (RollCancelled(action.id) for action in context.state.board.pending)
        yield from end_session(context.state)


def end_session(state: State) -> Iterator[Event]:
    yield from (RequestDropped(request.id) for request in state.board.requests)
    if not state.board.over:
        yield SessionEnded()


class StartSession(Command):
    """Start the next game session, ending this one first. Giving its `number` guards against starting two."""

    number: int | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        now = context.state.board.session
        if self.number not in (None, now + 1):
            raise TooLate(_("This is game session {now}, so the next is {next}.", now=now, next=now + 1))
        yield from end_session(context.state)
        yield SessionStarted(now + 1)


class SessionEnded(Event, tag="session_ended"):
    def evolve(self, state: State) -> State:
        freaks = tuple([one.id for one in state.player_characters])
        return state.with_board(over=True, unrewarded=freaks)

    def log_line(self, sight: Sight) -> Line:
        told = joined((joined([one.verdict, *one.deeds]) for one in stories(sight.state)), "\n")
        return Line(_("Game session {number} ends", number=sight.state.board.session), told, tone="heading")


class SessionStarted(Event, tag="session_started"):
    number: int

    def evolve(self, state: State) -> State:
        for character in state.cast:
            state = state.with_character(character.id, sheet=character.sheet.with_every_asset(used=0))
        state = state.with_board(session=self.number, over=False, earned=(), under_way=False)
        return replace(state, ended=False)

    def log_line(self, sight: Sight) -> Line:
        news = _("Possessions have their charges again, and contacts will answer.")
        return Line(_("Game session {number}", number=self.number), news, tone="heading")


class SceneChanged(Event, tag="stage_cleared"):
    """Follows the opening of a scene. In format 1 it followed the end of one too."""

    def evolve(self, state: State) -> State:
        over = all(one.status == "played" for one in state.scenes)
        return state.with_board(over=over, under_way=True, so_far=SceneSoFar())
