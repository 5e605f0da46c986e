"""Costing the group a success, to gain a Resource (E5)."""

from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.shipped import restore_shipped
from oddtable.core.values import Id, Prose, find
from oddtable.games.friction.play.acting import Spoken, attempt_at, narrated
from oddtable.games.friction.play.prize import snatch_prize
from oddtable.games.friction.play.resource import why_no_room
from oddtable.games.friction.rules import HINDER_PAYS, outcome_of, why_not_hinder
from oddtable.games.friction.state import (
    Attempt,
    Board,
    Character,
    CommandContext,
    SealedHinder,
    Sight,
    State,
    recounted,
    tally_of,
    with_attempt,
    with_deed,
    with_resource,
)
from oddtable.games.friction.views.log import count_change


class Hinder(Command):
    """Say how you cost the group a success. You gain 1 Resource, and the prize if nobody holds it."""

    by: ClassVar[Sender] = "player"

    scene: Id
    how: Prose = ""
    spoken: Spoken = False

    def decide(self, context: CommandContext) -> Iterator[Event]:
        attempt, character = attempt_at(context.state, self.scene), context.own_character
        board = context.state.board
        if reason := why_cannot_hinder(board, character):
            raise Refusal(reason)
        how = narrated(restore_shipped(self.how, board.ideas), self.spoken, attempt.rules, "how")
        if is_sealed(attempt):
            yield HinderSealed(character.id, how, hurts=True)
        else:
            yield Hindered(character.id, how, HINDER_PAYS)
            yield from snatch_prize(context.state, character.id)


def is_sealed(attempt: Attempt) -> bool:
    """To refuse a harmless hinder would betray a secret Weight, so it is judged when the scene ends."""
    return attempt.rules.hinder_must_hurt and attempt.rules.secret_weight


def why_cannot_hinder(board: Board, character: Character) -> str | None:
    attempt = board.open_attempt
    weight = None if board.hides_weight else board.weights[attempt.id]
    times = tally_of(attempt.tallies, character).hindered
    reason = why_not_hinder(attempt.successes, weight, times, attempt.rules)
    return reason or why_no_room(character, HINDER_PAYS)


def harmless_hinders(attempt: Attempt, weight: int) -> int:
    """How many of the sealed hinders can be taken back from the final count with no change of outcome."""
    outcome = outcome_of(attempt.successes, weight)
    counts = (attempt.successes + back for back in range(1, len(attempt.sealed) + 1))
    return sum(outcome_of(count, weight) == outcome for count in counts)


def unseal(context: CommandContext, attempt: Attempt, harmless: int) -> Iterator[Event]:
    """Judges the sealed hinders: the last `harmless` of them are taken back, and the rest are paid."""
    for at, hinder in enumerate(attempt.sealed):
        hurts, character = at < len(attempt.sealed) - harmless, find(context.state.cast, hinder.character)
        paid = hurts and character is not None and not why_no_room(character, HINDER_PAYS)
        yield HinderJudged(SealedHinder(hinder.character, hurts), HINDER_PAYS if paid else 0)
        if hurts:
            yield from snatch_prize(context.state, hinder.character)


class Hindered(Event, tag="hindered"):
    character: str
    how: str
    paid: int

    def evolve(self, state: State) -> State:
        return with_deed(with_resource(state, self.character, self.paid), self.character, hindered=1)

    def log_line(self, sight: Sight) -> Line:
        text = _("{name} hinders, and pockets {paid} Resource ({change}).", change=count_change(sight, -1))
        return Line(text.filled(name=sight.name(self.character), paid=self.paid), quote=self.how, tone="bad")


class HinderSealed(Event, tag="hinder_sealed"):
    character: str
    how: str
    hurts: bool

    def evolve(self, state: State) -> State:
        sealed = (*state.board.open_attempt.sealed, SealedHinder(self.character, self.hurts))
        return with_deed(with_attempt(state, sealed=sealed), self.character, hindered=1)

    def log_line(self, sight: Sight) -> Line:
        name, change = sight.name(self.character), count_change(sight, -1)
        text = _("{name} tries to hinder ({change}).", name=name, change=change)
        rule = _("It counts, and pays, only if it made the outcome worse. You will learn that at the end.")
        return Line(text, quote=self.how, working=rule, tone="bad")


class HinderJudged(Event, tag="hinder_judged"):
    """The verdict on the earliest hinder that is still sealed."""

    hinder: SealedHinder
    paid: int

    def evolve(self, state: State) -> State:
        board, character = state.board, self.hinder.character
        state = with_attempt(state, sealed=board.open_attempt.sealed[1:])
        if self.hinder.hurts:
            return with_resource(state, character, self.paid) if self.paid else state
        state = with_attempt(state, tallies=recounted(board.open_attempt.tallies, character, hindered=-1))
        return state.with_board(tallies=recounted(board.tallies, character, hindered=-1))

    def log_line(self, sight: Sight) -> Line:
        name = sight.name(self.hinder.character, _("Someone"))
        if self.hinder.hurts:
            text = _("{name}’s hindering did hurt, and earns {paid} Resource.", name=name, paid=self.paid)
            return Line(text, tone="bad")
        text = _("{name}’s hindering did no harm, and is taken back ({change}).", name=name)
        return Line(text.filled(change=count_change(sight, 1)))
