"""The devices that are waiting to be let in to one table. None is stored: a waiting page asks again."""

import secrets
from collections.abc import Iterable

from oddtable.core.events import Event
from oddtable.core.messages import _
from oddtable.core.refusal import TooFast
from oddtable.core.seats import Claim
from oddtable.host import keys
from oddtable.table.claims import ClaimGranted, ClaimRefused
from oddtable.table.seat_events import InviteRenewed

CLAIM_LIMIT = 30
NUMBERS = range(100, 1000)
TOO_MANY_WAITING = _("Too many people are waiting to be let in. Try again in a moment.")


class Claims:
    """Each is known by the hash of a token, which becomes the seat's if the claim is granted."""

    def __init__(self) -> None:
        self._by_token: dict[bytes, Claim] = {}

    @property
    def waiting(self) -> tuple[Claim, ...]:
        return tuple(self._by_token.values())

    @property
    def tokens(self) -> dict[str, bytes]:
        return {claim.id: token for token, claim in self._by_token.items()}

    def add(self, name: str, seat: str | None) -> tuple[Claim, str]:
        """Gives the claim and its token."""
        if len(self._by_token) >= CLAIM_LIMIT:
            raise TooFast(TOO_MANY_WAITING)
        taken, token = self.tokens, keys.new_secret()
        number = secrets.choice([one for one in map(str, NUMBERS) if one not in taken])
        claim = self._by_token[keys.hashed(token)] = Claim(number, name, seat)
        return claim, token

    def with_token(self, token: str) -> Claim | None:
        return self._by_token.get(keys.hashed(token))

    def withdraw(self, token: str) -> Claim | None:
        return self._by_token.pop(keys.hashed(token), None)

    def settle(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, InviteRenewed):
                self._by_token = {}
            elif isinstance(event, ClaimGranted | ClaimRefused):
                self._by_token = {
                    token: one for token, one in self._by_token.items() if one.id != event.claim
                }
