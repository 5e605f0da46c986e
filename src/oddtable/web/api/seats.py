"""Asking for a seat, for a returning player or for a newcomer at a closed table."""

from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from oddtable.core.values import Id, Name, Value
from oddtable.host import keys
from oddtable.host.live_table import LiveTable
from oddtable.web.api.operations import Operation
from oddtable.web.api.routes import answer
from oddtable.web.requests import KEY_LIMIT, address_of, counting_wrong_invites, host_of, json_of, table_of


class NewClaim(Value):
    """For a `seat`, or the one with this `name`. If there is none, or for a `namesake`, for a new one."""

    invite: Annotated[str, Meta(max_length=KEY_LIMIT)]
    name: Name | None = None
    seat: Id | None = None
    namesake: bool = False


class Claimed(Value):
    claim: str
    token: str


def invited_to(request: Request, invite: str) -> LiveTable:
    with counting_wrong_invites(request):
        live = table_of(request)
        keys.check_invite(live.keys, invite)
    return live


def claimed(request: Request, new: NewClaim) -> Claimed:
    live = invited_to(request, new.invite)
    host_of(request).rates.count_claim(live.id, address_of(request))
    claim, token = live.claim(new.name, new.seat, newcomer=new.namesake)
    return Claimed(claim.id, token)


@Operation("nothing", NewClaim, Claimed, 202)
async def claim_seat(request: Request) -> Response:
    """Asks for a seat with an invite. The token works once the GM has sent `let_in` for the claim."""
    return answer(claimed(request, await json_of(request, NewClaim)), 202)
