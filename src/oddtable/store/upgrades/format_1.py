"""From format 1 to format 2.

Format 1 left out every value that equalled its default, so `format_1_defaults.json` keeps those defaults by
path. It also stored the whole state with each undo, and the whole text of a seat's notes with each save.
"""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

Defaults = dict[str, dict[str, Any]]

SQL = (
    "ALTER TABLE tables ADD COLUMN imported INTEGER NOT NULL DEFAULT 0",
    "CREATE TABLE notes "
    "(table_id TEXT NOT NULL, seat TEXT NOT NULL, text TEXT NOT NULL, UNIQUE (table_id, seat))",
    "CREATE TABLE unused_pictures "
    "(table_id TEXT NOT NULL, id TEXT NOT NULL, uploaded INTEGER NOT NULL, UNIQUE (table_id, id))",
    "CREATE TABLE revoked_tokens "
    "(table_id TEXT NOT NULL, hash BLOB NOT NULL, reason TEXT NOT NULL, UNIQUE (table_id, hash))",
    "CREATE TABLE shelf (id TEXT PRIMARY KEY, "
    "game TEXT NOT NULL, title TEXT NOT NULL, scenes INTEGER NOT NULL, file BLOB NOT NULL)",
    "CREATE TABLE discarded (table_id TEXT PRIMARY KEY, erase_at INTEGER NOT NULL)",
)


def upgrade_move(move: dict[str, Any], game: str, notes: dict[str, str]) -> None:
    events, defaults = move["events"], _defaults(game)
    notes.update((event["seat"], event["text"]) for event in events if event["type"] == "notes_written")
    events = [event for event in events if event["type"] not in ("notes_written", "undone")]
    if move["number"] == 1 and all(event["type"] != "rules_changed" for event in events):
        events.insert(1, {"type": "rules_changed", "rules": {}})
    move["events"] = []
    _fill(move, "move", defaults)
    for event in events:
        _fill(event, event["type"], defaults)
    move["events"] = list(map(_shared_form, events))


def _shared_form(event: dict[str, Any]) -> dict[str, Any]:
    """Each game had events of its own for what all now share."""
    match event:
        case {"type": "draft_ended", "seat": seat}:
            return {"type": "draft_scrapped" if event.get("by_gm") else "draft_ended", "seat": seat}
        case {"type": "test_cancelled", "test": test}:
            return {"type": "roll_cancelled", "roll": test["id"]}
        case {"type": "action_cancelled", "action": action}:
            return {"type": "roll_cancelled", "roll": action}
        case {"type": "stage_set"}:
            return {"type": "stage_set"}
    return event


def _fill(value: object, path: str, defaults: Defaults) -> None:
    if isinstance(value, list):
        for item in value:
            _fill(item, path, defaults)
    elif isinstance(value, dict):
        for name, field in value.items():
            if isinstance(field, list | dict):
                _fill(field, f"{path}.{name}", defaults)
        value |= {name: default for name, default in defaults.get(path, {}).items() if name not in value}


@cache
def _defaults(game: str) -> Defaults:
    by_game = msgspec.json.decode((files(__package__) / "format_1_defaults.json").read_bytes())
    return dict(by_game["every game"] | by_game.get(game, {}))
