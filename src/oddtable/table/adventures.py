"""An adventure into a table from its file, and out again."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from oddtable.core.files import AdventureFile, FileText, HandoutFile, SceneFile
from oddtable.core.game import AnyGame
from oddtable.core.play import Command, Event, Line
from oddtable.core.scenes import AdventureLoaded
from oddtable.core.sight import AnySight
from oddtable.core.state import AnyState, Character, Premise, Scene
from oddtable.core.values import NAME_LIMIT, Name, Prose
from oddtable.core.wording import choose_term, same_term
from oddtable.table.content import starter_adventure
from oddtable.table.files import AnyAdventure, read_adventure
from oddtable.table.handouts import AddHandout
from oddtable.table.table import AnyTable, TableTurn


class LoadAdventure(Command):
    """Add the scenes, characters and handouts of an adventure file, or with no file the starter's."""

    slow: ClassVar[bool] = True

    file: FileText | None = None

    def decide(self, turn: TableTurn) -> Iterator[Event]:
        return load_adventure(turn, starter_adventure(turn.game) if self.file is None else self.file)


class SetPremise(Command):
    """Write the adventure's title and introduction, which everyone sees, and the GM's notes on it."""

    title: Name
    introduction: Prose = ""
    notes: Prose = ""

    def decide(self, turn: TableTurn) -> Iterator[Event]:
        yield PremiseWritten(Premise(self.title, self.introduction, self.notes))


class PremiseWritten(Event, tag="premise_written"):
    premise: Premise

    def evolve(self, state: AnyState) -> AnyState:
        return replace(state, premise=self.premise)

    def tell(self, sight: AnySight) -> Line:
        return Line(self.premise.title, quote=self.premise.introduction, tone="heading")


def load_adventure(turn: TableTurn, file: str) -> Iterator[Event]:
    adventure = read_adventure(turn.game, file)
    cast = {
        one.name: Character(turn.new_id(), one.to_sheet().settled(None), hidden=True, notes=one.notes)
        for one in adventure.characters
    }

    def ids(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(cast[choose_term(name, cast, "character")].id for name in names)

    def scene(one: SceneFile[Any]) -> Scene[Any]:
        plan, lurking = one.plan or turn.game.plan(), ids(one.lurking)
        in_sight = tuple(character for character in ids(one.characters) if character not in lurking)
        return Scene(turn.new_id(), one.title, plan, one.text, one.notes, in_sight, lurking)

    premise = Premise(adventure.title, adventure.introduction, adventure.notes)
    yield AdventureLoaded(premise, tuple(cast.values()), tuple(map(scene, adventure.scenes)))
    for handout in adventure.handouts:
        yield from AddHandout(handout.title, handout.text).decide(turn)


def adventure_file(game: AnyGame, table: AnyTable) -> AnyAdventure:
    """All that the GM has prepared, but for pictures, which stay with the table."""
    state = table.play.state
    extras = [character for character in state.cast if character.seat is None]
    names: dict[str, str] = {}
    for character in extras:
        name, number = character.name, 1
        while same_term(name, names.values()):
            number += 1
            name = f"{character.name[: NAME_LIMIT - 4]} {number}"
        names[character.id] = name

    def named(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names[character] for character in ids)

    return AdventureFile(
        game.name,
        state.premise.title or table.title,
        state.premise.introduction,
        state.premise.notes,
        tuple(
            replace(game.sheet_file.from_sheet(one.sheet), name=names[one.id], notes=one.notes)
            for one in extras
        ),
        tuple(
            SceneFile(one.title, one.text, one.notes, named(one.cast), named(one.lurking), one.plan)
            for one in state.scenes
        ),
        tuple(HandoutFile(one.title, one.text) for one in table.play.handouts if one.text.strip()),
    )
