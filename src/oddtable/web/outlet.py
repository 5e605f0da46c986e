"""uvicorn's WebSocket, with a way to send that needs no task and never waits."""

from asyncio import AbstractEventLoop, BaseTransport, Transport
from collections.abc import Callable
from typing import Any, cast

from starlette.websockets import WebSocket
from uvicorn import Config
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode


class Outlet(WebSocketsSansIOProtocol):
    """It is `clogged` while the other end is not reading, and calls `drained` when that is over."""

    def __init__(
        self,
        config: Config,
        server_state: ServerState,
        app_state: dict[str, Any],
        _loop: AbstractEventLoop | None = None,
    ) -> None:
        super().__init__(config, server_state, app_state | {"outlet": self}, _loop)
        self.clogged = False
        self.drained: Callable[[], None] | None = None

    def pour(self, message: bytes) -> None:
        if not self._wire.is_closing():
            self._wire.write(Frame(Opcode.BINARY, message).serialize(mask=False))

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = cast(Transport, transport)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.clogged = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.clogged = False
        if self.drained:
            self.drained()


def outlet_of(socket: WebSocket) -> Outlet:
    outlet: Outlet = socket.state.outlet
    return outlet
