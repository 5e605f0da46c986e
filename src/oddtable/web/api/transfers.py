"""Whole tables out to a file, and in from one."""

from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from oddtable.core.messages import _
from oddtable.core.values import Value
from oddtable.host.host import Host
from oddtable.host.live_table import LiveTable
from oddtable.store.database import saving
from oddtable.store.exports import BYTE_LIMIT, EXTENSION
from oddtable.web.api.downloads import attachment
from oddtable.web.requests import spooled_body
from oddtable.web.routing import route

CHUNK_BYTES = 256_000


class Imported(Value):
    id: str
    title: str


@route("GET /api/tables/{id}/export", gives="application/zip")
async def export_table(host: Host, live: LiveTable) -> Response:
    """The whole table as one file, with its pictures and secrets but none of its keys."""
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


@route("POST /api/imports", 201, takes="application/zip")
async def import_table(request: Request, host: Host) -> Imported:
    """Adds a new table from the bytes of an exported one. Resume it to get the GM's seat."""
    async with spooled_body(request, BYTE_LIMIT, _("A table's file")) as file:
        imported = await host.import_table(file)
    return Imported(imported.id, imported.title)
