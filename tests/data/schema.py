"""The stored form as text, one line for each field, and the checked-in copy that it is held to.

`python -m tests.data.schema` records what needs no upgrade: a new kind of event, a new choice, a new optional
field of a file, or a whole new format. It refuses any other change.
"""

import sys
from importlib.resources import files
from pathlib import Path

import msgspec
from msgspec import inspect as shapes

from oddtable import games, to_json
from oddtable.store import exports
from oddtable.store.upgrades import current_format
from oddtable.table.codec import codec_of
from oddtable.table.game_files import adventure_type
from tests.data.old_tables import in_full

ADVICE = (
    "Stored tables would be misread. Add an upgrade in oddtable.store.upgrades, which starts a new format."
)


def recorded_file():
    return Path(str(files("oddtable.store") / "schemas" / f"format-{current_format()}.txt"))


def lines_of(shape, path, *, by_hand=False):
    """Limits are left out, since none is checked on replay. Defaults count only in typed files."""
    match shape:
        case shapes.Metadata():
            yield from lines_of(shape.type, path, by_hand=by_hand)
        case shapes.UnionType():
            for member in shape.types:
                yield from lines_of(member, path, by_hand=by_hand)
        case shapes.StructType():
            path = shape.tag or path
            yield f"{path}: object"
            omits = getattr(shape.cls, "__origin__", shape.cls).__struct_config__.omit_defaults
            assert by_hand or not omits, f"{path} must store every field, so it cannot omit defaults."
            for field in shape.fields:
                inside = f"{path}.{field.encode_name}"
                yield from lines_of(field.type, inside, by_hand=by_hand)
                if by_hand and not field.required:
                    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
                    yield f"{inside}: by default {to_json(in_full(default))}"
        case shapes.DictType():
            yield from lines_of(shape.key_type, f"{path}{{key}}", by_hand=by_hand)
            yield from lines_of(shape.value_type, f"{path}{{}}", by_hand=by_hand)
        case shapes.CollectionType():
            yield from lines_of(shape.item_type, f"{path}[]", by_hand=by_hand)
        case shapes.LiteralType():
            yield from (f"{path}: can be {to_json(choice)}" for choice in shape.values)
        case shapes.CustomType():
            yield f"{path}: words, or [template, values], or [template, values, plural]"
        case _:
            yield f"{path}: {type(shape).__name__.removesuffix('Type').lower()}"


def todays():
    """Each line begins with its game."""
    by_game = {}
    for name in games.PACKAGES:
        game = games.load(name)
        by_game[name] = {
            *lines_of(shapes.type_info(codec_of(game).moves.type), "move"),
            *lines_of(shapes.type_info(exports.Manifest), "manifest"),
            *lines_of(shapes.type_info(game.sheet_file), "character-file", by_hand=True),
            *lines_of(shapes.type_info(adventure_type(game)), "adventure-file", by_hand=True),
        }
    return {f"{name} {line}" for name, lines in by_game.items() for line in lines}


def recorded():
    lines = (line.partition(" ") for line in recorded_file().read_text("utf-8").splitlines())
    return {f"{game} {line}" for names, _, line in lines for game in names.split(",")}


def breaking(before, after):
    """The changes that data stored under `before` would not survive."""
    kinds = {path_of(line) for line in before}
    optional = {path_of(line) for line in after if ": by default" in line} - kinds

    def harmless(line):
        path = path_of(line)
        return (
            path.partition(".")[0] not in kinds
            or (": can be" in line and path in kinds)
            or any(f"{path}.".startswith((f"{one}.", f"{one}[", f"{one}{{")) for one in optional)
        )

    return sorted(
        [
            *(f"- {line}" for line in before - after),
            *(f"+ {line}" for line in after - before if not harmless(line)),
        ]
    )


def path_of(line):
    return line.partition(": ")[0]


def record(lines):
    games_by_line = {}
    for game, _, line in (one.partition(" ") for one in sorted(lines)):
        games_by_line.setdefault(line, []).append(game)
    text = sorted(f"{','.join(names)} {line}\n" for line, names in games_by_line.items())
    recorded_file().write_text("".join(text), "utf-8")


if __name__ == "__main__":
    if recorded_file().exists() and (changes := breaking(recorded(), todays())):
        sys.exit("\n".join([*changes, ADVICE]))
    record(todays())
