"""The next move that the table makes by itself: for a stand-in, or with no GM as the GM."""

from typing import NamedTuple

from oddtable.core.autoplay import ANYONE, Choice, by_appeal
from oddtable.core.commands import Command
from oddtable.core.dice import Dice, pick
from oddtable.core.game import AnyGame
from oddtable.core.seats import Seat
from oddtable.core.visibility import AnySight, Sight
from oddtable.table.character_import import PickCharacter, unpicked
from oddtable.table.choices import Choose, gm_sight, open_choices, scene_that_ends_itself
from oddtable.table.outcomes import FinishScene
from oddtable.table.scenes import EndStory
from oddtable.table.table import AnyTable
from oddtable.table.undo import Undo
from oddtable.table.undo_votes import undo_is_agreed


class AutomaticMove(NamedTuple):
    seat: Seat
    command: Command


def next_move(game: AnyGame, table: AnyTable, dice: Dice) -> AutomaticMove | None:
    """None while the table waits for a person. After an undo it waits, or it would redo the step at once."""
    party = table.party
    if not (game.autoplay and party.has_stand_ins):
        return None
    gm, sight = party.first_gm, gm_sight(table)
    if undo_is_agreed(table):
        return AutomaticMove(gm, Undo())
    if table.undos or table.safety.paused:
        return None
    if party.no_gm and (command := _finish_scene(sight) or game.autoplay.referee(sight, dice)):
        return AutomaticMove(gm, command)
    stand_ins = [seat for seat in party.players if seat.stand_in]
    for seat in stand_ins:
        if command := _play(game, table, seat, dice):
            return AutomaticMove(seat, command)
    for choice in open_choices(game, table, sight):
        if chooser := _chooser(table, choice, stand_ins):
            return AutomaticMove(chooser, Choose(choice.key, by_appeal(dice, choice.options)))
    return AutomaticMove(gm, EndStory()) if party.no_gm and _is_played_out(game, sight) else None


def _play(game: AnyGame, table: AnyTable, seat: Seat, dice: Dice) -> Command | None:
    state = table.play.state
    sight = Sight(state, table.party, seat)
    if character := sight.state.character_of(seat.id):
        assert game.autoplay
        return game.autoplay.stand_in(sight, character, dice)
    sheets = unpicked(game, state)
    return PickCharacter(pick(dice, sheets).name) if sheets else None


def _finish_scene(sight: AnySight) -> Command | None:
    scene = scene_that_ends_itself(sight.state)
    return FinishScene(scene.id) if scene else None


def _chooser(table: AnyTable, choice: Choice, stand_ins: list[Seat]) -> Seat | None:
    """People set the pace. Only where there are none does the table go on by itself."""
    if choice.seat is None or (choice.seat == ANYONE and not table.party.people):
        return table.party.first_gm
    return next((seat for seat in stand_ins if seat.id == choice.seat), None)


def _is_played_out(game: AnyGame, sight: AnySight) -> bool:
    """An adventure with no endings stops after its last scene. A game that paces its scenes sees to that."""
    state = sight.state
    all_played = state.progress.finished and all(one.status == "played" for one in state.scenes)
    return all_played and not (state.ended or game.paces_scenes)
