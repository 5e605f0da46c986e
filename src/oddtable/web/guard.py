"""Every request comes from our own pages or from a script, and every answer gets the security headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden
from oddtable.web.problems import problem

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_host = urlsplit(public_url).netloc.lower() if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *SECURITY_HEADERS]
                if not any(name == b"cache-control" for name, _value in message["headers"]):
                    message["headers"].append((b"cache-control", b"no-store"))
            await send(message)

        app = self._app
        if (
            scope["type"] != "lifespan"
            and scope.get("method") not in ("GET", "HEAD")
            and self._foreign(scope)
        ):
            refusal = Forbidden(_("That came from another site's page, so it is refused."))
            app = problem(refusal) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _foreign(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        return origin is not None and origin.partition("://")[2] not in (
            headers.get("host"),
            self._public_host,
        )
