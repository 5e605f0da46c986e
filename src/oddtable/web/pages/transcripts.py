"""The story of a table, as Markdown or as a web page."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from oddtable.core.dice import Throw
from oddtable.core.events import Line
from oddtable.core.game import AnyGame
from oddtable.core.languages import reading
from oddtable.core.messages import _, translated
from oddtable.table.log import Entry
from oddtable.table.table import AnyTable
from oddtable.web import markdown_writer
from oddtable.web.markdown import quote_parts
from oddtable.web.pages.standalone import standalone

Format = Literal["markdown", "html"]
Day = tuple[str, Iterable[Entry]]

# An evening that runs past midnight stays under one date.
DAWN = 6 * 3600
SIGNS = {"hit": "★", "miss": "", "dropped": "✗", "rerolled": "↻", "exploded": "!"}


def transcript_pieces(
    game: AnyGame, table: AnyTable, entries: Iterable[Entry], kind: Format
) -> Iterator[str]:
    title, game_title = table.title, game.title_at(table.play.state)
    days = story_days(title, entries)
    if kind == "html":
        return standalone(game, "transcript.html", title=title, game_title=game_title, days=days)
    return _markdown(game, title, game_title, days)


def story_days(title: str, entries: Iterable[Entry]) -> Iterator[Day]:
    """The log day by day, without its bookkeeping and what was undone."""
    told = (
        _as_told(entry, title if entry.number == 1 else "")
        for entry in entries
        if not (entry.undone or entry.undoes or entry.redoes or entry.aside)
    )
    for day, entries_of_day in groupby(told, lambda entry: date.fromtimestamp(max(entry.at - DAWN, 0))):
        yield reading.get().day(day), entries_of_day


def _as_told(entry: Entry, title: str) -> Entry:
    """A table's first entry is often headed by the table's own title, which the story has already."""
    kept = [(at, line) for at, line in enumerate(entry.lines) if line.tone != "aside"]
    lines = (
        replace(one, text=_("Prologue")) if (one.tone, one.text) == ("heading", title) else one
        for _at, one in kept
    )
    private = (now for now, (before, _line) in enumerate(kept) if before in entry.private_lines)
    return replace(entry, lines=tuple(lines), private_lines=tuple(private))


def _markdown(game: AnyGame, title: str, game_title: str, days: Iterable[Day]) -> Iterator[str]:
    yield f"# {_text(title)}\n"
    if title != game_title:
        subtitle = _("A story of {game}.", game=game_title)
        yield f"\n{_text(subtitle)}\n"
    for day, entries in days:
        yield f"\n## {day}\n"
        for entry in entries:
            yield "".join(f"\n{block}\n" for block in _blocks(game, entry))


def _blocks(game: AnyGame, entry: Entry) -> Iterator[str]:
    """Chat is wholly inside a quotation and only rolls are set as code, so chat cannot fake a roll."""
    for at, line in enumerate(entry.lines):
        notes = {
            _("private"): entry.private or at in entry.private_lines,
            _("typed from real dice"): entry.typed,
            _("the {gm} acted for them", gm=game.gm_title): entry.by_gm,
        }
        sentence = _sentence(line) + "".join(
            f" *({_text(words)})*" for words, applies in notes.items() if applies
        )
        quote = _quote(line)
        if entry.type == "say":
            yield _quotation([sentence, *quote])
            continue
        yield f"### {sentence}" if line.tone == "heading" else sentence
        if quote:
            yield _quotation(quote)


def _quote(line: Line) -> list[str]:
    marked, plain = quote_parts(line)
    lines = list(markdown_writer.rewritten(marked)) if marked else []
    gap = [""] if lines and plain else []
    return [*lines, *gap, *map(_text, plain.splitlines())]


def _sentence(line: Line) -> str:
    dice = [f"{_text(throw.label)} `{_faces(throw)}`" for throw in line.dice if throw.faces]
    return f"{_text(line.text)} ({', '.join(dice)})" if dice else _text(line.text)


def _faces(throw: Throw) -> str:
    return " ".join(str(face) + "".join(SIGNS[mark] for mark in marks) for face, marks in throw.marked)


def _text(words: str) -> str:
    return markdown_writer.escaped(translated(words))


def _quotation(lines: Iterable[str]) -> str:
    return "  \n".join(f"> {line}" for line in lines)
