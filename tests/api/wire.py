"""Looking at what really crosses the wire: refusals, live connections, pictures and half-sent requests."""

import json
import socket
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from tempfile import TemporaryFile

from PIL import Image
from websockets.sync.client import connect

from oddtable.host.pictures import tidy

KEYS = count()


def refused(response, status):
    """The detail of a refusal, which must be a well-formed problem with this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == status
    assert problem["title"]
    return problem["detail"]


class Line:
    """A page's live connection, with no page. `heard` is every frame that it has been sent."""

    def __init__(self, connection):
        self.connection, self.heard = connection, []

    def receive(self):
        frame = self.connection.recv(timeout=60)
        self.heard.append(frame if isinstance(frame, bytes) else frame.encode())
        return json.loads(frame)

    def request(self, key=None, **message):
        key = key or f"line-{next(KEYS)}"
        self.connection.send(json.dumps({"key": key, **message}))
        while True:
            for reply in self.receive().get("replies", ()):
                if reply["key"] == key:
                    return reply


@contextmanager
def line_of(seat, query="", language="en", **options):
    address = f"ws://127.0.0.1:{seat.server.port}/t/{seat.table}/live{query}"
    headers = {"authorization": f"Bearer {seat.token}", "accept-language": language}
    with connect(
        address, additional_headers=headers, proxy=None, max_size=None, max_queue=None, **options
    ) as connection:
        yield Line(connection)


@contextmanager
def unfinished(seat, method, path, length=0):
    """A request whose head has been sent, and none of the body that it promises."""
    with socket.create_connection(("127.0.0.1", seat.server.port), timeout=60) as connection:
        connection.sendall(
            f"{method} /api/tables/{seat.table}{path} HTTP/1.1\r\nHost: table.test\r\n"
            f"Authorization: Bearer {seat.token}\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        yield connection


def picture(size=(8, 8), colour="red", kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def tidied(file):
    with TemporaryFile() as spooled:
        spooled.write(file)
        return tidy(spooled)


def upload(seat, file):
    return seat.request("POST", "/pictures", content=file).raise_for_status().json()["picture"]
