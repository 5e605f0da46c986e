"""The log as one viewer may read it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from oddtable.core.events import Line
from oddtable.core.messages import translated
from oddtable.core.seats import Seat
from oddtable.core.values import Value
from oddtable.table.moves import Move


class Viewer(Value):
    """Who is looking at the table: a seat, or with no seat the public.

    A GM who views the table as a player is the `onlooker`, and sees only what both of them may.
    """

    seat: Seat | None = None
    onlooker: Seat | None = None


class Entry(Value, omit_defaults=True):
    """One move. `text` is the whole of it in plain words, and `lines` the same in parts.

    Where only some lines are private, `private_lines` has their positions, counting from 0.
    `fuller_lines` has the positions of those that the public reads with a secret left out.
    `concerns` has the seats that someone else's move happened to.
    """

    number: int
    type: str
    text: str
    at: int
    lines: tuple[Line, ...]
    faces: tuple[int, ...] | None = None
    total: int | None = None
    private: bool = False
    private_lines: tuple[int, ...] = ()
    fuller_lines: tuple[int, ...] = ()
    typed: bool = False
    by_gm: bool = False
    undone: bool = False
    undoes: int | None = None
    redoes: int | None = None
    concerns: tuple[str, ...] = ()
    by_stand_in: bool = False

    @property
    def aside(self) -> bool:
        return all(line.tone == "aside" for line in self.lines)


def entry_for(viewer: Viewer, move: Move[Any], *, undone: bool = False) -> Entry | None:
    lines: list[Line] = []
    private, fuller = [], []
    for versions in move.told:
        line = versions.line_for(viewer.seat)
        if viewer.onlooker and line is not versions.line_for(viewer.onlooker):
            line = versions.public
        if line:
            if versions.public is None:
                private.append(len(lines))
            elif line is not versions.public:
                fuller.append(len(lines))
            lines.append(line)
    if not lines:
        return None
    throws = [throw for line in lines for throw in line.dice]
    return Entry(
        number=move.number,
        type=move.type,
        text=_in_words(lines),
        at=move.at,
        lines=tuple(lines),
        faces=tuple(face for throw in throws for face in throw.faces) if throws else None,
        total=lines[0].total,
        private=len(private) == len(lines),
        private_lines=tuple(private) if len(private) < len(lines) else (),
        fuller_lines=tuple(fuller),
        typed=move.typed,
        by_gm=move.by_gm,
        undone=undone,
        undoes=move.undoes,
        redoes=move.redoes,
        concerns=move.concerns,
        by_stand_in=move.sent_by == "stand_in",
    )


def translated_entry(entry: Entry) -> Entry:
    """With the words of its lines in the reader's language, shipped text too."""
    lines = tuple(replace(one, text=translated(one.text), quote=translated(one.quote)) for one in entry.lines)
    return replace(entry, text=_in_words(lines), lines=lines)


def _in_words(lines: Iterable[Line]) -> str:
    return " ".join(f"{line.text} {line.quote}" if line.quote else line.text for line in lines)
