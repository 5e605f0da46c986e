"""The one way in: a command becomes a move, and a move changes the table."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from oddtable.core.commands import Command, Rolling, Sender
from oddtable.core.dice import Dice, TypedDice
from oddtable.core.events import Event, Line
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.names import refuse_taken
from oddtable.core.refusal import Forbidden, Refusal
from oddtable.core.seats import NO_SUCH_PLAYER, Party, Seat
from oddtable.core.state import AnyState
from oddtable.core.values import Value, find
from oddtable.core.visibility import AnySight, Sight
from oddtable.table.goals import with_goal
from oddtable.table.reactions import with_reactions
from oddtable.table.seat_events import title_that_follows
from oddtable.table.table import (
    AnyTable,
    LineVersions,
    Play,
    Step,
    TableContext,
    TableEvent,
    World,
    only_the_gm,
)
from oddtable.table.undo import Rewind, Undo

Events = TypeVar("Events")
SentBy = Literal["person", "stand_in", "table"]
NO_HEADLINE = LineVersions(Line(_("The last step.")))


class Move(Value, Generic[Events]):
    """All that one command did. It is stored whole, and is one entry of the log.

    An undo `undoes` the step with that number, so play is again as it was before that step.
    A redo `redoes` the step that was undone last, so play is again as it was after it.
    It `concerns` the seats that it happened to, other than its sender's.
    It is `sent_by` the "table" when that plays the GM.
    """

    number: int
    at: int
    type: str
    events: Events
    told: tuple[LineVersions, ...] = ()
    step: bool = False
    typed: bool = False
    by_gm: bool = False
    undoes: int | None = None
    redoes: int | None = None
    concerns: tuple[str, ...] = ()
    sent_by: SentBy = "person"

    @property
    def has_secret(self) -> bool:
        return any(versions.audience for versions in self.told)


AnyMove = Move[tuple[Event, ...]]


def decide(
    game: AnyGame, table: AnyTable, sender: Seat, command: Command, world: World, *, automatic: bool = False
) -> tuple[AnyMove, AnyTable]:
    """The move that `command` makes and the table after it, or a Refusal."""
    seat = acting_seat(table, sender, command.acting_for)
    check_sender(game, seat, command.by)
    if command.step and table.safety.paused and not command.while_paused(table.play.state):
        raise Refusal(_("The table is paused. Play goes on when it is resumed."))
    context = TableContext(game, table, seat, _dice(table, command, world), world)
    events, told, concerns = [], [], set()
    for event in events_of(context, command):
        events.append(event)
        if versions := _line_versions(event.log_line, context.table):
            told.append(versions)
            # Anyone who reads the entry can see whom it concerns, so a secret line adds nobody.
            if versions.public and (concerned := event.concerns(context.state)):
                concerns.add(concerned)
    context.dice.finish()
    if command.step and context.state.cast is not table.play.state.cast:
        _check_new_names(table.play.state, context.state, context.party)
    undoes = redoes = None
    if isinstance(command, Rewind):
        step, play = command.rewind(table, world)
        told += filter(None, [_line_versions(partial(command.line, step), table)])
        undoes, redoes = (step.number, None) if isinstance(command, Undo) else (None, step.number)
        context.table = replace(table, play=play)
    if retitled := title_that_follows(table, context.table):
        events.append(retitled)
        context.table = retitled.change(context.table)
    move = Move(
        number=table.version + 1,
        at=world.now(),
        type=str(command.__struct_config__.tag),
        events=tuple(events),
        told=tuple(told),
        step=command.step and bool(events),
        typed=context.dice is not world.dice,
        by_gm=seat is not sender and not seat.held and not command.anonymous,
        undoes=undoes,
        redoes=redoes,
        concerns=tuple(sorted(concerns - {sender.id})),
        sent_by=("table" if sender.is_gm else "stand_in") if automatic else "person",
    )
    return move, _finish(context.table, move)


def events_of(context: TableContext, command: Command) -> Iterator[Event]:
    """All that a command brings about. The context moves on after each event has been yielded."""
    events = with_reactions(context, command.decide(context))
    for event in with_goal(context, events) if command.step else events:
        yield event
        context.table = _evolve(context.table, event)
        context.state, context.party = context.table.play.state, context.table.party


def replay(
    table: AnyTable, moves: Iterable[AnyMove], undone: Container[int]
) -> Iterator[tuple[AnyMove, AnyTable]]:
    """Each move, and the table after it. `undone` has the numbers of the steps that a later move undoes."""
    before: dict[int, Play[AnyState]] = {}
    after: dict[int, Play[AnyState]] = {}
    for move in moves:
        if move.number != table.version + 1:
            raise ValueError(f"Move {table.version + 1} is missing.")
        if move.number in undone:
            before[move.number] = table.play
        if move.undoes:
            after[move.undoes] = table.play
            table = replace(table, play=before[move.undoes])
        elif move.redoes:
            table = replace(table, play=after.pop(move.redoes))
        for event in move.events:
            table = _evolve(table, event)
        table = _finish(table, move)
        yield move, table


def acting_seat(table: AnyTable, sender: Seat, acting_for: str | None) -> Seat:
    """The sender's own seat, or the player's seat that a GM has stepped into."""
    if acting_for is None or acting_for == sender.id:
        return sender
    if not sender.is_gm:
        raise Forbidden(_("Only whoever runs the game can act for someone else."))
    seat = find(table.party.present, acting_for)
    if seat is None or seat.role != "player":
        raise Refusal(NO_SUCH_PLAYER, "acting_for")
    return seat


def check_sender(game: AnyGame, seat: Seat, by: Sender) -> None:
    if seat.role == "screen":
        raise Forbidden(_("A screen only shows the table."))
    if (by == "gm" and not seat.is_gm) or (by == "organiser" and not seat.organises):
        raise only_the_gm(game)
    if by == "player" and seat.is_gm:
        raise Forbidden(_("That is for a player to do. You can act for one of them."))


def _dice(table: AnyTable, command: Command, world: World) -> Dice:
    if not isinstance(command, Rolling) or command.faces is None:
        return world.dice
    if not table.play.state.rules.physical_dice:
        raise Refusal(
            _("The table rolls the dice here. The house rule “Physical dice” allows real ones."), "faces"
        )
    return TypedDice(command.faces)


def _check_new_names(before: AnyState, after: AnyState, party: Party) -> None:
    names = {one.id: one.name for one in before.cast if one.seat}
    for one in after.cast:
        if one.seat and one.name != names.get(one.id):
            refuse_taken(after, party, one.name, one.seat)


def _line_versions(log_line: Callable[[AnySight], Line | None], table: AnyTable) -> LineVersions | None:
    anyone = Sight(table.play.state, table.party)
    public = log_line(anyone)
    private = log_line(Sight(table.play.state, table.party, anyone.withheld)) if anyone.withheld else public
    if private == public:
        return LineVersions(public) if public else None
    return LineVersions(public, private, anyone.withheld)


def _evolve(table: AnyTable, event: Event) -> AnyTable:
    if isinstance(event, TableEvent):
        return event.change(table)
    return table.with_play(state=event.evolve(table.play.state))


def _finish(table: AnyTable, move: AnyMove) -> AnyTable:
    play, undos = table.play, table.undos
    if move.undoes or move.redoes:
        undos = (*undos, move.number) if move.undoes else undos[:-1]
    elif move.step:
        reveals = any(event.reveals for event in move.events)
        headline = min(move.told, key=_headline_rank, default=NO_HEADLINE)
        step = Step(move.number, headline, reveals)
        by_person = step if move.sent_by == "person" else play.last_step_by_person
        play, undos = replace(play, last_step=step, last_step_by_person=by_person), ()
    return replace(table, version=move.number, play=play, undos=undos)


def _headline_rank(versions: LineVersions) -> int:
    """Lowest is best: a public line of the story, a public aside, an entrance on the way, then a secret."""
    line = versions.public
    if line is None:
        return 3
    if line.enters and line.tone != "heading":
        return 2
    return 1 if line.tone == "aside" else 0
