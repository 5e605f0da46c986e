"""The OpenAPI document is whole and true, and nothing made from it breaks the server."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from oddtable import games
from oddtable.core.commands import snake_case
from oddtable.table.codec import TABLE, codec_of
from oddtable.table.discovery import commands_in, questions_in
from oddtable.web.app import API
from tests.server import Server

TRUTHFUL = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
schemathesis.serializer.alias("application/zip", "application/octet-stream")
ROUTES = [(method, route.path_format) for route in API for method in route.methods - {"HEAD"}]


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("unlimited") / "data", env={"ODDTABLE_RATE_LIMIT": "off"}) as server:
        yield server


@pytest.fixture
def document(server):
    return server.http.get("/api/openapi.json").json()


def follow(document, reference):
    return document["components"]["schemas"][reference["$ref"].rpartition("/")[2]]


def test_it_is_valid_and_describes_every_route(document):
    schemathesis.openapi.from_dict(document).validate()
    operations = {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == set(ROUTES)
    assert [route for route, operation in operations.items() if not operation["summary"]] == []
    assert len({operation["operationId"] for operation in operations.values()}) == len(ROUTES)


def test_a_path_follows_the_servers_url_with_one_slash(server, document):
    assert document["servers"] == [{"url": server.url}]


def test_each_route_needs_the_key_that_it_says(server, document, gm):
    for method, path in sorted(ROUTES, key=lambda route: route[0] == "DELETE"):
        needs = {name for one in document["paths"][path][method.lower()]["security"] for name in one}
        for name, key in [("nothing", "none"), ("token", gm.token), ("host_key", server.key)]:
            response = server.http.request(
                method, path.replace("{id}", gm.table), headers={"authorization": f"Bearer {key}"}
            )
            assert (response.status_code != 401) == (not needs or name in needs), (method, path, name)


@pytest.mark.parametrize("name", games.PACKAGES)
def test_it_describes_every_command_and_question(document, name):
    game, schemas = games.load(name), document["components"]["schemas"]
    for union, kinds in [
        ("Command", commands_in(TABLE) + codec_of(game).own_commands),
        ("Question", questions_in(TABLE) + codec_of(game).own_questions),
    ]:
        assert {"$ref": f"#/components/schemas/{name}.{union}"} in schemas[union]["anyOf"]
        described = [follow(document, one) for one in schemas[f"{name}.{union}"]["oneOf"]]
        assert [one["properties"]["type"]["enum"] for one in described] == [
            [snake_case(kind.__name__)] for kind in kinds
        ]
        assert [one["title"] for one in described if not one.get("description")] == []


def fuzz(server, document, method, path, seat, examples):
    """Sends requests made from the document, both well and badly formed, with a key that lets them in."""
    schema = schemathesis.openapi.from_dict(document)
    operation = schema[path][method]
    key = (
        server.key
        if document["paths"][path][method.lower()]["security"] == [{"host_key": []}]
        else seat.token
    )
    well, badly = (operation.as_strategy(mode) for mode in schemathesis.GenerationMode)

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(well | badly)
    def send(case):
        if "{id}" in path:
            case.path_parameters["id"] = seat.table
        for name in ("wait", "as"):
            (case.query or {}).pop(name, None)
        headers = {"Authorization": f"Bearer {key}"}
        case.call_and_validate(base_url=server.url, headers=headers, checks=TRUTHFUL, timeout=30)

    send()


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_request_breaks_a_route(server, document, method, path):
    fuzz(server, document, method, path, server.open_table("frankengame", start="practice"), 8)


@pytest.mark.parametrize("name", games.PACKAGES)
@pytest.mark.parametrize(("union", "examples"), [("Command", 100), ("Question", 15)])
def test_no_command_or_question_breaks_a_game(server, document, name, union, examples):
    schemas = document["components"]["schemas"]
    schemas[union] = {"anyOf": schemas[f"{name}.{union}"]["oneOf"]}
    gm = server.open_table(name, start="practice")
    fuzz(server, document, "POST", f"/api/tables/{{id}}/{union.lower()}s", gm, examples)
