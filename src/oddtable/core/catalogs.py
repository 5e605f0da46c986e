"""The translations in `locales/`, a folder for each language. Nothing is read until someone needs it."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from oddtable.core.blanks import blanks_in

FOLDER = Path(__file__).parents[1] / "locales"
SHARED, SCRIPTS, MESSAGES, CONTENT = "shared.po", "scripts.po", "messages.po", "content.po"
NAME = "name.txt"
LINK = re.compile(r"\]\(|://|www\.")

MessageId = str | tuple[str, str]
"""The English, or its singular and plural."""


class Catalog(NamedTuple):
    """Each translation's forms, and which of them a count takes."""

    forms: dict[MessageId, tuple[str, ...]]
    plural: Callable[[int], int]


@cache
def languages() -> dict[str, str]:
    """What each language calls itself, by its code, such as "pt_BR"."""
    names = sorted(FOLDER.glob(f"*/{NAME}"))
    return {"en": "English"} | {  # not a sentence
        name.parent.name: name.read_text("utf-8").strip() for name in names
    }


@cache
def read_catalog(path: Path) -> Catalog:
    """A translation that is missing, doubtful or unsound is left out, and so is read in English."""
    from babel.messages.pofile import read_po  # A table that reads only English never loads Babel.

    found = read_po(path.read_text("utf-8").split("\n") if path.is_file() else [])
    forms: dict[MessageId, tuple[str, ...]] = {}
    for message in found:
        english = message.id if isinstance(message.id, str) else (message.id[0], message.id[1])
        given = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
        if english and not message.fuzzy and not fault_in(english, given, found.num_plurals, path.name):
            forms[english] = given
    return Catalog(forms, c2py(found.plural_expr))


def fault_in(english: MessageId, forms: Sequence[str], plurals: int, file: str) -> str | None:
    """Why these forms cannot stand for the English, in words for a translator."""
    sources = [english] if isinstance(english, str) else english
    if not all(forms):
        return "missing"
    if len(forms) != (wanted := 1 if isinstance(english, str) else plurals):
        return f"needs {wanted} forms"  # not a sentence
    if any(map(LINK.search, forms)) and not any(map(LINK.search, sources)):
        return "adds a link"
    if file == CONTENT:  # Its braces are only characters.
        return None
    allowed = [blanks_in(source) for source in sources]
    try:
        same = all(blanks_in(form) in allowed for form in forms)
    except ValueError:
        same = False
    return None if same else "its blanks differ"  # not a sentence
