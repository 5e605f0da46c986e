"""Character and adventure files: TOML, read as people really type it."""

import re
import tomllib
from collections.abc import Sequence
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

import msgspec
import tomli_w
from msgspec import Meta

from oddtable.core.refusal import Refusal, TooLarge
from oddtable.core.state import Plan, S
from oddtable.core.values import Name, Prose, Value
from oddtable.core.wording import same_term

FILE_LIMIT = 500_000
SCENE_LIMIT = 500
CAST_LIMIT = 200
HANDOUT_LIMIT = 100
NOT_UTF8 = "This file is not UTF-8 text. Open it in your editor, choose Save As, and pick the UTF-8 encoding."
# tomllib's time and memory grow with the square of the parts in a dotted key.
ENDLESS_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){50}""", re.MULTILINE
)
# Word processors and web pages leave spaces that TOML takes only inside a string.
ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000]")
PLAIN_TEXT = 'Use a plain text editor, and straight quotes round text, as in name = "Igor".'

FileText = Annotated[str, Meta(max_length=FILE_LIMIT, description="The text of a TOML file.")]


class Interviewer(Protocol):
    """Asks someone the questions that make a character."""

    def say(self, text: str) -> None: ...

    def text(self, question: str, *, limit: int, required: bool = True) -> str: ...

    def choice(self, question: str, choices: Sequence[str]) -> str: ...


class SheetFile(Value, Generic[S], omit_defaults=True):
    """A character as a file holds it. A game adds its fields. Only a GM's character has `notes`."""

    name: Name
    game: str = ""
    notes: Prose = ""

    def to_sheet(self) -> S:
        raise NotImplementedError

    @classmethod
    def from_sheet(cls, sheet: S) -> Self:
        raise NotImplementedError

    @classmethod
    def interview(cls, ask: Interviewer, rules: Any) -> Self:
        """A legal new character, made one question at a time."""
        raise NotImplementedError


File = TypeVar("File", bound=SheetFile[Any])


class SceneFile(Value, Generic[Plan], omit_defaults=True):
    """`characters` and `lurking` hold names from the adventure's own characters."""

    title: Name
    text: Prose = ""
    notes: Prose = ""
    characters: Annotated[tuple[Name, ...], Meta(max_length=CAST_LIMIT)] = ()
    lurking: Annotated[tuple[Name, ...], Meta(max_length=CAST_LIMIT)] = ()
    plan: Plan | None = None


class HandoutFile(Value):
    title: Name
    text: Prose


class AdventureFile(Value, Generic[File, Plan], omit_defaults=True):
    game: str
    title: Name
    introduction: Prose = ""
    notes: Prose = ""
    characters: Annotated[tuple[File, ...], Meta(max_length=CAST_LIMIT)] = ()
    scenes: Annotated[tuple[SceneFile[Plan], ...], Meta(max_length=SCENE_LIMIT)] = ()
    handouts: Annotated[tuple[HandoutFile, ...], Meta(max_length=HANDOUT_LIMIT)] = ()


def parse_toml(file: str | bytes) -> dict[str, Any]:
    if len(file) > FILE_LIMIT:
        raise TooLarge(f"A file can have at most {FILE_LIMIT:,} characters.", "file")
    try:
        text = (file if isinstance(file, str) else file.decode()).removeprefix("\ufeff")
        if ENDLESS_KEY.search(text):
            raise Refusal("A name in this file has more than 50 parts joined by dots.", "file")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise Refusal(NOT_UTF8, "file") from None
    except RecursionError:
        raise Refusal("This file has too many brackets inside one another.", "file") from None
    except ValueError as error:
        raise Refusal(f"This file is not valid TOML: {error}. {_advice(text, error)}", "file") from None


def _advice(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    if place and ODD_SPACE.match(text.split("\n")[int(place[1]) - 1], int(place[2]) - 1):
        return "There is a no-break or other special space there. Delete it, and type an ordinary one."
    return PLAIN_TEXT


def game_named_in(document: dict[str, Any]) -> str:
    name = document.get(same_term("game", document) or "game")
    if not isinstance(name, str):
        raise Refusal('The file must say which game it is for, in a first line like game = "…".', "file")
    return name


def write_toml(file: Value) -> str:
    fields = msgspec.to_builtins(file)
    return tomli_w.dumps({"game": fields.pop("game"), **fields}, multiline_strings=True)
