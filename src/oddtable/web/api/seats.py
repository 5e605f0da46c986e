"""Taking a seat, or asking for one: as a returning player, or as a newcomer at a closed table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta
from starlette.requests import Request

from oddtable.core.refusal import NotFound, Unrecognised
from oddtable.core.values import Id, Name, Value
from oddtable.host import keys
from oddtable.host.live_table import LiveTable
from oddtable.web.api.routes import Seated
from oddtable.web.requests import KEY_LIMIT, address_of, host_of, table_of
from oddtable.web.routing import route


class NewSeat(Value):
    """`invite` is the table's, which needs a name, or the code in a seat's own link."""

    invite: Annotated[str, Meta(max_length=KEY_LIMIT)]
    name: Name | None = None


class NewClaim(NewSeat):
    """For a `seat`, or the one with this `name`. If there is none, or for a `namesake`, for a new one."""

    seat: Id | None = None
    namesake: bool = False


class Claimed(Value):
    claim: str
    token: str


@contextmanager
def counting_wrong_invites(request: Request) -> Iterator[LiveTable]:
    try:
        yield table_of(request)
    except (Unrecognised, NotFound):
        host_of(request).rates.count_failed_join(address_of(request))
        raise


def invited_to(request: Request, invite: str) -> LiveTable:
    with counting_wrong_invites(request) as live:
        keys.check_invite(live.keys, invite)
    return live


@route("POST /api/tables/{id}/seats", 201)
async def take_seat(request: Request, body: NewSeat) -> Seated:
    """Takes a seat with an invite."""
    with counting_wrong_invites(request) as live:
        return Seated(*await live.join(body.invite, body.name))


@route("POST /api/tables/{id}/claims", 202)
async def claim_seat(request: Request, body: NewClaim) -> Claimed:
    """Asks for a seat with an invite. The token works once the GM has sent `let_in` for the claim."""
    return claimed(request, body)


def claimed(request: Request, new: NewClaim) -> Claimed:
    live = invited_to(request, new.invite)
    host_of(request).rates.count_claim(live.id, address_of(request))
    claim, token = live.claim(new.name, new.seat, newcomer=new.namesake)
    return Claimed(claim.id, token)
