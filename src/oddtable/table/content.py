"""What a game ships in its `content/` folder, read once when it is first wanted."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from oddtable.core.game import AnyGame
from oddtable.core.state import Sheet
from oddtable.core.toml_files import parse_toml
from oddtable.core.validation import read
from oddtable.core.values import Value
from oddtable.table.game_files import read_sheet


class Point(Value):
    """One line of a rules reference: the author's rule, unless it has the number of a `ruling` of ours."""

    text: str
    ruling: str = ""
    house_rules: tuple[str, ...] = ()


class Section(Value):
    """Pages link a game term to the section with that `id`."""

    id: str
    title: str
    points: tuple[Point, ...]


class Reference(Value):
    sections: tuple[Section, ...]


def folder_of(game: AnyGame) -> Traversable:
    return files(game.package) / "content"


@cache
def ready_made(game: AnyGame) -> tuple[Sheet, ...]:
    paths = sorted((folder_of(game) / "characters").iterdir(), key=lambda path: path.name)
    return tuple(read_sheet(game, path.read_bytes()) for path in paths)


def starter_adventure(game: AnyGame) -> str:
    return (folder_of(game) / "adventure.toml").read_text("utf-8")


@cache
def reference(game: AnyGame) -> Reference:
    return read(parse_toml((folder_of(game) / "reference.toml").read_bytes()), Reference)


@cache
def inspiration(game: AnyGame) -> dict[str, tuple[str, ...]]:
    return read(parse_toml((folder_of(game) / "inspiration.toml").read_bytes()), dict[str, tuple[str, ...]])


def guide(game: AnyGame) -> str:
    """Advice for the GM, in Markdown."""
    return (folder_of(game) / "guide.md").read_text("utf-8")
