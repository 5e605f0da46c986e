"""What a page should point out: the invite while people gather, and which seats have something to do."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal

from oddtable.core.messages import Message, _
from oddtable.core.state import scenes_begun
from oddtable.table.view import Common, SeatView, View, WaitView
from oddtable.web.base_url import BaseUrl


def join_link(base: BaseUrl, table_id: str, kind: Literal["invite", "seat"], code: str) -> str:
    return f"{base.url}/t/{table_id}/#{kind}={code}"


def invite_on_show(view: View, paces_scenes: bool) -> str | None:
    """A screen always shows the invite. An organiser sees it until play begins, unless nobody has a phone."""
    if not view.you.organises:
        return view.invite
    players = [seat for seat in view.seats if seat.role == "player"]
    if paces_scenes and view.scene_may_open:
        begun = True
    elif view.scenes or view.you.hosts:  # A player is not told of the scenes to come.
        begun = bool(scenes_begun(view.scenes))
    else:
        begun = any(character.seat for character in view.cast)
    return view.invite if not players or not (begun or all(seat.held for seat in players)) else None


def nobody_here(view: View) -> bool:
    return not any(seat.here for seat in view.seats if seat.role == "player" and seat.id != view.you.id)


def absent(view: View, arrived: Container[str]) -> tuple[str, ...]:
    """The names of those who have a device but have not been heard from at the table's present address."""
    expected = (seat for seat in view.seats if seat.role != "screen" and not (seat.held or seat.stand_in))
    return tuple([seat.name for seat in expected if not (seat.here or seat.link or seat.id in arrived)])


def newcomers(view: Common) -> list[SeatView]:
    """The players who have no character yet."""
    playing = {character.seat for character in view.cast}
    return [seat for seat in view.seats if seat.role == "player" and seat.id not in playing]


def seats_due(view: View) -> frozenset[str | None]:
    """None stands for the GM, whose move it is whenever there are characters and none of them is awaited."""
    awaited = {wait.seat for wait in view.waiting}
    playing = {character.seat for character in view.cast if character.seat}
    due = awaited or {seat.id for seat in newcomers(view)}
    return frozenset({*due, None} if playing and not awaited & playing else due)


def gathered(
    waits: Iterable[WaitView], you: str | None
) -> Iterator[tuple[Message, list[str], bool, list[WaitView]]]:
    """Each thing that is awaited: from whom by name, whether from you, and the waits themselves."""
    by_what: dict[Message, list[WaitView]] = {}
    for wait in waits:
        by_what.setdefault(wait.what.filled(who=""), []).append(wait)
    for what, alike in by_what.items():
        others = list(dict.fromkeys(wait.name for wait in alike if wait.seat != you))
        yours = any(wait.seat == you for wait in alike)
        yield what, [_("you"), *others] if yours else others, yours, alike
