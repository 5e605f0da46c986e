"""Loading an adventure file into a table, and saving a table as one."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.commands import Command
from oddtable.core.events import Event, Line, aside
from oddtable.core.foes import Foes, same_foes
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import TooLarge
from oddtable.core.scenes import AdventureLoaded
from oddtable.core.state import AnyState, Character, Premise, Scene, Sheet
from oddtable.core.toml_files import (
    SAVED_SCENE_LIMIT,
    SCENE_LIMIT,
    AdventureFile,
    AdventureText,
    HandoutFile,
    SceneFile,
)
from oddtable.core.values import PROSE_LIMIT, Name, Prose, put
from oddtable.core.visibility import AnySight
from oddtable.table.content import starter_adventure
from oddtable.table.game_files import AnyAdventure, read_adventure
from oddtable.table.handouts import AddHandout
from oddtable.table.table import AnyTable, TableContext


class LoadAdventure(Command):
    """Add the scenes, characters and handouts of an adventure file, or with no file the starter's."""

    slow: ClassVar[bool] = True

    file: AdventureText | None = None

    def decide(self, context: TableContext) -> Iterator[Event]:
        return load_adventure(context, starter_adventure(context.game) if self.file is None else self.file)


class SetPremise(Command):
    """Write the adventure's title and introduction, which everyone sees, and the GM's notes on it."""

    title: Name
    introduction: Prose = ""
    notes: Prose = ""

    def decide(self, context: TableContext) -> Iterator[Event]:
        premise = Premise(self.title, self.introduction, self.notes)
        if premise != context.state.premise:
            yield PremiseWritten(premise)


class PremiseWritten(Event, tag="premise_written"):
    premise: Premise

    def evolve(self, state: AnyState) -> AnyState:
        retitled = self.premise.title != state.premise.title
        return replace(state, premise=self.premise, introducing=state.introducing or retitled)

    def log_line(self, sight: AnySight) -> Line | None:
        if replace(sight.state.premise, notes=self.premise.notes) == self.premise:
            return aside(_("The notes on the adventure change.")) if sight.secrets() else None
        return Line(self.premise.title, quote=self.premise.introduction, tone="heading")


def load_adventure(context: TableContext, file: str) -> Iterator[Event]:
    adventure = read_adventure(context.game, file)
    cast = tuple(_cast(context, adventure))
    in_file, at_table = Foes(cast), Foes(reduce(put, cast, context.state.cast))

    def ids(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(foe.id for name in names if (foe := in_file.named(name, None)))

    def scene(one: SceneFile[Any]) -> Scene[Any]:
        plan, lurking = one.plan or context.game.plan(), ids(one.lurking)
        in_sight = tuple(character for character in ids(one.characters) if character not in lurking)
        new = Scene(context.new_id(), one.title, plan, one.text, one.notes, in_sight, lurking)
        plan = plan.with_foes(same_foes(in_file, new, at_table, new))
        return replace(new, plan=plan, status="played" if one.played else "unplayed")

    loaded = Premise(adventure.title, adventure.introduction, adventure.notes)
    premise, overflow = _merged_premise(context.state, loaded)
    yield AdventureLoaded(premise, cast, tuple(map(scene, adventure.scenes)))
    held = {HandoutFile(one.title, one.text) for one in context.table.play.handouts}
    for handout in (*adventure.handouts, *overflow):
        if handout not in held:
            yield from AddHandout(handout.title, handout.text).decide(context)


def _cast(context: TableContext, adventure: AnyAdventure) -> Iterator[Character[Any]]:
    """The file's characters. One whom the table has already is used again, and starts afresh if idle."""
    state = context.state
    unmatched = [one for one in state.cast if not one.seat]
    for one in adventure.characters:
        sheet = one.to_sheet().settled(None)
        old = next((old for old in unmatched if _is_same(old, sheet, one.notes)), None)
        if old is None:
            yield Character(context.new_id(), sheet, hidden=True, notes=one.notes)
            continue
        unmatched.remove(old)
        in_play = state.board.roll_of(old.id) or (state.open_scene and state.in_scene(old))
        # One who is still hidden keeps any changes that the GM has prepared.
        yield old if in_play else replace(old, sheet=old.sheet.fresh() if old.hidden else sheet, hidden=True)


def _is_same(character: Character[Any], sheet: Sheet, notes: str) -> bool:
    """A name alone may be another Guard's. Play changes sheets, so notes are the better evidence."""
    alike = character.name == sheet.name and character.notes == notes
    return alike and (bool(notes) or character.sheet.fresh() == sheet.fresh())


def _merged_premise(state: AnyState, loaded: Premise) -> tuple[Premise, list[HandoutFile]]:
    """The loaded premise. Text that it replaces moves to its notes, or to handouts if it does not fit."""
    own = state.premise
    is_sequel = loaded.title != own.title and any(scene.status == "played" for scene in state.scenes)
    introduction = loaded.introduction or ("" if is_sequel else own.introduction)
    premise = Premise(loaded.title, introduction, loaded.notes or own.notes)
    displaced = {
        _("Earlier notes"): (own.notes, premise.notes),
        _("Earlier introduction"): (own.introduction, premise.introduction),
        _("Earlier title"): (own.title, premise.title),
    }
    notes, overflow = premise.notes, []
    for heading, (text, successor) in displaced.items():
        if text.strip() and text != successor:
            longer = "\n\n".join(filter(None, (notes, f"{heading}:\n{text}")))
            if len(longer) <= PROSE_LIMIT:
                notes = longer
            else:
                overflow.append(HandoutFile(str(heading), text))
    return replace(premise, notes=notes), overflow


def adventure_file(game: AnyGame, table: AnyTable) -> AnyAdventure:
    """All that the GM has prepared, ready to play again. Pictures stay with the table."""
    state = table.play.state
    if len(state.scenes) > SAVED_SCENE_LIMIT:
        raise TooLarge(
            _(
                "An adventure file can have at most {limit:,} scenes, and this table has {scenes:,}. "
                "The host can export the whole table instead.",
                limit=SAVED_SCENE_LIMIT,
                scenes=len(state.scenes),
            )
        )
    labels = Foes(state.cast).labels

    def scene(one: Scene[Any], played: bool) -> SceneFile[Any]:
        cast, lurking = (tuple(labels[foe] for foe in ids) for ids in (one.cast, one.lurking))
        return SceneFile(one.title, one.text, one.notes, cast, lurking, one.plan, played)

    # A table can hold only SCENE_LIMIT unplayed scenes, so any older ones are saved as played.
    beyond = len(state.scenes) - SCENE_LIMIT
    return AdventureFile(
        game.name,
        state.premise.title or table.title,
        state.premise.introduction,
        state.premise.notes,
        tuple(
            replace(game.sheet_file.from_sheet(one.sheet.fresh()), notes=one.notes)
            for one in state.cast
            if not one.seat
        ),
        tuple(scene(one, played=at < beyond) for at, one in enumerate(state.scenes)),
        tuple(HandoutFile(one.title, one.text) for one in table.play.handouts if one.text.strip()),
    )
