"""The GM sets the game up, and every sheet follows the blank one."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import toml_files
from oddtable.core.cast import CharacterJoined
from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.scenes import AdventureLoaded
from oddtable.core.shipped import restore_shipped
from oddtable.core.story_events import Rested
from oddtable.core.values import NAME_LIMIT, Value
from oddtable.games.other.play.blank_sheet import Renames, following, is_made_from, renamed, rested
from oddtable.games.other.play.sheets import write_sheet
from oddtable.games.other.rules import SetUp, SetUpFile, example, read_set_up
from oddtable.games.other.sheet import LISTS, ROW_LIMIT, Sheet, renames_in
from oddtable.games.other.state import CommandContext, Sight, State

NO_ROWS = Sheet("")
NO_RENAMES: Renames = {kind: {} for kind in LISTS}
OldNames = Annotated[tuple[Annotated[str, Meta(max_length=NAME_LIMIT)], ...], Meta(max_length=ROW_LIMIT)]


class Was(Value):
    """For each row of a list in turn, the name that it had before, or nothing if it is new."""

    numbers: OldNames = ()
    counters: OldNames = ()
    texts: OldNames = ()
    rolls: OldNames = ()

    def renames(self, old: Sheet, new: Sheet) -> Renames:
        return {kind: renames_in(kind, old, new, getattr(self, kind)) for kind in LISTS}


class SetUpGame(Command):
    """Write the game's whole `set_up`. Sheets gain, lose and rename rows with the blank sheet, and keep
    their values. `was` tells a renamed row from a new one. A name that has only moved is neither.
    """

    slow: ClassVar[bool] = True

    set_up: SetUp
    was: Was = Was()

    def decide(self, context: CommandContext) -> Iterator[Event]:
        old = context.state.board.set_up
        new = restore_shipped(self.set_up, old)
        new = replace(new, rolls=new.blank.with_rolls_untranslated().rolls)
        renames = self.was.renames(old.blank, new.blank) if old else NO_RENAMES
        # A roll that the GM has rewritten already has the names that they meant.
        followed = new.blank.with_rolls_following(renames["numbers"] | renames["counters"]).rolls
        unedited = {roll.dice for roll in old.rolls} if old else set()
        rolls = (
            after if own.dice in unedited else own for own, after in zip(new.rolls, followed, strict=True)
        )
        new = replace(new, rolls=tuple(rolls))
        try:
            new.check()
        except Refusal as fault:
            raise Refusal(fault.message, f"set_up.{fault.field}") from None
        yield from _set_up(context.state, new, renames)


class LoadSetUp(Command):
    """Replace the game's set-up with the one in a `file`, or with no file the example."""

    slow: ClassVar[bool] = True

    file: toml_files.SheetText | None = None

    def decide(self, context: CommandContext) -> Iterator[Event]:
        yield from _set_up(context.state, example() if self.file is None else read_set_up(self.file))


class SetUpInAdventure(SetUpFile, toml_files.SetUpFile):
    """A table that has a set-up keeps it, since its sheets were made from that one."""

    @classmethod
    def from_state(cls, state: State) -> Self | None:
        return cls.of(state.board.set_up) if state.board.set_up else None

    def load(self, state: State) -> Iterator[Event]:
        if state.board.set_up is None:
            yield from _set_up(state, self.checked())


class NewSheet(Value):
    character: str
    sheet: Sheet


class GameSetUp(Event, tag="game_set_up"):
    set_up: SetUp
    sheets: tuple[NewSheet, ...]

    def evolve(self, state: State) -> State:
        for one in self.sheets:
            state = state.with_character(one.character, sheet=one.sheet)
        return state.with_board(set_up=self.set_up)

    def log_line(self, sight: Sight) -> Line:
        before, title = sight.state.board.set_up, self.set_up.title
        if before and before.title == title:
            return aside(_("The set-up of {title} changes.", title=title))
        return Line(_("The game is {title}.", title=title))


def react(context: CommandContext, event: Event) -> Iterator[Event]:
    set_up = context.state.board.set_up
    match event:
        case AdventureLoaded(premise=premise) if set_up is None and premise.title == example().title:
            yield from _set_up(context.state, example())
        # One of the GM's characters with rows of their own, such as a monster, needs no others.
        case CharacterJoined(character=one) if set_up and (one.seat or is_made_from(one.sheet, NO_ROWS)):
            sheet = following(one.sheet, NO_ROWS, set_up.blank, adding=True)
            event = replace(event, character=replace(one, sheet=sheet))
        case Rested() if set_up:
            for one in context.state.player_characters:
                yield from write_sheet(one, rested(one.sheet, set_up.blank))
    yield event


def _set_up(state: State, new: SetUp, renames: Renames = NO_RENAMES) -> Iterator[Event]:
    if new == state.board.set_up:
        return
    old, sheets = renamed(state.board.set_up.blank, renames) if state.board.set_up else NO_ROWS, []
    for one in state.cast:
        sheet = renamed(one.sheet, renames)
        sheet = following(sheet, old, new.blank, adding=bool(one.seat) or is_made_from(sheet, old))
        if sheet != one.sheet:
            sheets.append(NewSheet(one.id, sheet))
    yield GameSetUp(new, tuple(sheets))
