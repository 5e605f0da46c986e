"""The scripts, styles and icon that pages load.

Pages ask for them in a folder that is named for their contents, so a browser keeps them until any changes.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable import games

# On Windows, `mimetypes` reads the registry, which often calls a script plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FOR_EVER = "max-age=31536000, immutable"
STYLE_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)
# Indentation, and the comments that begin a line. A browser is not sent them.
FOR_READERS = re.compile(r"^ *(?://.*|/\*[\s\S]*?\*/)?", re.MULTILINE)
SCRIPT_IMPORT = re.compile(r'^import (?:[^";]+ from )?"(.+)";$', re.MULTILINE)


@cache
def _sources() -> dict[str, str]:
    """The text of each file, by its path. A game's are under the game's name."""
    packages = {"": "oddtable.web"} | {f"{name}/": package for name, package in games.PACKAGES.items()}
    return dict(
        sorted(one for at, package in packages.items() for one in _read(files(package) / "static", at))
    )


def _read(directory: Traversable, at: str) -> Iterator[tuple[str, str]]:
    for one in directory.iterdir():
        if one.is_dir():
            yield from _read(one, f"{at}{one.name}/")
        elif one.name.endswith(tuple(MEDIA_TYPES)):
            yield at + one.name, one.read_text("utf-8")


@cache
def folder() -> str:
    return f"static-{sha256(repr(_sources()).encode()).hexdigest()[:8]}/"


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


@cache
def text_of(path: str) -> str:
    """A style sheet comes with those that it imports in their places, which saves a request for each."""
    return STYLE_IMPORT.sub(
        lambda found: text_of(_beside(path, found[1])), FOR_READERS.sub("", _sources()[path])
    )


@cache
def imports_of(script: str) -> frozenset[str]:
    """Every module that must load before this one runs."""
    direct = [_beside(script, relative) for relative in SCRIPT_IMPORT.findall(_sources()[script])]
    return frozenset(direct).union(*map(imports_of, direct))


async def send(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in _sources():
        raise HTTPException(404)
    # A page that was opened before an upgrade still asks in the old folder.
    current = request.url.path.endswith(f"/{folder()}{path}")
    headers = {"cache-control": FOR_EVER if current else "no-cache"}
    return Response(text_of(path), headers=headers, media_type=MEDIA_TYPES[posixpath.splitext(path)[1]])


ROUTES = [Route("/static/{path:path}", send), Route("/static-{version}/{path:path}", send)]
