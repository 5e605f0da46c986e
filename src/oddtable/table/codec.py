"""Every command, event and question that a table of one game knows, and their JSON."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from oddtable.core.commands import Command, Question
from oddtable.core.events import Event
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import Rules
from oddtable.core.messages import Message, from_stored
from oddtable.core.state import P, S, State
from oddtable.core.validation import read_json
from oddtable.table.discovery import commands_in, events_in, questions_in
from oddtable.table.moves import AnyMove, Move
from oddtable.table.table import AnyTable, Table

CORE, TABLE = "oddtable.core", "oddtable.table"


def message_hook(_kind: type, stored: object) -> Message:
    return from_stored(stored)


def stored_decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=message_hook)


class Codec:
    def __init__(self, game: AnyGame) -> None:
        state = _of(State, game.rules, game.sheet, game.plan, game.board)
        type_arguments = {Rules: game.rules, S: game.sheet, P: game.plan}

        def union(kinds: list[Any]) -> Any:
            concrete = (
                _of(kind, *(type_arguments[variable] for variable in getattr(kind, "__parameters__", ())))
                for kind in kinds
            )
            return reduce(or_, concrete)

        play, views = f"{game.package}.play", f"{game.package}.views"
        self.own_commands, self.own_questions = commands_in(play), questions_in(views)
        commands = [*commands_in(TABLE), *self.own_commands]
        self.commands = union(commands)
        held = (kind for kind in commands if kind.step and kind.while_paused is Command.while_paused)
        self.refused_while_paused = [str(kind.__struct_config__.tag) for kind in held]
        self.questions = union([*questions_in(TABLE), *self.own_questions])
        events = _of(tuple, union(events_in(CORE, TABLE, play)), ...)
        self.events: msgspec.json.Decoder[tuple[Event, ...]] = stored_decoder(events)
        self.moves: msgspec.json.Decoder[AnyMove] = stored_decoder(_of(Move, events))
        self.tables: msgspec.json.Decoder[AnyTable] = stored_decoder(_of(Table, state))
        self._commands: msgspec.json.Decoder[Command] = msgspec.json.Decoder(self.commands)

    def command(self, text: bytes | msgspec.Raw) -> Command:
        try:
            return self._commands.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            command: Command = read_json(bytes(text), self.commands)
            return command

    def question(self, text: bytes | msgspec.Raw) -> Question:
        question: Question = read_json(bytes(text), self.questions)
        return question


def _of(generic: Any, *arguments: Any) -> Any:
    return generic[arguments] if arguments else generic


codec_of = cache(Codec)
