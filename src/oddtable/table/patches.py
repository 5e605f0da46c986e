"""Applies an edit to a sheet's JSON and leaves alone whatever the edit does not name."""

from typing import Annotated, Any

from msgspec import Meta

from oddtable.core.messages import _
from oddtable.core.refusal import Refusal, TooLate
from oddtable.core.terms import shorten
from oddtable.core.validation import read
from oddtable.core.values import Value


class RowEdit(Value):
    """Patches the row named `was` with `now`. With no `was` it adds a row, and with no `now` removes one.

    `nth` counts from 0 among rows of the same name.
    """

    was: str | None = None
    nth: Annotated[int, Meta(ge=0)] = 0
    now: Any = None


def patched(current: Any, patch: Any) -> Any:
    if isinstance(current, dict) and isinstance(patch, dict):
        return current | {name: patched(current.get(name), value) for name, value in patch.items()}
    if isinstance(current, list | tuple):
        return _patched_rows(current, read(patch, list[RowEdit], subject=_("The change to a list")))
    return patch


def removals(patch: dict[str, Any]) -> dict[str, Any]:
    """The part of a valid patch that removes rows."""
    lists = {name: edits for name, edits in patch.items() if isinstance(edits, list)}
    return {name: [edit for edit in edits if edit.get("now") is None] for name, edits in lists.items()}


def _patched_rows(current: list[Any] | tuple[Any, ...], edits: list[RowEdit]) -> list[Any]:
    rows, added = dict(enumerate(current)), []
    for edit in edits:
        if edit.was is None:
            if edit.now is None:
                raise Refusal(_("A change to a list needs “was”, “now” or both."))
            added.append(edit.now)
            continue
        places = [at for at, row in enumerate(current) if _name(row) == edit.was]
        at = places[edit.nth] if edit.nth < len(places) else -1
        if edit.now is None:
            rows.pop(at, None)
        elif at in rows:
            rows[at] = patched(rows[at], edit.now)
        else:
            raise TooLate(_("“{typed}” is no longer on the sheet.", typed=shorten(edit.was)))
    return [*rows.values(), *added]


def _name(row: object) -> object:
    """A row's name is the row itself if that is text, or else its first text field."""
    if isinstance(row, dict):
        return next((value for value in row.values() if isinstance(value, str)), None)
    return row
