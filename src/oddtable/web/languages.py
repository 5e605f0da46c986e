"""Which language a request is answered in: the one chosen from the menu, or else the browser's."""

from contextlib import suppress
from functools import lru_cache

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from oddtable.core.catalogs import languages
from oddtable.core.languages import ENGLISH, language, reading

# A GM's browser often drives the TV too, so the TV's choice is kept apart.
COOKIE, SCREEN_COOKIE = "oddtable_language", "oddtable_screen_language"
HEADER_LIMIT = 300


class InReadersLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and not scope["path"].startswith("/static"):
            reading.set(language(_wanted(HTTPConnection(scope))))
        await self._app(scope, receive, send)


def read_words_of(game: str) -> None:
    """Narrows this request's language to one game, since games translate the same word differently."""
    reading.set(language(reading.get().code, game))


def _wanted(request: HTTPConnection) -> str:
    if not request.scope["path"].startswith("/api/"):
        chosen = request.cookies.get(SCREEN_COOKIE if request.query_params.get("as") == "screen" else COOKIE)
        if chosen and chosen in languages():
            return chosen
    accepted = request.headers.get("accept-language")
    return best_match(accepted[:HEADER_LIMIT]) if accepted else ENGLISH.code


@lru_cache(maxsize=64)
def best_match(accept_language: str) -> str:
    """The most wanted language that is here. Any Portuguese is better than none, for a reader in Lisbon."""
    weights: dict[str, float] = {}
    for item in accept_language.lower().replace("-", "_").split(","):
        tag, _q, weight = "".join(item.split()).partition(";q=")
        with suppress(ValueError):
            weights.setdefault(tag, float(weight or 1))
    for tag in sorted(filter(weights.__getitem__, weights), key=weights.__getitem__, reverse=True):
        alike = [code for code in languages() if code.partition("_")[0] == tag.partition("_")[0]]
        if alike:
            return next((code for code in alike if code.lower() == tag), alike[0])
    return ENGLISH.code
