"""Looking back over a table's log: the recap, and the faces rolled so far."""

import asyncio

from oddtable.host.live_table import LiveTable
from oddtable.table.dice_statistics import face_counts
from oddtable.table.log import Entry, Viewer
from oddtable.web.rendering import macro
from oddtable.web.requests import Requester
from oddtable.web.routing import route

MOVES_AT_A_TIME = 100
BREAK_SECONDS = 3600
RECAP_REACH = 200
RECAP_MOMENTS = 4


async def whole_log(requester: Requester) -> list[Entry]:
    """Read a little at a time, so that every table plays on meanwhile."""
    entries, live, viewer = [], requester.live, requester.viewer
    for after in range(0, live.table.version, MOVES_AT_A_TIME):
        before = after + MOVES_AT_A_TIME + 1
        entries += live.log.latest(viewer, limit=MOVES_AT_A_TIME, after=after, before=before)
        await asyncio.sleep(0)
    return entries


def start_of_break(live: LiveTable, viewer: Viewer) -> int | None:
    """When play stopped, if it has stood still for a while. Chat and people arriving do not count as play."""
    step = live.table.play.last_step
    last = live.log.latest(viewer, limit=1, before=step.number + 1) if step else []
    return next((entry.at for entry in last if live.now() - entry.at > BREAK_SECONDS), None)


def recap_of(live: LiveTable, viewer: Viewer) -> str:
    """Where the story stands, and the last things that dice decided or that went well or badly."""
    moments = [
        line.text
        for entry in live.log.latest(viewer, limit=RECAP_REACH)
        if not entry.undone
        for line in entry.lines
        if line.tone in ("good", "bad") or (line.dice and line.tone != "aside")
    ]
    return macro(live.game, "table/recap.html", "recap")(live.view(viewer), moments[-RECAP_MOMENTS:])


@route("GET /t/{id}/recap")
async def recap(requester: Requester, live: LiveTable) -> str:
    return macro(live.game, "table/recap.html", "recap_panel")(recap_of(live, requester.viewer))


@route("GET /t/{id}/faces")
async def faces(requester: Requester, live: LiveTable) -> str:
    return macro(live.game, "table/recap.html", "faces_panel")(face_counts(await whole_log(requester)))
