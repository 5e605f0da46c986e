"""The way in to a table: taking a seat, or asking for one and waiting. See static/join.js."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden, TooLate, Unrecognised
from oddtable.core.values import Value
from oddtable.host import keys
from oddtable.host.live_table import LiveTable
from oddtable.store.keys import Reason
from oddtable.table.seat_names import claimable, claimed_by_name
from oddtable.table.seating import MUST_ASK
from oddtable.web.api.routes import NewSeat, answer, seated_by_invite
from oddtable.web.api.seats import NewClaim, claimed, invited_to
from oddtable.web.rendering import page
from oddtable.web.requests import SEAT_COOKIE, json_of, remember, table_of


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


async def list_seats(request: Request) -> Response:
    """Only the invite opens this, since it names who is at the table."""
    live = invited_to(request, (await json_of(request, NewSeat)).invite)
    state, here = live.table.play.state, {one.seat for one in live.followers if one.present}
    seats = [
        seat for seat in claimable(live.table.party) if not (seat.removed or (seat.stand_in and seat.held))
    ]
    away = [(one, state.character_of(one.id)) for one in seats if one.id not in here]
    seated = [(one, state.character_of(one.id)) for one in seats if one.id in here]
    return page(request, "join_seats.html", live.game, away=away, here=seated)


async def join(request: Request) -> Response:
    new, live = await json_of(request, JoinRequest), table_of(request)
    # A code that is scanned twice opens two tabs, and the other may have taken a seat by now.
    if new.name and _is_seated(request, live):
        return Response(status_code=204)
    # Without the invite, a stranger could learn from this who is at the table.
    if new.name and keys.matches(new.invite, live.keys.invite):
        seat = claimed_by_name(live.table.party, new.name)
        if seat and not (seat.removed or new.namesake):
            raise TooLate(_("{name} is already at this table.", name=seat.name), "name")
        if _why_signed_out(request, live) in ("removed", "turned_away"):
            raise Forbidden(MUST_ASK)
    seated = await seated_by_invite(request, new)
    return remember(request, Response(status_code=204), SEAT_COOKIE, seated.token)


async def claim(request: Request) -> Response:
    """The claim's token is the browser's cookie from the start, so it can be let in while it sleeps."""
    asked, live = await json_of(request, ClaimRequest), table_of(request)
    token = request.cookies.get(SEAT_COOKIE, "")
    if _is_seated(request, live):
        return answer(ClaimStatus(None))
    if asked.waiting and (waiting := live.claim_with(token)):
        return answer(ClaimStatus(waiting.id))
    if asked.waiting and (reason := _why_signed_out(request, live)):
        raise Unrecognised(keys.WHY_NOT_SEATED[reason])
    live.withdraw_claim(token)
    new = claimed(request, asked)
    return remember(request, answer(ClaimStatus(new.claim)), SEAT_COOKIE, new.token)


async def withdraw(request: Request) -> Response:
    table_of(request).withdraw_claim(request.cookies.get(SEAT_COOKIE, ""))
    return Response(status_code=204)


ROUTES = [
    Route("/t/{id}/invite", list_seats, methods=["POST"]),
    Route("/t/{id}/join", join, methods=["POST"]),
    Route("/t/{id}/claim", claim, methods=["POST"]),
    Route("/t/{id}/claim", withdraw, methods=["DELETE"]),
]
