"""Templates. Each game has an environment of its own, in which shared templates can import the game's."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any

import msgspec
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse

from oddtable import to_json
from oddtable.core.catalogs import languages
from oddtable.core.fields import describe, optional_fields, spell
from oddtable.core.foes import Foes
from oddtable.core.game import AnyGame
from oddtable.core.languages import reading
from oddtable.core.messages import Message, _, all_of, any_of, translated
from oddtable.core.state import Character, Scene, open_scene
from oddtable.core.story import Ending
from oddtable.core.story_events import RESULTS
from oddtable.core.toml_files import NOT_UTF8
from oddtable.core.values import find
from oddtable.table import art, content
from oddtable.table.codec import codec_of
from oddtable.table.table import Clock, Handout
from oddtable.table.view import SeatView
from oddtable.web import assets, messages
from oddtable.web.drawing import lazy_region, region
from oddtable.web.languages import COOKIE, SCREEN_COOKIE
from oddtable.web.live.attention import gathered
from oddtable.web.markdown import linked, markdown, quote_parts, without_marks

LONGEST_FRACTION = 200


@cache
def environment(game: AnyGame | None) -> Environment:
    loaders = [PackageLoader("oddtable.web")]
    if game:
        loaders += [PackageLoader(game.package), PackageLoader("oddtable.web", "templates/defaults")]
    templates = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= _filters()
    templates.globals |= {"game": game, **_globals(), **(_globals_of(game) if game else {})}
    return templates


def _filters() -> dict[str, Callable[..., Any]]:
    return {
        "all_of": all_of,
        "any_of": any_of,
        "decimal": messages.decimal,
        "exact": _exact,
        "find": find,
        "foes": Foes,
        "gathered": gathered,
        "json": to_json,
        "linked": linked,
        "markdown": markdown,
        "numbered_options": lambda labels: list(enumerate(labels)),
        "open_scene": open_scene,
        "options": _options,
        "original": messages.original,
        "percent": messages.percent,
        "qr": _qr,
        "quote_parts": quote_parts,
        "shorten": messages.shorten,
        "spell": spell,
        "tuple": tuple,
        "without_marks": without_marks,
    }


def _globals() -> dict[str, Any]:
    return {
        "_": messages.gettext,
        "ngettext": messages.ngettext,
        "reading": reading.get,
        "languages": languages,
        "region": region,
        "lazy_region": lazy_region,
        "emblem": emblem,
        "imports_of": assets.imports_of,
        "LANGUAGE_COOKIE": COOKIE,
        "SCREEN_LANGUAGE_COOKIE": SCREEN_COOKIE,
        "NOT_UTF8": NOT_UTF8,
        "RESULTS": RESULTS,
    }


def _globals_of(game: AnyGame) -> dict[str, Any]:
    house_rules: type = game.rules
    return {
        "rules": import_module(f"{game.package}.rules"),
        "house_rules": describe(house_rules),
        "rules_reference": partial(content.reference, game),
        "inspiration": partial(content.inspiration, game),
        "pitch_of": art.pitches(game).get,
        "fields_of": optional_fields,
        "show_prompt": _prompter(game),
        "refused_while_paused": codec_of(game).refused_while_paused,
    }


@cache
def macros_in(game: AnyGame, template: str) -> Any:
    """The template's macros, as attributes."""
    return environment(game).get_template(template).module


def macro(game: AnyGame, template: str, name: str) -> Callable[..., str]:
    found: Callable[..., str] = getattr(macros_in(game, template), name)
    return found


def page(
    request: Request, template: str, game: AnyGame | None = None, *, status: int = 200, **values: Any
) -> HTMLResponse:
    return HTMLResponse("".join(page_pieces(request, template, game, **values)), status)


def page_pieces(request: Request, template: str, game: AnyGame | None, **values: Any) -> Iterator[str]:
    """Every address in a page is relative, so that it works under any proxy's prefix."""
    root = "../" * (request.url.path.count("/") - 1)
    return (
        environment(game)
        .get_template(f"pages/{template}")
        .generate(root=root, static=root + assets.folder(), **values)
    )


@cache
def emblem(game: AnyGame) -> Markup:
    return Markup(environment(game).get_template("emblem.svg").render())


def tag_of(value: msgspec.Struct) -> str:
    return str(value.__struct_config__.tag)


def _prompter(game: AnyGame) -> Callable[[msgspec.Struct], str]:
    return lambda prompt: macro(game, "prompt.html", tag_of(prompt))(prompt)


def _exact(fraction: Fraction) -> str:
    text = to_json(fraction).strip('"')
    if len(text) <= LONGEST_FRACTION:
        return text
    return _("a fraction of {digits:,} digits", digits=len(text) - 1)


def _options(options: Iterable[Any]) -> tuple[tuple[Any, ...], ...]:
    return tuple(map(_option, options))


def _option(option: Any) -> tuple[Any, ...]:
    """As (value, label, note)."""
    if isinstance(option, tuple | list):
        return (*option, "")[:3]
    if isinstance(option, Character | SeatView):
        return option.id, option.name, ""
    if isinstance(option, Handout | Clock | Scene | Ending):
        return option.id, option.title, ""
    if isinstance(option, Message):
        return option, option, ""
    return option, str(option).replace("_", " ").capitalize(), ""


def _qr(link: str) -> Markup:
    return _titled_qr(link, translated(_("A QR code of the link")))


@lru_cache(maxsize=32)
def _titled_qr(link: str, title: str) -> Markup:
    import segno  # Only a page that shows a code pays for loading it.

    code = segno.make_qr(link, error="m")
    drawing = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title)
    return Markup(drawing.replace("<svg ", '<svg role="img" ', 1))
