"""The regions of a table's page, and the parts of the view that each one reads."""

from collections.abc import Iterable
from typing import Any

from oddtable.core.game import AnyGame
from oddtable.core.languages import reading
from oddtable.core.memo import Memo
from oddtable.core.messages import _
from oddtable.core.seats import Role, Seat
from oddtable.core.state import Scene, open_scene
from oddtable.host.live_table import LiveTable
from oddtable.table.log import Entry
from oddtable.table.view import Common, SeatView, View
from oddtable.web.base_url import BaseUrl
from oddtable.web.drawing import Macro, Region, region
from oddtable.web.live.attention import absent, invite_on_show, join_link, newcomers, nobody_here, seats_due
from oddtable.web.live.canvas import Cast, canvas_regions
from oddtable.web.live.story import own_story_regions, story_regions
from oddtable.web.rendering import macro, macros_in, tag_of

TEMPLATE = "table/regions.html"
SEATING = "table/seating.html"
STAGE = "table/stage.html"


def own_regions(live: LiveTable, view: View, base: BaseUrl, own: Seat) -> dict[str, Region]:
    """The regions that differ by seat. An outermost region goes by the id of the element that it fills."""
    game, you, memo = live.game, view.you, live.memo(view.you)
    macros, gm = macros_in(game, TEMPLATE), you.is_gm
    awaited = [wait.seat for wait in view.waiting]
    in_scene = memo(_in_scene, view.cast, view.in_scene, memo)
    regions: dict[str, Region] = {
        "whisper": (macros.whisper, view.seats, you.id),
        "waiting": (macros.waiting, view.waiting, None if gm else you.id if you.id in awaited else "", gm),
        "offers": (macros.offers, view.offers, gm),
        "prompt": _prompt(game, view),
        "handouts": (macros.handouts, () if gm else view.handouts, view.current_handout),
        "cast": (_cast, macros.character, in_scene, memo(_player_names, view.seats), view.character, gm),
        **own_story_regions(game, view, awaited),
    }
    if own.role != "player" or own.hosts:
        held = tuple([seat for seat in view.seats if seat.held])
        code = invite_on_show(view, game.paces_scenes)
        link = code and join_link(base, live.id, "invite", code)
        regions["invite"] = (macros_in(game, STAGE).invite, link, base, you.role, nobody_here(view))
        regions["switch"] = (macros.switch, held, you.id, seats_due(view) if held else ())
        if view.seating:
            arrivals, missing = macros_in(game, SEATING).arrivals, () if code else absent(view, live.arrived)
            regions["arrivals"] = (arrivals, view.seating.claims, missing, live.address_changed, base)
    return regions


def shared_regions(live: LiveTable, seat: Seat) -> dict[str, Region]:
    """The regions that are the same for every seat with this role. Some are inside `own_regions`."""
    memo = live.memo(seat)
    return memo(_shared_regions, live.game, live.common(seat), seat.role, memo)


def _shared_regions(game: AnyGame, view: Common, role: Role, memo: Memo) -> dict[str, Region]:
    macros, stage, gm = macros_in(game, TEMPLATE), macros_in(game, STAGE), role == "gm"
    in_scene = memo(_in_scene, view.cast, view.in_scene, memo)
    present = memo(_among, in_scene, view.on_stage)
    faceless = tuple([seat.name for seat in newcomers(view)])
    stand_ins = frozenset([seat.id for seat in view.seats if seat.stand_in])
    premise = view.premise if view.introducing else None
    regions: dict[str, Region] = {
        "title": (macros.title, view.title),
        "undo": (macros.undo, view.undo, view.redo),
        "pause": (macros.pause, view.safety.paused, gm),
        "people": (macros.people, view.seats),
        "board": (macros.board, view.board),
        "interlude": (macros.interlude, view.scenes, view.ended, role),
        "scene": (macros.scene, premise, view.scenes, memo(_lurking, in_scene, view.scenes), role),
        "faces": (stage.faces, present, faceless, stand_ins, gm),
        "faces/under": (stage.under_faces, view.board.under_faces()),
        "clocks": (macros.clocks, view.clocks, gm),
        "others": (macros.others, len(view.cast) > len(in_scene), gm),
    }
    if gm:
        regions["onward"] = (stage.onward, view.scenes, view.ended, view.story.finish)
    turns, awaited = view.board.turns_on_faces(), {wait.seat for wait in view.waiting if wait.seat}
    for one in present:
        regions[f"faces/{one.id}/turn"] = (stage.turn, turns.get(one.id), one.seat in awaited)
    regions |= memo(_sheet_regions, game, view.cast, view.in_scene, gm)
    return regions | story_regions(game, view.story) | canvas_regions(game, view, role, in_scene)


def _sheet_regions(game: AnyGame, cast: Cast, in_scene: tuple[str, ...], gm: bool) -> dict[str, Region]:
    """All that shows more of a character than their name and face."""
    macros, stage = macros_in(game, TEMPLATE), macros_in(game, STAGE)
    regions: dict[str, Region] = {}
    for one in _among(cast, in_scene):
        regions[f"cast/{one.id}/summary"] = (macros.sheet_summary, one.sheet)
        regions[f"cast/{one.id}/sheet"] = (macros.full_sheet, one.id, one.sheet, one.notes, gm)
        if not one.hidden:
            regions[f"faces/{one.id}/vitals"] = (stage.vitals, one.sheet)
    return regions


def _prompt(game: AnyGame, view: View) -> Region:
    if view.you.role == "player" and not view.character:
        return macros_in(game, TEMPLATE).newcomer, view.prompt, view.ready_made, view.start_now, view.making
    return (macro(game, "prompt.html", tag_of(view.prompt)), view.prompt) if view.prompt else (str,)


def _among(cast: Cast, ids: tuple[str, ...]) -> Cast:
    by_id = {one.id: one for one in cast}
    return tuple([by_id[one] for one in ids])


def nameplates(cast: Cast) -> Cast:
    return tuple([one.nameplate for one in cast])


def _in_scene(cast: Cast, ids: tuple[str, ...], memo: Memo) -> Cast:
    return _among(memo(nameplates, cast), ids)


def _lurking(in_scene: Cast, scenes: tuple[Scene[Any], ...]) -> Cast:
    listed = scene.listed if (scene := open_scene(scenes)) else ()
    return tuple([one for one in in_scene if one.hidden and one.id in listed])


def _player_names(seats: Iterable[SeatView]) -> tuple[tuple[str, str], ...]:
    return tuple([(seat.id, _("stand-in") if seat.stand_in else seat.name) for seat in seats])


def _cast(card: Macro, cast: Cast, players: Iterable[tuple[str, str]], own: str, gm: bool) -> str:
    """One's own character, then the other players', then those in sight, then those hidden."""
    names = dict(players)
    ordered = sorted(cast, key=lambda one: (one.id != own, not one.seat, one.hidden))
    return "".join([region(one.id, card, one, names.get(one.seat or ""), gm) for one in ordered])


def draw_log(live: LiveTable, entries: list[Entry], cast: Cast) -> str:
    """An entrance shows the face only of someone who is still in this seat's `cast`.

    An entry is wanted by one table's pages at one moment, so it is kept out of the cache of drawings.
    """
    entering = {one for entry in entries for line in entry.lines for one in line.enters}
    entrants = tuple([one.nameplate for one in cast if one.id in entering]) if entering else ()
    return live.memos.of(reading.get())(_draw_entries, live.game, entries, entrants)


def _draw_entries(game: AnyGame, entries: list[Entry], entrants: Cast) -> str:
    entry = macros_in(game, TEMPLATE).entry
    return "".join([str.strip(entry(one, entrants)) for one in entries])
