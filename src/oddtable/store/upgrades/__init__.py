"""The one place that knows older formats. Everything else reads and writes today's alone.

The database, its moves and an export share one format number. To change what is stored, add a module like
`format_1` that turns today's form into the new one, and put its `Upgrade` at the end of `UPGRADES`.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import msgspec

from oddtable.core.messages import Message, _
from oddtable.core.refusal import Refusal
from oddtable.store.upgrades import format_1

FormatKind = Literal["database", "event", "export"]
FORMAT_NAMES = {
    "database": _("database format {number}"),
    "event": _("event format {number}"),
    "export": _("export format {number}"),
}


class Upgrade(NamedTuple):
    """From one format to the next. `move` changes a move's JSON in place, given its game and notes."""

    sql: tuple[str, ...]
    move: Callable[[dict[str, Any], str, dict[str, str]], None]


UPGRADES = [Upgrade(format_1.SQL, format_1.upgrade_move)]


def current_format() -> int:
    return 1 + len(UPGRADES)


def refuse_newer(subject: Message, kind: FormatKind, found: int) -> None:
    if found > current_format():
        raise Refusal(
            _(
                "{subject} is from a newer Oddtable: it has {format}, and this one reads up to {current}. "
                "It is left untouched. Upgrade Oddtable to open it.",
                subject=subject,
                format=FORMAT_NAMES[kind].filled(number=found),
                current=current_format(),
            )
        )


def upgraded(stored: bytes, found: int, game: str, notes: dict[str, str]) -> bytes:
    """A move of format `found`, in today's. Any private notes that it held go into `notes`, by seat."""
    if found == current_format():
        return stored
    move = msgspec.json.decode(stored)
    for upgrade in UPGRADES[found - 1 :]:
        upgrade.move(move, game, notes)
    return msgspec.json.encode(move)
