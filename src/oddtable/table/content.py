"""What a game ships in its `content/` folder, read once when it is first wanted.

Its text is marked as shipped, so that each seat reads it in their own language.
"""

import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from oddtable.core.game import AnyGame
from oddtable.core.messages import _, joined
from oddtable.core.shipped import shipped
from oddtable.core.state import Sheet
from oddtable.core.terms import choose_term
from oddtable.core.toml_files import parse_toml
from oddtable.core.validation import read
from oddtable.core.values import Id, Value
from oddtable.table.adventure_files import AnyAdventure
from oddtable.table.game_files import read_adventure, read_sheet

ADVENTURES = ("introduction", "starter", "long")
WRAPPED_LINE = re.compile(r" *\n(?! *(?:[-*|#>]|\d+\.) |\|) *")


class Point(Value):
    """One line of a rules reference: the author's rule, unless it has the number of a `ruling` of ours."""

    text: str
    ruling: Id = ""
    house_rules: tuple[Id, ...] = ()


class Section(Value):
    """Pages link a game term to the section with that `id`."""

    id: Id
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
    return shipped(tuple(read_sheet(game, path.read_bytes()) for path in paths))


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
def adventure(game: AnyGame, adventure_id: str | None = None) -> AnyAdventure:
    """A shipped adventure, to load at a table. By default it is the starter."""
    file = shipped_adventure(game, adventure_id) if adventure_id else starter_adventure(game)
    return shipped(read_adventure(game, file))


@cache
def oracle(game: AnyGame) -> Twists:
    file = folder_of(game) / "oracle.toml"
    return shipped(read(parse_toml(file.read_bytes()), Twists)) if file.is_file() else Twists()


@cache
def reference(game: AnyGame) -> Reference:
    return shipped(read(parse_toml((folder_of(game) / "reference.toml").read_bytes()), Reference))


@cache
def inspiration(game: AnyGame) -> dict[str, tuple[str, ...]]:
    lists = read(parse_toml((folder_of(game) / "inspiration.toml").read_bytes()), dict[str, tuple[str, ...]])
    return {kind: shipped(ideas) for kind, ideas in lists.items()}


def idea_labels(game: AnyGame) -> dict[str, str]:
    """What each list of ideas is called."""
    labels = {kind: shipped(kind.replace("_", " ").capitalize()) for kind in inspiration(game)}
    return labels | {"no_but": _("“No, but…”")} if "no_but" in labels else labels


def guide(game: AnyGame) -> str:
    """Advice for the GM, in Markdown."""
    return joined(_advice(game), "\n\n")


@cache
def _advice(game: AnyGame) -> tuple[str, ...]:
    return shipped(paragraphs((folder_of(game) / "guide.md").read_text("utf-8")))


def paragraphs(markdown: str) -> tuple[str, ...]:
    """Each is translated by itself, so its lines are unwrapped. The items of a list keep a line each."""
    return tuple(WRAPPED_LINE.sub(" ", one) for one in markdown.strip().split("\n\n"))


def everything(game: AnyGame) -> tuple[object, ...]:
    """All that is read from the folder, but for what `art` reads. Catalogs are made from it."""
    adventures = [adventure(game, one) for one in shipped_adventures(game)]
    help_for_play = oracle(game), reference(game), inspiration(game), _advice(game)
    return ready_made(game), *adventures, *help_for_play, game.own_content()
