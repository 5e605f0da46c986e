"""Character and adventure files: TOML, read as people really type it."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

import msgspec
import tomli_w
from msgspec import Meta

from oddtable.core.events import Event
from oddtable.core.messages import _, joined
from oddtable.core.refusal import Refusal, TooLarge
from oddtable.core.state import S
from oddtable.core.terms import same_term
from oddtable.core.values import Name, Prose, Value

FILE_BYTE_LIMIT = 5_000_000
SHEET_TEXT_LIMIT = 500_000
SCENE_LIMIT = 500
SAVED_SCENE_LIMIT = 5_000
CAST_LIMIT = 200
HANDOUT_LIMIT = 100
CLOCK_LIMIT = 30
NOT_UTF8 = _(
    "This file is not UTF-8 text. Open it in your editor, choose Save As, and pick the UTF-8 encoding."
)
# Files that are not text, by how they begin. A ZIP gives the name of its first member after 30 bytes.
BINARY_KINDS = {
    r"SQLite format 3\0": _("This file is a backup of every table, not a character or an adventure."),
    r"PK\x03\x04.*(?:table\.json|moves\.jsonl|pictures/)": (
        _(
            "This file is a whole exported table, not a character or an adventure. "
            "Import it on the host's page."
        )
    ),
    r"PK\x03\x04": _("This file is a ZIP archive or an office document, not a character or an adventure."),
}
HEAD_LENGTH = 200
# tomllib's time and memory grow with the square of the parts in a dotted key. Text and comments hold no
# keys, so the pattern matches each one whole, even if it is never closed, in order to skip it.
KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"?+|'[^'\n]*+'?+)"""
LONG_TEXT = r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"*+''' + r"""|'''(?:[^']++|'(?!''))*+'*+"""
DOTTED = rf"[ \t]*+\.[ \t]*+{KEY_PART}"
TOKEN = re.compile(rf"{LONG_TEXT}|#.*+|{KEY_PART}(?:{DOTTED}){{0,49}}+(?P<endless>{DOTTED})?")
# Word processors and web pages leave spaces that TOML takes only inside a string.
ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u3000]")
USE_PLAIN_TEXT = _('Use a plain text editor, and straight quotes round text, as in name = "Igor".')

SheetText = Annotated[str, Meta(max_length=SHEET_TEXT_LIMIT, description="The text of a TOML file.")]
AdventureText = Annotated[
    str, Meta(description=f"The text of a TOML file of at most {FILE_BYTE_LIMIT // 1_000_000} MB.")
]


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


class SetUpFile(Value):
    """The rules that a GM has written, as an adventure's file holds them. A game adds its fields."""

    @classmethod
    def from_state(cls, state: Any) -> Self | None:
        raise NotImplementedError

    def check(self) -> None:
        """Raises a Refusal if no table could take it."""
        raise NotImplementedError

    def load(self, state: Any) -> Iterable[Event]:
        raise NotImplementedError


File = TypeVar("File", bound=SheetFile[Any])
SetUp = TypeVar("SetUp", bound=SetUpFile | None)


def parse_toml(file: str | bytes) -> dict[str, Any]:
    content = file.encode() if isinstance(file, str) else file
    _refuse_binary(content[:HEAD_LENGTH].decode("latin-1"))
    if len(content) > FILE_BYTE_LIMIT:
        raise TooLarge(_("A file can be at most {limit} MB.", limit=FILE_BYTE_LIMIT // 1_000_000), "file")
    try:
        text = content.decode("utf-8-sig")
        if any(token["endless"] for token in TOKEN.finditer(text)):
            raise Refusal(_("A name in this file has more than 50 parts joined by dots."), "file")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise Refusal(NOT_UTF8, "file") from None
    except RecursionError:
        raise Refusal(_("This file has too many brackets inside one another."), "file") from None
    except ValueError as error:
        raise Refusal(
            joined([_("This file is not valid TOML: {cause}.", cause=str(error)), _advice(text, error)]),
            "file",
        ) from None


def _refuse_binary(head: str) -> None:
    """No TOML has a zero byte, and nearly every other kind of file has one near its start."""
    if "\0" in head:
        kinds = (kind for start, kind in BINARY_KINDS.items() if re.match(start, head, re.DOTALL))
        raise Refusal(next(kinds, NOT_UTF8), "file")


def _advice(text: str, error: ValueError) -> str:
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    if place and ODD_SPACE.match(text.split("\n")[int(place[1]) - 1], int(place[2]) - 1):
        return _("There is a no-break or other special space there. Delete it, and type an ordinary one.")
    return USE_PLAIN_TEXT


def game_named_in(document: dict[str, Any]) -> str:
    name = document.get(same_term("game", document) or "game")
    if not isinstance(name, str):
        raise Refusal(_('The file must say which game it is for, in a first line like game = "…".'), "file")
    return name


def write_toml(file: Value) -> str:
    fields = msgspec.to_builtins(file, enc_hook=str)
    # TOML's text over several lines cannot tell a Windows line ending from any other.
    multiline = rb"\r\n" not in msgspec.json.encode(fields)
    text = tomli_w.dumps({"game": fields.pop("game"), **fields}, multiline_strings=multiline)
    if (size := len(text.encode())) > FILE_BYTE_LIMIT:
        raise TooLarge(
            _(
                "A file can be at most {limit} MB, and this one would be {size:,} bytes. "
                "Remove some scenes or handouts, or have the host export the whole table instead.",
                limit=FILE_BYTE_LIMIT // 1_000_000,
                size=size,
            )
        )
    return text
