"""The OpenAPI document, made from the routes, their docstrings and the types that they read and write."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from inspect import getdoc
from typing import Any, get_args

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable import games
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.values import Value, encode_json
from oddtable.table.codec import codec_of
from oddtable.web.api.operations import Content, Operation, operation_of
from oddtable.web.problems import Problem
from oddtable.web.requests import KEY_LIMIT, network_of, origin_of

Json = dict[str, Any]
SCHEMAS = "#/components/schemas/"
SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "One seat at one table."},
    "host_key": {"type": "http", "scheme": "bearer", "description": "In the link that the server prints."},
}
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


@Operation("nothing", gives=Value)
async def show_document(request: Request) -> Response:
    """This document."""
    # Paths are appended to this, and a relative address would end in a slash of its own.
    servers = [{"url": network_of(request).reach.public_url or origin_of(request)}]
    document = _document(request.app) | {"servers": servers}
    return Response(encode_json(document), media_type="application/json")


@cache
def _document(app: Starlette) -> Json:
    routes = [route for route in app.routes if isinstance(route, Route) and route.path.startswith("/api/")]
    paths: dict[str, Json] = {}
    for route in routes:
        for method in sorted((route.methods or set()) - {"HEAD"}):
            paths.setdefault(route.path_format, {})[method.lower()] = _operation(route)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Oddtable", "version": version("oddtable")},
        "paths": dict(sorted(paths.items())),
        "components": {"schemas": _schemas(routes), "securitySchemes": SECURITY},
    }


def _operation(route: Route) -> Json:
    declared = operation_of(route.endpoint)
    summary, _gap, more = (getdoc(route.endpoint) or "").partition("\n\n")
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in route.param_convertors
    ]
    parameters += _query(declared.query) if declared.query else []
    if declared.idempotent:
        parameters.append(ONCE_ONLY)
    elif declared.needs == "token":
        parameters.append(LOOKING_AS)
    success = {"description": "Done."} | (_content(declared.gives) if declared.gives else {})
    operation = {
        "operationId": route.name,
        "summary": summary,
        "description": more,
        "security": [] if declared.needs == "nothing" else [{declared.needs.replace(" ", "_"): []}],
        "parameters": parameters,
        "responses": {str(declared.status): success, "4XX": REFUSAL, "5XX": REFUSAL},
    }
    if declared.takes:
        operation["requestBody"] = {"required": True, **_content(declared.takes)}
    return operation


def _query(kind: type[Value]) -> list[Json]:
    schema = msgspec.json.schema_components([kind])[1][kind.__name__]
    return [
        {"name": name, "in": "query", "required": name in schema["required"], "schema": field}
        for name, field in schema["properties"].items()
    ]


def _content(content: Content) -> Json:
    if isinstance(content, str):
        return {"content": {content: {"schema": {"type": "string", "format": "binary"}}}}
    return {"content": {"application/json": {"schema": {"$ref": SCHEMAS + content.__name__}}}}


def _schemas(routes: Iterable[Route]) -> Json:
    declared = [operation_of(route.endpoint) for route in routes]
    given = _components([Problem, *(one.gives for one in declared if isinstance(one.gives, type))])
    taken = _components([one.takes for one in declared if isinstance(one.takes, type)])
    # An answer can hold more than its type says: each game has sheets, boards and odds of its own.
    schemas = {name: schema | {"additionalProperties": True} for name, schema in given.items()} | taken
    for name in games.PACKAGES:
        schemas |= _schemas_of(games.load(name))
    for kind in ("Command", "Question"):
        each = (f"{name}.{kind}" for name in games.PACKAGES)
        schemas[kind] = {
            "description": f"A {kind.lower()} of the table's own game.",
            "anyOf": [{"$ref": SCHEMAS + name} for name in each if name in schemas],
        }
    schemas["NewTable"]["properties"]["game"]["examples"] = list(games.PACKAGES)
    return schemas


def _schemas_of(game: AnyGame) -> Json:
    """Under the game's name, since one command can take a different sheet or plan in each game."""
    codec, prefix = codec_of(game), f"{game.name}."
    unions = {"Command": codec.commands, "Question": codec.questions}
    members: dict[str, tuple[Any, ...]] = {
        name: get_args(union) or (union,) for name, union in unions.items() if union
    }
    kinds = [kind for some in members.values() for kind in some]
    references, components = msgspec.json.schema_components(
        [*kinds, game.rules], ref_template=f"{SCHEMAS}{prefix}{{name}}"
    )
    schemas: Json = {prefix + name: schema for name, schema in components.items()}
    reference_to = dict(zip(kinds, references, strict=False))
    for kind, reference in reference_to.items():
        schemas[reference["$ref"].removeprefix(SCHEMAS)]["x-sent-by"] = kind.by
    for name, some in members.items():
        schemas[prefix + name] = {"oneOf": [reference_to[kind] for kind in some]}
    return schemas


def _components(kinds: list[type]) -> Json:
    return msgspec.json.schema_components(
        kinds, schema_hook=lambda message: {"type": "string"}, ref_template=f"{SCHEMAS}{{name}}"
    )[1]
