"""What people type stays text in a transcript, whichever program reads it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from oddtable import dice, games
from oddtable.core.dice import Throw
from oddtable.core.events import Line, aside
from oddtable.table.log import Entry
from oddtable.table.table import bare_table
from oddtable.web.pages.transcripts import transcript_pieces

GAME = games.load("frankengame")
READER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
NOON = 1_800_014_400
SIGNS = [*"\\`*_~<>[]()!&#|$-+=:.1 \n\té雪", "```", "~~", "1. ", "<b>", "&amp;", "---", "    "]
typed = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join).filter(str.strip)


def entry(kind, line, at=NOON, **flags):
    return Entry(1, kind, line.text, at, (line,), **flags)


def transcript(game, title, entries, kind):
    return "".join(transcript_pieces(game, replace(bare_table(game), title=title), entries, kind))


def read(*entries):
    """The blocks under the date, and the pieces of text in them."""
    blocks = READER.parse(transcript(GAME, "Tuesday", entries, "markdown"))[9:]
    pieces = [piece for block in blocks for piece in block.children or ()]
    return {token.type.removesuffix("_open").removesuffix("_close") for token in blocks + pieces}, pieces


@given(typed, typed)
def test_markdown_shows_what_was_typed_and_nothing_else(text, quote):
    kinds, pieces = read(entry("correct", Line(text, quote)))
    plain = {"paragraph", "blockquote", "inline", "text", "hardbreak"}
    assert kinds <= plain
    shown = "".join(piece.content for piece in pieces)
    assert "".join(shown.split()) == "".join((text + quote).split())


def test_markdown_shows_what_became_of_each_die():
    roll = entry("roll", Line("Rolled.", dice=dice.roll("3d6r1!kh3>=5", faces=[1, 6, 2, 5, 4]).throws))
    assert "`1↻ 6!★ 2✗ 5★ 4`" in transcript(GAME, "Tuesday", [roll], "markdown")


def test_chat_cannot_pass_for_a_roll():
    roll = entry("roll", Line("Ada rolls 2d6: 12.", dice=(Throw("2d6", (6, 6)),)))
    written = transcript(GAME, "Tuesday", [roll], "markdown").splitlines()[-1]
    assert written == "Ada rolls 2d6: 12. (2d6 `6 6`)"

    chat = entry("say", Line("Ada says:", f"Look!\n\n{written}\r{written}"))
    assert "code_inline" not in read(chat)[0]
    assert all(line[0] == ">" for line in transcript(GAME, "Tuesday", [chat], "markdown").splitlines()[6:])


def test_html_escapes_what_was_typed():
    page = transcript(GAME, "<i>", [entry("roll", Line("<b>Igor</b>", "{{x}} & co"))], "html")
    assert "<h1>&lt;i&gt;</h1>" in page
    assert "&lt;b&gt;Igor&lt;/b&gt;" in page
    assert "{{x}} &amp; co" in page


@pytest.mark.parametrize("kind", ["markdown", "html"])
def test_the_story_has_its_title_once_and_no_bookkeeping_and_marks_each_private_line(kind):
    lines = aside("Ledger"), Line("Ada opens the door."), Line("It was trapped.")
    entries = [
        entry("load_adventure", Line(GAME.title, "Once upon a time", tone="heading")),
        entry("renew_link", aside("Ledger")),
        entry("roll", Line("Mistake"), undone=True),
        entry("undo", Line("Undone: Mistake"), undoes=1),
        Entry(5, "act", "", NOON, lines, private_lines=(2,)),
    ]
    story = transcript(GAME, GAME.title, entries, kind).rpartition("<main")[2].partition("<footer")[0]
    assert story.count(GAME.title) == story.count("private") == 1
    assert story.index("It was trapped.") < story.index("private")
    assert "Ledger" not in story
    assert "Mistake" not in story


def test_each_evening_has_its_date():
    evenings = [entry("say", Line("Ada says:", "Hello"), at) for at in (NOON, NOON + 1, NOON + 7 * 86400)]
    assert transcript(GAME, "Tuesday", evenings, "markdown").count("January 2027") == 2
