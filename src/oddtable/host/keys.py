"""Making and checking keys. All are random, and are compared in constant time."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from hmac import compare_digest

from msgspec.structs import replace

from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import Unrecognised
from oddtable.store.keys import Keys
from oddtable.table.seating import InviteRenewed, LinkRenewed, SeatRemoved

ID_BYTES = 5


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
        raise Unrecognised(_("This invite no longer works. Ask whoever runs the game for a new one."))


def seat_with_token(keys: Keys, token: str) -> tuple[str, bytes] | None:
    given = hashed(token)
    return next(((seat, known) for known, seat in keys.tokens.items() if compare_digest(given, known)), None)


def seat_with_link(keys: Keys, code: str) -> str | None:
    return next((seat for seat, known in keys.links.items() if matches(code, known)), None)


def with_token(keys: Keys, seat: str, token: str) -> Keys:
    return replace(keys, tokens={**keys.tokens, hashed(token): seat})


def without_link(keys: Keys, seat: str) -> Keys:
    return replace(keys, links={other: code for other, code in keys.links.items() if other != seat})


def after(keys: Keys, events: Iterable[Event]) -> Keys:
    """The keys once these events have revoked or renewed theirs."""
    for event in events:
        if isinstance(event, InviteRenewed):
            keys = replace(keys, invite=new_code())
        if isinstance(event, SeatRemoved | LinkRenewed):
            tokens = {known: seat for known, seat in keys.tokens.items() if seat != event.seat}
            keys = replace(without_link(keys, event.seat), tokens=tokens)
        if isinstance(event, LinkRenewed):
            keys = replace(keys, links={**keys.links, event.seat: new_code()})
    return keys
