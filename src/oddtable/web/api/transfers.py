"""Whole tables out to a file, and in from one."""

from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from oddtable.core.messages import _
from oddtable.core.values import Value
from oddtable.store.database import saving
from oddtable.store.exports import BYTE_LIMIT, EXTENSION
from oddtable.web.api.downloads import attachment
from oddtable.web.api.operations import Operation
from oddtable.web.api.routes import answer
from oddtable.web.requests import as_host, chunks_of, table_of

CHUNK_BYTES = 256_000


class Imported(Value):
    id: str
    title: str


@Operation("host key", gives="application/zip")
async def export_table(request: Request) -> Response:
    """The whole table as one file, with its pictures and secrets but none of its keys."""
    host, live = as_host(request), table_of(request)
    with saving(), ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        await host.export_table(live.id, file)
        headers = attachment(live.table.title, EXTENSION) | {"content-length": str(file.tell())}
        on_failure.pop_all()
    return StreamingResponse(_chunks(file), headers=headers, media_type="application/zip")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


@Operation("host key", takes="application/zip", gives=Imported, status=201)
async def import_table(request: Request) -> Response:
    """Adds a new table from the bytes of an exported one. Resume it to get the GM's seat."""
    host = as_host(request)
    with saving(), TemporaryFile() as file:
        async for chunk in chunks_of(request, BYTE_LIMIT, _("A table's file")):
            file.write(chunk)
        imported = await host.import_table(file)
    return answer(Imported(imported.id, imported.title), 201)


API = [
    Route("/api/tables/{id}/export", export_table),
    Route("/api/imports", import_table, methods=["POST"]),
]
