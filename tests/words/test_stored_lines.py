"""A log line is stored as its template and values, so that it can be read in another language later."""

import re

import pytest

from oddtable.core.messages import Message, encode_stored
from oddtable.core.validation import shape_of
from oddtable.store import stored_json
from oddtable.table.codec import codec_of
from tests.contract.random_play import NAMES, Evening, load
from tests.tabletop import Tabletop

STEPS = 150


def lines_of(move):
    return [line for versions in move.told for line in (versions.public, versions.private) if line]


def structure(text):
    if not (isinstance(text, Message) and text.template):
        return str(text)
    return text.template, text.plural, {name: structure(value) for name, value in text.values.items()}


def texts_of(move):
    parts = (
        (one.text, one.quote, one.working, *(throw.label for throw in one.dice)) for one in lines_of(move)
    )
    return [text for some in parts for text in some]


def open_blanks(text):
    if not (isinstance(text, Message) and text.template):
        return set()
    return (set(re.findall(r"\{(\w+)", text.english)) - text.values.keys()).union(
        *map(open_blanks, text.values.values())
    )


def read_back(table, move):
    return stored_json.decode(encode_stored(move), codec_of(table.game).moves)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", NAMES)
def test_every_line_is_a_filled_message_that_reads_back_the_same(name, seed):
    evening = Evening(name, seed)
    for _ in evening.steps(STEPS):
        pass
    for move in evening.table.moves:
        stored = read_back(evening.table, move)
        # A heading is a title, which somebody typed.
        assert [one.text for one in lines_of(stored) if one.tone != "heading" and not one.text.template] == []
        assert texts_of(stored) == texts_of(move)
        assert list(map(structure, texts_of(stored))) == list(map(structure, texts_of(move)))
        assert [text for text in texts_of(stored) if open_blanks(text)] == []


@pytest.fixture
def table():
    return Tabletop(load("frankengame"))


def last_text(table):
    return lines_of(read_back(table, table.moves[-1]))[-1].text


def test_braces_that_someone_typed_are_not_blanks(table):
    table.gm.add_clock(title="{segments} {0.__class__}")
    assert last_text(table) == "The clock “{segments} {0.__class__}” stands at 0 of 4."


def test_an_undo_keeps_the_message_that_it_quotes(table):
    table.gm.add_clock(title="Dawn")
    quoted = structure(last_text(table))
    table.gm.undo()
    assert structure(last_text(table)) == ("Undone: {line}", None, {"line": quoted})


def test_a_correction_keeps_each_change_as_a_message(table):
    table.gm.add_character(sheet={"name": "Igor"})
    table.gm.correct(character=table.state.cast[-1].id, sheet={"name": "Fritz"})
    [corrected] = read_back(table, table.moves[-1]).events
    assert corrected.changes == "name “Igor” → “Fritz”"
    assert corrected.changes.template == "{part} {old} → {new}"


def test_an_undo_shortens_long_values_before_it_gives_up_the_message(table):
    table.gm.add_character(sheet={"name": "🧟" * 80}, hidden=False)
    table.gm.correct(character=table.state.cast[-1].id, sheet={"name": "🧛" * 80})
    table.gm.undo()
    assert last_text(table).values["line"].template == "{old} is now called {new}."
    assert len(encode_stored(table.moves[-1])) < 1000


def kinds_in(shape):
    yield type(shape).__name__
    inside = [getattr(shape, name, None) for name in ("type", "item_type", "key_type", "value_type")]
    inside += [*getattr(shape, "types", ()), *getattr(shape, "item_types", ())]
    for one in filter(None, inside + [field.type for field in getattr(shape, "fields", ())]):
        yield from kinds_in(one)


@pytest.mark.parametrize("name", NAMES)
def test_every_stored_type_is_one_that_can_be_read_beside_shipped_text(name):
    """A value that holds shipped text is read by `stored_json._without_limits`, which knows only these."""
    known = "Struct Union None VarTuple Tuple Dict Str Bool Int Custom Literal Metadata"
    codec = codec_of(load(name))
    used = {kind for decoder in (codec.moves, codec.tables) for kind in kinds_in(shape_of(decoder.type))}
    assert {kind.removesuffix("Type") for kind in used} <= set(known.split())
