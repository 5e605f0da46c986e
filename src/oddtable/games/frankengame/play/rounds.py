"""Rounds, and who has yet to act in this one."""

from collections.abc import Iterator
from typing import ClassVar

from oddtable.core.commands import Command, Sender
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import TooLate
from oddtable.core.seats import Party
from oddtable.core.story import Score
from oddtable.core.values import Id, rotated
from oddtable.games.frankengame.play.plan import combatants
from oddtable.games.frankengame.state import Character, CommandContext, Sight, State


def has_turn_left(state: State, character: Character) -> bool:
    return not (character.sheet.down or character.id in state.board.acted)


def yet_to_act(state: State, party: Party) -> list[Character]:
    """A hidden character gets no turn, since a round that waited for them would give them away."""
    franks = state.party_characters(party)
    foes = [one for one in state.cast if not (one.seat or one.hidden or one.id in state.offstage)]
    return [one for one in franks + foes if has_turn_left(state, one)]


def scene_is_in_play(state: State) -> bool:
    return state.progress.result is None and state.open_scene is not None


def can_buy_time(state: State) -> bool:
    """Once in a scene that has a round limit (K20)."""
    scene = state.open_scene
    return bool(scene and scene.goal.rounds) and not state.progress.extra_round


def turn_order(state: State, party: Party) -> list[Character]:
    """The Franks. Each scene begins one further on, so that everyone gets to go first (K17)."""
    return rotated(state.party_characters(party), [scene.status for scene in state.scenes].count("played"))


def frank_to_act(state: State, party: Party) -> Character | None:
    """Whose turn it is. With no GM the downed get up first, since a round does not wait for them."""
    if not scene_is_in_play(state):
        return None
    if not party.no_gm:
        return next((one for one in yet_to_act(state, party) if one.seat), None)
    waiting = [one for one in turn_order(state, party) if one.id not in state.board.acted]
    return min(waiting, key=lambda one: not one.sheet.down, default=None)


def is_foes_turn(state: State, party: Party) -> bool:
    return scene_is_in_play(state) and not (state.board.pending or frank_to_act(state, party))


def foes_to_act(state: State, party: Party) -> list[Character]:
    fighting = combatants(state)
    return [one for one in yet_to_act(state, party) if not one.seat and one.id in fighting]


def end_of_round(context: CommandContext) -> Iterator[Event]:
    """The next round begins when all but the bystanders have acted."""
    state, party = context.state, context.party
    franks_are_done = not any(one.seat for one in yet_to_act(state, party))
    if state.board.acted and franks_are_done and not foes_to_act(state, party):
        yield RoundBegan(state.board.round + 1)


class EndTurn(Command):
    """Count a character, or with none your own, as having acted this round with no test."""

    by: ClassVar[Sender] = "anyone"

    round: int
    character: Id | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        character = context.controlled(self.character) if self.character else context.own_character
        must_be_round(context, self.round)
        if character not in yet_to_act(context.state, context.party):
            raise TooLate(_("{name} has no turn left this round.", name=character.name))
        yield TurnEnded(character.id)
        yield from end_of_round(context)


class EndRound(Command):
    """Begin the next round, whoever has yet to act."""

    round: int

    def decide(self, context: CommandContext) -> Iterator[Event]:
        must_be_round(context, self.round)
        yield RoundBegan(self.round + 1)


def must_be_round(context: CommandContext, number: int) -> None:
    if number != context.state.board.round:
        raise TooLate(_("It is round {round} now.", round=context.state.board.round))


class TurnEnded(Event, tag="turn_ended"):
    character: str

    def evolve(self, state: State) -> State:
        return state.with_board(acted=(*state.board.acted, self.character))

    def log_line(self, sight: Sight) -> Line:
        return aside(_("{name} is done for this round.", name=sight.name(self.character, _("Someone"))))


class RoundBegan(Event, tag="round_began"):
    round: int

    def evolve(self, state: State) -> State:
        return state.with_board(round=self.round, acted=())

    def log_line(self, sight: Sight) -> Line:
        scene, progress = sight.state.open_scene, sight.state.progress
        limit = scene.goal.rounds_with(progress) if scene and progress.result is None else 0
        if limit and self.round == limit + 1:
            return aside(_("That was the last round."))
        return aside(_("Round {round} begins.", round=self.round))

    def score(self, state: State) -> Score:
        return Score(rounds=1)


class RoundsRestarted(Event, tag="stage_set"):
    def evolve(self, state: State) -> State:
        return state.with_board(round=1, acted=(), fighters=())
