"""Languages for tests: the real ones, with made-up words wherever they have none, and a pseudo-language."""

import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

from babel.messages import Catalog

from oddtable.core import catalogs as shipped
from tests.words import catalogs

# Babel writes Greek lists and dates with no Latin letter, so any that shows was not translated.
PSEUDO = "el"
TRANSLATED = ("es", "de")
ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒğĥíĵķĺɱñóþɋŕšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŤÚṼŴẊÝŽ")
BLANK = re.compile(r"(\{[^{}]*\})")


def lengthened(english):
    """About a third longer, as German is, with no letter that English has."""

    def words(text):
        return re.sub("[aeiou]", r"\g<0>\g<0>", text).translate(ACCENTED)

    return "".join(part if BLANK.fullmatch(part) else words(part) for part in BLANK.split(english))


def _fill(folder, make_up):
    others = Catalog(locale=folder.name).num_plurals - 1
    for name, messages in catalogs.wanted().items():
        real = {
            english: forms for english, forms in catalogs.translations(folder / name).items() if all(forms)
        }
        missing = [english for english in messages if english not in real]
        if missing:
            forms = ([one] if isinstance(one, str) else [one[0], *[one[1]] * others] for one in missing)
            made_up = (tuple(map(make_up, one)) for one in forms)
            catalogs.write(folder, name, real | dict(zip(missing, made_up, strict=True)))


@cache
def _made():
    temporary = TemporaryDirectory()
    root = Path(temporary.name)
    for code in (*TRANSLATED, PSEUDO):
        if code != PSEUDO:
            with suppress(FileNotFoundError):
                shutil.copytree(shipped.FOLDER / code, root / code)
        _fill(root / code, lengthened if code == PSEUDO else lambda english, code=code: f"{english} ({code})")
        if not (name := root / code / shipped.NAME).exists():
            name.write_text(lengthened(code), "utf-8")
    return temporary


def folder():
    return Path(_made().name)


def prelude():
    """Python that has a server use these languages."""
    return f"import pathlib, oddtable.core.catalogs as c; c.FOLDER = pathlib.Path({str(folder())!r});"


def in_language(code, catalog, english, **values):
    return shipped.read_catalog(folder() / code / catalog).forms[english][0].format(**values)
