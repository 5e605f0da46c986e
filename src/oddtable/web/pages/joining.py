"""The way in to a table: taking a seat, or asking for one and waiting. See static/join.js."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, TooLate, Unrecognised
from oddtable.core.values import Value
from oddtable.host import keys
from oddtable.host.live_table import LiveTable
from oddtable.store.keys import Reason
from oddtable.table.seat_names import claimable, claimed_by_name
from oddtable.table.seating import MUST_ASK
from oddtable.web.api.seats import NewClaim, NewSeat, claimed, counting_wrong_invites, invited_to
from oddtable.web.rendering import page
from oddtable.web.requests import SEAT_COOKIE, remember
from oddtable.web.routing import answer, route


class JoinRequest(NewSeat):
    """`namesake` confirms that this is a different person from the seated one with that name."""

    namesake: bool = False


class ClaimRequest(NewClaim):
    """A page that is `waiting` asks again each second."""

    waiting: bool = False


class ClaimStatus(Value):
    """There is no `claim` once this browser is seated."""

    claim: str | None


def join_page(request: Request, live: LiveTable) -> Response:
    reason = _why_signed_out(request, live)
    return page(
        request,
        "join.html",
        live.game,
        title=live.table.title,
        closed=live.table.closed,
        signed_out=reason and keys.WHY_NOT_SEATED[reason],
    )


def _is_seated(request: Request, live: LiveTable) -> bool:
    with suppress(Unrecognised):
        live.recognise(request.cookies.get(SEAT_COOKIE, ""))
        return True
    return False


def _why_signed_out(request: Request, live: LiveTable) -> Reason | None:
    return live.keys.revoked.get(keys.hashed(request.cookies.get(SEAT_COOKIE, "")))


@route("POST /t/{id}/invite")
async def list_seats(request: Request, body: NewSeat) -> Response:
    """Only the invite opens this, since it names who is at the table."""
    live = invited_to(request, body.invite)
    state, here = live.table.play.state, {one.seat for one in live.followers if one.present}
    seats = [one for one in claimable(live.table.party) if not (one.removed or (one.stand_in and one.held))]
    return page(
        request, "join_seats.html", live.game, seats=seats, here=here, character_of=state.character_of
    )


@route("POST /t/{id}/join", 204)
async def join(request: Request, body: JoinRequest, live: LiveTable) -> Response | None:
    # A code that is scanned twice opens two tabs, and the other may have taken a seat by now.
    if body.name and _is_seated(request, live):
        return None
    # Without the invite, a stranger could learn from this who is at the table.
    if body.name and keys.matches(body.invite, live.keys.invite):
        seat = claimed_by_name(live.table.party, body.name)
        if seat and not (seat.removed or body.namesake):
            raise TooLate(_("{name} is already at this table.", name=seat.name), "name")
        if _why_signed_out(request, live) in ("removed", "turned_away"):
            raise Forbidden(MUST_ASK)
    with counting_wrong_invites(request):
        _seat, token = await live.join(body.invite, body.name)
    return remember(request, SEAT_COOKIE, token)


@route("POST /t/{id}/claim")
async def claim(request: Request, body: ClaimRequest, live: LiveTable) -> Response:
    """The claim's token is the browser's cookie from the start, so it can be let in while it sleeps."""
    token = request.cookies.get(SEAT_COOKIE, "")
    if _is_seated(request, live):
        return answer(ClaimStatus(None))
    if body.waiting and (waiting := live.claim_with(token)):
        return answer(ClaimStatus(waiting.id))
    if body.waiting and (reason := _why_signed_out(request, live)):
        raise Unrecognised(keys.WHY_NOT_SEATED[reason])
    live.withdraw_claim(token)
    new = claimed(request, body)
    return remember(request, SEAT_COOKIE, new.token, answer(ClaimStatus(new.claim)))


@route("DELETE /t/{id}/claim", 204)
async def withdraw(request: Request, live: LiveTable) -> None:
    live.withdraw_claim(request.cookies.get(SEAT_COOKIE, ""))
