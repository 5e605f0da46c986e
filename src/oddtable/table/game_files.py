"""Reads and writes one game's character and adventure files."""

from collections.abc import Collection
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from oddtable.core.faults import FAULTS_NAMED
from oddtable.core.game import AnyGame
from oddtable.core.house_rules import HouseRules
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.state import Sheet
from oddtable.core.terms import same_term, shorten
from oddtable.core.toml_files import SheetFile, game_named_in, parse_toml
from oddtable.core.validation import Reader
from oddtable.table.adventure_files import AdventureFile, AnyAdventure
from oddtable.table.adventure_names import unclear_names

T = TypeVar("T")
ADVENTURE_FIELDS = ("title", "introduction", "characters", "scenes", "handouts")


class CharacterFromFile(NamedTuple):
    sheet: Sheet
    notes: str


def read_character(
    game: AnyGame, file: str | bytes, *, new_under: HouseRules | None = None
) -> CharacterFromFile:
    """The character in a file, which must be a legal new one if `new_under` gives the house rules."""
    document, reader = parse_toml(file), Reader(forgiving=True, subject=_("The file"))
    if _kind(document) == "adventure":
        raise Refusal(
            _("This file is an adventure, not a character. Load it at a table, under Scenes."), "file"
        )
    sheet_file = _salvage(game, document, game.sheet_file, reader)
    sheet = _sheet_in(sheet_file, reader) if sheet_file else None
    if sheet and new_under:
        reader.faults += map(Refusal, sheet.departures(new_under))
    if reader.faults or sheet_file is None or sheet is None:
        raise Refusal(reader.refusal().message, "file")
    return CharacterFromFile(sheet, sheet_file.notes)


def read_sheet(game: AnyGame, file: str | bytes, *, new_under: HouseRules | None = None) -> Sheet:
    return read_character(game, file, new_under=new_under).sheet


def sheet_file(game: AnyGame, sheet: Sheet, notes: str = "") -> SheetFile[Any]:
    return replace(game.sheet_file.from_sheet(sheet), game=game.name, notes=notes)


def adventure_type(game: AnyGame) -> Any:
    generic: Any = AdventureFile
    return generic[game.sheet_file, game.plan, game.set_up_file]


def read_adventure(game: AnyGame, file: str | bytes, pictures: Collection[str] = ()) -> AnyAdventure:
    """`pictures` has the names of those that came with the file."""
    document, reader = parse_toml(file), Reader(forgiving=True, subject=_("The file"))
    if _kind(document) == "character":
        raise Refusal(_("This file is a character, not an adventure. Bring it in as a character."), "file")
    adventure: AnyAdventure | None = _salvage(game, document, adventure_type(game), reader)
    if adventure:
        for character in adventure.characters:
            _sheet_in(character, reader)
        try:
            if adventure.set_up:
                adventure.set_up.check()
        except Refusal as fault:
            reader.faults.append(fault)
        reader.faults += map(Refusal, islice(unclear_names(adventure, pictures), FAULTS_NAMED))
    if reader.faults or adventure is None:
        raise Refusal(reader.refusal().message, "file")
    return adventure


def _kind(document: dict[str, Any]) -> Literal["character", "adventure"] | None:
    """None if it has the fields of both or of neither. It is then read as what was asked for."""
    has_name = same_term("name", document) is not None
    if has_name == any(same_term(field, document) for field in ADVENTURE_FIELDS):
        return None
    return "character" if has_name else "adventure"


def _salvage(game: AnyGame, document: dict[str, Any], kind: type[T], reader: Reader) -> T | None:
    named = game_named_in(document)
    if not same_term(named, (game.name, game.title)):
        raise Refusal(
            _(
                "This file is for “{typed}”, and the game here is {title}.",
                typed=shorten(named),
                title=game.title,
            ),
            "file",
        )
    return reader.salvage(document, kind)


def _sheet_in(file: SheetFile[Any], reader: Reader) -> Sheet | None:
    try:
        sheet: Sheet = file.to_sheet().settled(None)
    except Refusal as fault:
        reader.faults.append(fault)
        return None
    return sheet
