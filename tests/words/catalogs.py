"""What each catalog must hold. `python -m tests.words.catalogs [LANGUAGE...]` brings the catalogs up to date.

It keeps every translation whose English is unchanged, and starts the folder of a language that is new.
"""

import sys
import tomllib
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po
from msgspec import inspect as shapes

from oddtable import games
from oddtable.core import catalogs
from oddtable.core.catalogs import CONTENT, MESSAGES, NAME, SCRIPTS, SHARED, fault_in
from oddtable.core.messages import Shipped
from oddtable.core.shipped import texts_in
from oddtable.table import art, content

SOURCE = Path(__file__).parents[2] / "src" / "oddtable"
METHODS = [
    ("cli/**", "ignore"),
    ("**/terminal.py", "ignore"),
    ("**.py", "python"),
    ("**/templates/**.html", "jinja2"),
    ("**/static/**.js", "javascript"),
]
OPTIONS = {"**/templates/**.html": {"silent": "false"}, "**/static/**.js": {"parse_template_string": True}}
KEYWORDS = {name: DEFAULT_KEYWORDS[name] for name in ("_", "ngettext", "N_")} | {"name_": None}
DRAWINGS = ("faces.toml", ".svg")
HEADER = """msgid ""
msgstr ""
"Language: {code}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural_forms}\\n"

"""


@cache
def wanted():
    """For each catalog, by its path in a language's folder: each message, and the file that it comes from."""
    found = {SHARED: {}, SCRIPTS: {}}
    for path, _line, english, *_rest in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):
        package, folder, *_deeper = *Path(path).parts, ""
        game = package == "games" and folder in games.PACKAGES
        catalog = SCRIPTS if path.endswith(".js") else f"{folder}/{MESSAGES}" if game else SHARED
        found.setdefault(catalog, {}).setdefault(english, Path(path).as_posix())
    for name in games.PACKAGES:
        for text, path in content_of(games.load(name)):
            found.setdefault(f"{name}/{CONTENT}", {}).setdefault(text, path)
    return found


def content_of(game):
    """Each text that the game ships, in the order of its file. The types of the files say what is text."""
    loaded = (*content.everything(game), art.pitches(game))
    texts = {str(text) for text in texts_in(loaded) if isinstance(text, Shipped)} - {game.name}
    yield from ((words, "sheet fields") for words in _sheet_words(shapes.type_info(game.sheet)))
    yield from ((str(label), "inspiration.toml") for label in content.idea_labels(game).values())
    folder = Path(str(content.folder_of(game)))
    for file in sorted(folder.rglob("*.*"), key=lambda file: (len(file.relative_to(folder).parts), file)):
        if not file.name.endswith(DRAWINGS):
            source = file.read_text("utf-8")
            written = (
                _strings(tomllib.loads(source)) if file.suffix == ".toml" else content.paragraphs(source)
            )
            found = [(text, file.relative_to(folder).as_posix()) for text in written if text in texts]
            assert found, f"Nothing in {file} can be translated. Have content.everything read it."
            yield from found


def _strings(data):
    match data:
        case dict():
            for key, value in data.items():
                yield key
                yield from _strings(value)
        case list():
            for item in data:
                yield from _strings(item)
        case str():
            yield data.strip()


def _sheet_words(shape):
    """The log of a correction names the sheet's fields and choices."""
    match shape:
        case shapes.StructType():
            for field in shape.fields:
                yield field.name.replace("_", " ")
                yield from _sheet_words(field.type)
        case shapes.UnionType():
            for member in shape.types:
                yield from _sheet_words(member)
        case shapes.Metadata():
            yield from _sheet_words(shape.type)
        case shapes.CollectionType():
            yield from _sheet_words(shape.item_type)
        case shapes.LiteralType():
            yield from (value for value in shape.values if isinstance(value, str))


def translations(path):
    """Each message's forms, as the file has them. A fuzzy one counts as missing."""
    found = read_po(path.read_text("utf-8").split("\n") if path.exists() else [])
    return {
        one.id: ("",) if one.fuzzy else tuple(one.string) if one.pluralizable else (one.string,)
        for one in found
        if one.id
    }


def held_by(name, existing):
    """A game's catalog may also have its own wording of any shared message."""
    shared = wanted()[SHARED] if name.endswith(MESSAGES) else {}
    return {english: shared[english] for english in existing if english in shared} | wanted()[name]


def write(folder, name, forms):
    """One line a text, and no dates or line numbers, so that a file changes only when its words do."""
    catalog = Catalog(locale=folder.name)
    for english, source in held_by(name, forms).items():
        given = forms.get(english, ("",))
        catalog.add(english, given[0] if isinstance(english, str) else given, [(source, None)]).flags.clear()
    text = BytesIO()
    write_po(text, catalog, width=None, omit_header=True, include_lineno=False)
    header = HEADER.format(code=folder.name, plural_forms=catalog.plural_forms)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(header.encode() + text.getvalue().rstrip() + b"\n")


def update(folder):
    for name in wanted():
        write(folder, name, translations(folder / name))
    if not (folder / NAME).exists():
        own_name = Locale.parse(folder.name).get_display_name()
        (folder / NAME).write_text(f"{own_name[0].upper()}{own_name[1:]}\n", "utf-8")


def faults(folder):
    """As "catalog: what is wrong: the English"."""
    plurals = Catalog(locale=folder.name).num_plurals
    if not (folder / NAME).exists():
        yield f"{NAME}: missing"
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*.po")}
    yield from (f"{name}: stale" for name in sorted(present - wanted().keys()))
    for name in wanted():
        forms = translations(folder / name)
        held = held_by(name, forms)
        yield from (f"{name}: stale: {english!r}" for english in forms if english not in held)
        for english in held:
            if fault := fault_in(english, forms.get(english, ("",)), plurals, Path(name).name):
                yield f"{name}: {fault}: {english!r}"


def folders():
    return sorted(path for path in catalogs.FOLDER.glob("*") if path.is_dir())


if __name__ == "__main__":
    for one in [catalogs.FOLDER / code for code in sys.argv[1:]] or folders():
        update(one)
        print(f"{one.name}: {len(list(faults(one)))} to translate or correct")
