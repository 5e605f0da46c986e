"""What waits for a yes or a no: a claim to a stone, a temptation, or a proposed roll."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar, get_args

from msgspec.structs import replace

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import Message, _
from oddtable.core.refusal import Forbidden
from oddtable.core.state import still_open
from oddtable.core.values import Id, by_id, find, put, without
from oddtable.games.freaks.state import Claim, CommandContext, Proposal, Request, Sight, State, Temptation
from oddtable.games.freaks.views import log

R = TypeVar("R", bound=Request)


class RequestCommand(Command):
    """The base of commands that answer a request. A player can answer only their own freak's."""

    by: ClassVar[Sender] = "anyone"

    request: Id

    def look_up(self, context: CommandContext, *kinds: type[R]) -> R:
        waiting = (one for one in context.state.board.requests if isinstance(one, kinds))
        request = still_open(waiting, self.request, _("That has already been answered."))
        context.controlled(request.character)
        return request


class DropRequest(RequestCommand):
    """Say no to a claim or a proposed roll, or withdraw a temptation. A player can withdraw their own."""

    def decide(self, context: CommandContext) -> Iterator[Event]:
        request: Request = self.look_up(context, *get_args(Request))
        if isinstance(request, Temptation) and not context.seat.is_gm:
            raise Forbidden(_("A temptation does not just go away. Give in, or resist."))
        by_judge = context.seat.is_gm and not context.party.no_gm
        yield (RequestDeclined if by_judge else RequestDropped)(request.id)


def answer_proposals(state: State, character_id: str) -> Iterator[Event]:
    return (RequestAnswered(one.id) for one in state.board.requests_of(Proposal, character_id))


def drop_requests(state: State) -> Iterator[Event]:
    """Drops each request whose foe, skill or quality is gone, or whose character is no longer a player's."""
    for request in state.board.requests:
        character = find(state.player_characters, request.character)
        if isinstance(request, Proposal):
            gone = request.against and not find(state.cast, request.against)
            stands = character and not gone and (not request.skill or character.sheet.skill(request.skill))
        else:
            stands = character and request.quality in character.sheet.qualities
        if not stands:
            yield RequestDropped(request.id)


class RequestMade(Event, tag="request_made"):
    request: Request

    def evolve(self, state: State) -> State:
        board, request = state.board, self.request
        if isinstance(request, Temptation):
            others = (one for one in board.last_temptations if one.character != request.character)
            board = replace(board, last_temptations=(*others, request))
            board = board.noting(temptations=(*board.so_far.temptations, request.wants))
        elif isinstance(request, Claim):
            board = board.noting(claims=(*board.so_far.claims, request.character))
        return replace(state, board=replace(board, requests=put(board.requests, request)))

    def log_line(self, sight: Sight) -> Line:
        text = log.asked(sight, self.request)
        return Line(text, self.request.wants) if isinstance(self.request, Temptation) else aside(text)


class RequestAnswered(Event, tag="request_answered"):
    """The events that follow it say how."""

    request: str

    def evolve(self, state: State) -> State:
        return state.with_board(requests=without(state.board.requests, self.request))


class RequestDropped(RequestAnswered, tag="request_dropped"):
    words: ClassVar[dict[type, Message]] = {
        Claim: _("{name}’s claim to a stone is dropped."),
        Temptation: _("{name}’s temptation passes."),
        Proposal: _("{name}’s proposal is dropped."),
    }

    def log_line(self, sight: Sight) -> Line:
        request = by_id(sight.state.board.requests, self.request)
        return aside(self.words[type(request)].filled(name=sight.name(request.character)))

    def concerns(self, state: State) -> str | None:
        return state.character(by_id(state.board.requests, self.request).character).seat


class RequestDeclined(RequestDropped, tag="request_declined"):
    words: ClassVar[dict[type, Message]] = RequestDropped.words | {
        Claim: _("The Judge gives {name} no stone this time."),
        Proposal: _("The Judge calls for no roll from {name}."),
    }
