"""Pages that stand alone, with their styles inside them, to be saved or printed."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from oddtable.core.game import AnyGame
from oddtable.core.state import Sheet
from oddtable.web.rendering import environment

SHARED_STYLES = ("base.css", "pieces.css", "text.css", "printable.css")


def printed_sheet(game: AnyGame, sheet: Sheet | None) -> str:
    """With no sheet, a blank one to fill in by hand."""
    return "".join(standalone(game, "sheet.html", sheet=sheet, portrait=None, house_rules=game.rules()))


def standalone(game: AnyGame, template: str, **values: Any) -> Iterator[str]:
    """A page that extends printable.html, piece by piece."""
    sheets = [files("oddtable.web") / "static" / name for name in SHARED_STYLES]
    sheets.append(files(game.package) / "static" / "theme.css")
    styles = Markup("".join(sheet.read_text("utf-8") for sheet in sheets))
    return environment(game).get_template(f"pages/{template}").generate(styles=styles, **values)
