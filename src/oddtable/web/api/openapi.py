"""The OpenAPI document, made from the routes, their docstrings and the types that they read and write."""

import re
from functools import cache
from importlib.metadata import version
from inspect import getdoc
from typing import Any, get_args

import msgspec
from starlette.requests import Request

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.values import Value
from oddtable.table.codec import codec_of
from oddtable.web.problems import Problem
from oddtable.web.requests import KEY_LIMIT, network_of, origin_of
from oddtable.web.routing import Endpoint, endpoints_in, route

Json = dict[str, Any]
SCHEMAS = "#/components/schemas/"
SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "One seat at one table."},
    "host_key": {"type": "http", "scheme": "bearer", "description": "In the link that the server prints."},
}
KEYS = {"host": "host_key"} | dict.fromkeys(("requester", "sender", "organiser", "gm"), "token")
REFUSAL = {
    "description": _("Refused, and nothing has changed."),
    "content": {"application/problem+json": {"schema": {"$ref": f"{SCHEMAS}Problem"}}},
}
LOOKING_AS = {
    "name": "as",
    "in": "query",
    "description": _("For a GM: a player's seat, or `screen`, to view the table as."),
    "schema": {"type": "string"},
}
ONCE_ONLY = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "maxLength": KEY_LIMIT}}


@route("GET /api/openapi.json", gives=Value)
async def show_document(request: Request) -> Json:
    """This document."""
    # Paths are appended to this, and a relative address would end in a slash of its own.
    servers = [{"url": network_of(request).reach.public_url or origin_of(request)}]
    return _document() | {"servers": servers}


@cache
def _document() -> Json:
    endpoints = endpoints_in("oddtable.web.api")
    paths: dict[str, Json] = {}
    for one in endpoints:
        paths.setdefault(one.path, {})[one.method.lower()] = _operation(one)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Oddtable", "version": version("oddtable")},
        "paths": dict(sorted(paths.items())),
        "components": {"schemas": _schemas(endpoints), "securitySchemes": SECURITY},
    }


def _operation(endpoint: Endpoint) -> Json:
    summary, _gap, more = (getdoc(endpoint.function) or "").partition("\n\n")
    keys = [KEYS[name] for name in endpoint.parameters if name in KEYS]
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"{(\w+)}", endpoint.path)
    ]
    parameters += _query(endpoint.query) if endpoint.query else []
    parameters += [ONCE_ONLY] if endpoint.idempotent else [LOOKING_AS] if "token" in keys else []
    success = {"description": "Done."} | (_content(endpoint.gives) if endpoint.gives else {})
    return {
        "operationId": endpoint.function.__name__,
        "summary": summary,
        "description": more,
        "security": [{key: []} for key in keys],
        "parameters": parameters,
        "responses": {str(endpoint.status): success, "4XX": REFUSAL, "5XX": REFUSAL},
    } | ({"requestBody": {"required": True, **_content(endpoint.takes)}} if endpoint.takes else {})


def _query(kind: type) -> list[Json]:
    schema = _components([kind])[1][kind.__name__]
    return [
        {"name": name, "in": "query", "required": name in schema["required"], "schema": field}
        for name, field in schema["properties"].items()
    ]


def _content(content: type | str) -> Json:
    if isinstance(content, str):
        return {"content": {content: {"schema": {"type": "string", "format": "binary"}}}}
    return {"content": {"application/json": {"schema": {"$ref": SCHEMAS + content.__name__}}}}


def _schemas(endpoints: list[Endpoint]) -> Json:
    given = _components([Problem, *(one.gives for one in endpoints if isinstance(one.gives, type))])[1]
    taken = _components([one.takes for one in endpoints if isinstance(one.takes, type)])[1]
    # An answer can hold more than its type says: each game has sheets, boards and odds of its own.
    schemas = {name: schema | {"additionalProperties": True} for name, schema in given.items()} | taken
    for name in games.PACKAGES:
        schemas |= _schemas_of(games.load(name))
    for kind in ("Command", "Question"):
        schemas[kind] = {
            "description": f"A {kind.lower()} of the table's own game.",
            "anyOf": [{"$ref": f"{SCHEMAS}{name}.{kind}"} for name in games.PACKAGES],
        }
    schemas["NewTable"]["properties"]["game"]["examples"] = list(games.PACKAGES)
    return schemas


def _schemas_of(game: AnyGame) -> Json:
    """Under the game's name, since one command can take a different sheet or plan in each game."""
    codec, prefix = codec_of(game), f"{game.name}."
    commands, questions = get_args(codec.commands), get_args(codec.questions) or (codec.questions,)
    references, schemas = _components([*commands, *questions, game.rules], prefix)
    for kind, reference in zip(commands + questions, references, strict=False):
        schemas[reference["$ref"].removeprefix(SCHEMAS + prefix)]["x-sent-by"] = kind.by
    schemas["Command"] = {"oneOf": references[: len(commands)]}
    schemas["Question"] = {"oneOf": references[len(commands) : -1]}
    return {prefix + name: schema for name, schema in schemas.items()}


def _components(kinds: list[type], prefix: str = "") -> tuple[tuple[Json, ...], Json]:
    return msgspec.json.schema_components(
        kinds, schema_hook=lambda message: {"type": "string"}, ref_template=f"{SCHEMAS}{prefix}{{name}}"
    )
