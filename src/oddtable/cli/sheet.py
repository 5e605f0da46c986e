"""`oddtable sheet`: character files."""

import re
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from oddtable import games, to_json
from oddtable.cli.options import OPTIONS, Force, Json, RuleChanges, house_rules
from oddtable.cli.paths import check_writable, contents
from oddtable.cli.terminal import echo
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import amend
from oddtable.core.messages import any_of
from oddtable.core.state import Sheet
from oddtable.core.toml_files import FILE_BYTE_LIMIT, game_named_in, parse_toml, write_toml
from oddtable.store.atomic_files import whole_file
from oddtable.table.game_files import read_sheet, sheet_file

GameName = Annotated[
    str, Parameter(help=f"One of {any_of(games.PACKAGES)}.", completer=lambda _: list(games.PACKAGES))
]
SheetPath = Annotated[Path, Parameter(help="A character's TOML file.")]
Output = Annotated[
    Path | None,
    Parameter(
        help="Save the page as this file, to open in a browser. Without it, the HTML is printed here.",
        metavar="FILE",
    ),
]

app = App(name="sheet", help="Make, check or print a character file.", group_parameters=OPTIONS)


@app.command
def new(game: GameName, file: Path | None = None, /, *, rule: RuleChanges = (), force: Force = False) -> None:
    """Answer some questions, and get a file that holds a legal new character.

    Parameters
    ----------
    file
        Where to write it. By default, a file here that is named for the character.
    """
    from oddtable.cli.interview import TerminalInterviewer  # Only this verb needs the prompts.

    chosen = games.load(game)
    rules = amend(chosen.rules(), house_rules(rule))
    if file:
        check_writable(file, force=force)
    sheet = chosen.sheet_file.interview(TerminalInterviewer(), rules).to_sheet()
    file = file or _unused_name(sheet.name)
    _write(file, write_toml(sheet_file(chosen, sheet)))
    echo(f"{sheet.name} is in {file}. Bring that file to a table, or print it.")


@app.command
def check(file: SheetPath, /, *, rule: RuleChanges = (), json: Json = False) -> None:
    """Check that a file holds a legal new character, and name every fault if it does not."""
    game, text = _open(file)
    sheet = read_sheet(game, text, new_under=amend(game.rules(), house_rules(rule)))
    echo(
        to_json(sheet_file(game, sheet))
        if json
        else f"{sheet.name} is a legal new character for {game.title}."
    )


@app.command(name="print")
def print_(file: SheetPath, /, *, output: Output = None, force: Force = False) -> None:
    """Make a page of HTML that prints well, for a new character or a veteran."""
    game, text = _open(file)
    _page(game, read_sheet(game, text), output, force=force)


@app.command
def blank(game: GameName, /, *, output: Output = None, force: Force = False) -> None:
    """Make a blank sheet to print."""
    _page(games.load(game), None, output, force=force)


def _open(file: Path) -> tuple[AnyGame, bytes]:
    text = contents(file, FILE_BYTE_LIMIT)
    return games.load(game_named_in(parse_toml(text))), text


def _page(game: AnyGame, sheet: Sheet | None, output: Path | None, *, force: bool) -> None:
    from oddtable.web.pages.standalone import printed_sheet  # The other verbs need no templates.

    page = printed_sheet(game, sheet)
    if output:
        check_writable(output, force=force)
        _write(output, page)
        echo(f"The sheet is in {output}. Open it in a browser to print it.")
    else:
        echo(page)


def _write(file: Path, text: str) -> None:
    with whole_file(file) as draft:
        draft.write_text(text, "utf-8")


def _unused_name(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name.lower()))[:50] or "character"
    file, number = Path(f"{stem}.toml"), 1
    while file.exists():
        number += 1
        file = Path(f"{stem}-{number}.toml")
    return file
