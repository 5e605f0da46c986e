"""How much of the server one seat, or one stranger, may take."""

import asyncio
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple
from weakref import WeakValueDictionary

from token_bucket import Limiter, MemoryStorage

from oddtable.core.messages import _
from oddtable.core.refusal import TooFast
from oddtable.core.toml_files import SHEET_TEXT_LIMIT
from oddtable.host.claims import TOO_MANY_WAITING


class Allowance(NamedTuple):
    """A token bucket: it holds `amount`, and refills from empty in `seconds`."""

    amount: int
    seconds: int


COMMANDS = Allowance(200, 5)
FILE_CHARACTERS = Allowance(3 * SHEET_TEXT_LIMIT, 15)
POINTERS = Allowance(10, 5)
FAILED_JOINS = Allowance(30, 60)
CLAIMS = Allowance(30, 60)
WRONG_HOST_KEYS = Allowance(30, 60)
ADDRESS_GROUPS = 4096


class Rates:
    def __init__(self, *, enforced: bool) -> None:
        self._enforced = enforced
        self._limiters: dict[Allowance, Limiter] = {}
        self._hosts_addresses: set[str] = set()
        self._queues: WeakValueDictionary[tuple[str, ...], asyncio.Lock] = WeakValueDictionary()

    def count_command(self, table_id: str, seat_id: str) -> None:
        if self._exceeds(COMMANDS, f"{table_id} {seat_id}"):
            raise TooFast(
                _(
                    "A seat can send {amount} commands in {seconds} seconds. Wait a moment.",
                    amount=COMMANDS.amount,
                    seconds=COMMANDS.seconds,
                )
            )

    def count_file(self, table_id: str, seat_id: str, characters: int) -> None:
        """Reading a file takes time from every table, so a long one counts for more than a command.

        An adventure may be longer than the whole allowance, so none counts for more than a third of it.
        """
        if self._exceeds(FILE_CHARACTERS, f"{table_id} {seat_id}", min(characters, SHEET_TEXT_LIMIT)):
            raise TooFast(
                _(
                    "A seat can send {amount:,} characters of files in {seconds} seconds. Wait a moment.",
                    amount=FILE_CHARACTERS.amount,
                    seconds=FILE_CHARACTERS.seconds,
                )
            )

    def count_pointer(self, table_id: str, seat_id: str) -> None:
        if self._exceeds(POINTERS, f"{table_id} {seat_id}"):
            raise TooFast(
                _(
                    "A seat can point {amount} times in {seconds} seconds. Wait a moment.",
                    amount=POINTERS.amount,
                    seconds=POINTERS.seconds,
                )
            )

    def count_failed_join(self, address: str) -> None:
        if self._exceeds(FAILED_JOINS, f"join {_group(address)}"):
            raise TooFast(
                _(
                    "That is over {amount} wrong links in a minute. Ask the host for a new one.",
                    amount=FAILED_JOINS.amount,
                )
            )

    def count_claim(self, table_id: str, address: str) -> None:
        if self._exceeds(CLAIMS, f"{table_id} {_group(address)}"):
            raise TooFast(TOO_MANY_WAITING)

    def count_host_key(self, address: str, *, right: bool) -> None:
        """Past the limit the right key is refused too, or a guesser would still learn which it is.

        An address that has shown it before is spared, so that strangers cannot lock the host out.
        """
        if right and address in self._hosts_addresses:
            return
        if self._exceeds(WRONG_HOST_KEYS, f"key {_group(address)}"):
            raise TooFast(
                _(
                    "That is over {amount} wrong host keys in a minute. Wait a moment.",
                    amount=WRONG_HOST_KEYS.amount,
                )
            )
        if right:
            self._hosts_addresses.add(address)

    def one_at_a_time(self, *whose: str) -> asyncio.Lock:
        """A lock for this owner's slow work, so that a pile of it does not delay anyone else's."""
        return self._queues.setdefault(whose, asyncio.Lock())

    def _exceeds(self, allowance: Allowance, whose: str, cost: int = 1) -> bool:
        if allowance not in self._limiters:
            rate = allowance.amount / allowance.seconds
            self._limiters[allowance] = Limiter(rate, allowance.amount, MemoryStorage())
        return self._enforced and not self._limiters[allowance].consume(whose, cost)


def _group(address: str) -> int:
    """Addresses share counts, to bound memory. A household's whole IPv6 network counts as one."""
    with suppress(ValueError):
        address = str(IPv6Network((IPv6Address(address), 64), strict=False))
    return hash(address) % ADDRESS_GROUPS
