"""Making and checking keys. All are random, and are compared in constant time."""

import secrets
from collections.abc import Iterable, Mapping
from hashlib import sha256
from hmac import compare_digest

from msgspec.structs import replace

from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import Unrecognised
from oddtable.store.keys import Keys, Reason
from oddtable.table.claims import ClaimGranted, ClaimRefused
from oddtable.table.seat_events import InviteRenewed, LinkRenewed, SeatHeld, SeatRemoved

ID_BYTES = 5
REVOKED_LIMIT = 100
WHY_NOT_SEATED: dict[Reason | None, str] = {
    None: _("This link to the table no longer works. Ask the host for a new one."),
    "removed": _("This link to the table no longer works: you were removed."),
    "new_link": _("This link to the table no longer works: your seat has a new one."),
    "moved": _("This link to the table no longer works: another device has your seat."),
    "no_phone": _("This link to the table no longer works: your seat is now played with no phone."),
    "turned_away": _("You were not let in. If that is a mistake, talk to the host."),
}


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_code() -> str:
    """Shorter than a secret, to keep a QR code coarse."""
    return secrets.token_urlsafe(12)


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


def id_for(secret: str) -> str:
    return hashed(secret)[:ID_BYTES].hex()


def hashed(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()


def matches(given: str, expected: str) -> bool:
    return compare_digest(hashed(given), hashed(expected))


def check_invite(keys: Keys, invite: str) -> None:
    if not matches(invite, keys.invite):
        raise Unrecognised(_("This invite no longer works. Ask the host for a new one."))


def seat_with_token(keys: Keys, token: str) -> tuple[str, bytes] | None:
    given = hashed(token)
    return next(((seat, known) for known, seat in keys.tokens.items() if compare_digest(given, known)), None)


def seat_with_link(keys: Keys, code: str) -> str | None:
    return next((seat for seat, known in keys.links.items() if matches(code, known)), None)


def with_token(keys: Keys, seat: str, token: str) -> Keys:
    return replace(keys, tokens={**keys.tokens, hashed(token): seat})


def without_link(keys: Keys, seat: str) -> Keys:
    return replace(keys, links={other: code for other, code in keys.links.items() if other != seat})


def after(keys: Keys, events: Iterable[Event], claimed: Mapping[str, bytes]) -> Keys:
    """The keys once these events have revoked or renewed theirs. `claimed` has the hash for each claim."""
    for event in events:
        match event:
            case InviteRenewed():
                keys = replace(keys, invite=new_code())
            case SeatRemoved(seat):
                keys = _signed_out(keys, seat, "removed")
            case SeatHeld(seat):
                keys = _signed_out(keys, seat, "no_phone")
            case LinkRenewed(seat):
                keys = replace(_signed_out(keys, seat, "new_link"), links={**keys.links, seat: new_code()})
            case ClaimGranted(claim, seat):
                keys = _signed_out(keys, seat, "moved")
                keys = replace(keys, tokens={**keys.tokens, claimed[claim]: seat})
            case ClaimRefused(claim):
                keys = _revoking(keys, [claimed[claim]], "turned_away")
    return keys


def why_not_seated(keys: Keys, hashed_token: bytes) -> str:
    return WHY_NOT_SEATED[keys.revoked.get(hashed_token)]


def _signed_out(keys: Keys, seat: str, reason: Reason) -> Keys:
    theirs = [known for known, holder in keys.tokens.items() if holder == seat]
    return _revoking(without_link(keys, seat), theirs, reason)


def _revoking(keys: Keys, hashes: list[bytes], reason: Reason) -> Keys:
    tokens = {known: seat for known, seat in keys.tokens.items() if known not in hashes}
    revoked = [*keys.revoked.items(), *((one, reason) for one in hashes)]
    return replace(keys, tokens=tokens, revoked=dict(revoked[-REVOKED_LIMIT:]))
