"""Every command, event and question that a table of one game knows, and their JSON."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from oddtable.core import cast as cast_events
from oddtable.core import scenes as scene_events
from oddtable.core.commands import Command, Question
from oddtable.core.events import Event
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import Rules
from oddtable.core.refusal import Refusal
from oddtable.core.state import Plan, S, State
from oddtable.core.validation import read_json
from oddtable.table import (
    adventures,
    character_import,
    characters,
    chat,
    clocks,
    free_rolls,
    handouts,
    house_rules,
    safety,
    scenes,
    seating,
    undo,
)
from oddtable.table.moves import AnyMove, Move
from oddtable.table.table import AnyTable, Table

COMMANDS: tuple[type[Command], ...] = (
    *(chat.Say, chat.WriteNotes, free_rolls.Roll, undo.Undo, house_rules.SetRules),
    *(seating.AddSeat, seating.RenameSeat, seating.RemoveSeat),
    *(seating.RenewLink, seating.RenewInvite, seating.Retitle),
    *(safety.Pause, safety.Resume, safety.AddBoundary, safety.RemoveBoundary),
    *(handouts.AddHandout, handouts.ShowHandout, handouts.HideHandout, handouts.RemoveHandout),
    *(clocks.AddClock, clocks.SetClock, clocks.AdvanceClock, clocks.RevealClock, clocks.RemoveClock),
    *(characters.AddCharacter, characters.Reveal, characters.Hide, characters.RemoveCharacter),
    *(characters.Correct, characters.SetPortrait),
    *(
        character_import.PickCharacter,
        character_import.ImportCharacter,
        character_import.ApproveCharacter,
        character_import.DeclineCharacter,
    ),
    *(scenes.AddScene, scenes.EditScene, scenes.MoveScene, scenes.RemoveScene),
    *(scenes.OpenScene, scenes.CloseScene, adventures.LoadAdventure, adventures.SetPremise),
)

EVENTS: tuple[type[Event], ...] = (
    *(chat.Said, chat.NotesWritten, free_rolls.Rolled, house_rules.RulesChanged),
    *(
        seating.TableTitled,
        seating.SeatTaken,
        seating.SeatRenamed,
        seating.SeatRemoved,
        seating.SeatRestored,
        seating.LinkRenewed,
        seating.InviteRenewed,
    ),
    *(safety.Paused, safety.BoundariesChanged),
    *(handouts.HandoutAdded, handouts.HandoutShown, handouts.HandoutHidden, handouts.HandoutRemoved),
    *(clocks.ClockSet, clocks.ClockRevealed, clocks.ClockRemoved),
    *(cast_events.CharacterJoined, cast_events.CharacterRevealed, cast_events.CharacterHidden),
    *(cast_events.CharacterRemoved, cast_events.SheetCorrected),
    *(
        characters.CharacterNoted,
        characters.PortraitSet,
        character_import.CharacterOffered,
        character_import.CharacterDeclined,
    ),
    *(scene_events.SceneWritten, scene_events.SceneMoved, scene_events.SceneRemoved),
    *(scene_events.SceneOpened, scene_events.SceneClosed, scene_events.AdventureLoaded),
    adventures.PremiseWritten,
)


class Codec:
    def __init__(self, game: AnyGame) -> None:
        state = _of(State, game.rules, game.sheet, game.plan, game.board)
        filling = {Rules: game.rules, S: game.sheet, Plan: game.plan}

        def union(kinds: tuple[Any, ...]) -> Any:
            filled = (
                _of(kind, *(filling[hole] for hole in getattr(kind, "__parameters__", ()))) for kind in kinds
            )
            return reduce(or_, filled) if kinds else None

        self.commands = union(COMMANDS + game.commands)
        self.questions = union(game.questions)
        events = _of(tuple, union(EVENTS + game.events), ...)
        self.moves: msgspec.json.Decoder[AnyMove] = msgspec.json.Decoder(_of(Move, events))
        self.tables: msgspec.json.Decoder[AnyTable] = msgspec.json.Decoder(_of(Table, state))
        self._commands: msgspec.json.Decoder[Command] = msgspec.json.Decoder(self.commands)

    def command(self, text: bytes | msgspec.Raw) -> Command:
        try:
            return self._commands.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            command: Command = read_json(bytes(text), self.commands)
            return command

    def question(self, text: bytes | msgspec.Raw) -> Question:
        if self.questions is None:
            raise Refusal("This game has no odds to ask for.")
        question: Question = read_json(bytes(text), self.questions)
        return question


def _of(generic: Any, *arguments: Any) -> Any:
    return generic[arguments] if arguments else generic


codec_of = cache(Codec)
