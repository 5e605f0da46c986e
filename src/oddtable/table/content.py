"""What a game ships in its `content/` folder, read once when it is first wanted."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.state import Sheet
from oddtable.core.terms import choose_term
from oddtable.core.toml_files import parse_toml
from oddtable.core.validation import read
from oddtable.core.values import Value
from oddtable.table.game_files import read_sheet

ADVENTURES = ("introduction", "starter", "long")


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


class Twists(Value):
    """What can follow each of the oracle's answers. With no GM, `no_but` also answers failed rolls."""

    yes_and: tuple[str, ...] = ()
    yes_but: tuple[str, ...] = ()
    no_but: tuple[str, ...] = ()
    no_and: tuple[str, ...] = ()


def folder_of(game: AnyGame) -> Traversable:
    return files(game.package) / "content"


@cache
def ready_made(game: AnyGame) -> tuple[Sheet, ...]:
    paths = sorted((folder_of(game) / "characters").iterdir(), key=lambda path: path.name)
    return tuple(read_sheet(game, path.read_bytes()) for path in paths)


def shipped_adventures(game: AnyGame) -> dict[str, Traversable]:
    """Their files, shortest first, by ids such as "freaks-starter"."""
    files = {f"{game.name}-{kind}": folder_of(game) / "adventures" / f"{kind}.toml" for kind in ADVENTURES}
    return {name: file for name, file in files.items() if file.is_file()}


def shipped_adventure(game: AnyGame, adventure_id: str) -> str:
    files = shipped_adventures(game)
    chosen = choose_term(adventure_id, files, _("There is no adventure called “{typed}”."), "adventure")
    return files[chosen].read_text("utf-8")


def starter_adventure(game: AnyGame) -> str:
    return shipped_adventure(game, f"{game.name}-starter")


@cache
def oracle(game: AnyGame) -> Twists:
    file = folder_of(game) / "oracle.toml"
    return read(parse_toml(file.read_bytes()), Twists) if file.is_file() else Twists()


@cache
def reference(game: AnyGame) -> Reference:
    return read(parse_toml((folder_of(game) / "reference.toml").read_bytes()), Reference)


@cache
def inspiration(game: AnyGame) -> dict[str, tuple[str, ...]]:
    return read(parse_toml((folder_of(game) / "inspiration.toml").read_bytes()), dict[str, tuple[str, ...]])


def guide(game: AnyGame) -> str:
    """Advice for the GM, in Markdown."""
    return (folder_of(game) / "guide.md").read_text("utf-8")
