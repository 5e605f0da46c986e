"""A table's pages for reading and printing: the story, the rules, the GM's guide and sheets."""

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from oddtable.core.messages import translated
from oddtable.core.values import Id
from oddtable.host.live_table import LiveTable
from oddtable.table import content
from oddtable.web.api.downloads import in_batches, seen_character
from oddtable.web.markdown import document
from oddtable.web.pages.recap import whole_log
from oddtable.web.pages.transcripts import story_days
from oddtable.web.rendering import page, page_pieces
from oddtable.web.requests import Requester
from oddtable.web.routing import route


@route("GET /t/{id}/story")
async def story(request: Request, requester: Requester, live: LiveTable) -> Response:
    title, game_title = live.table.title, requester.view.game_title
    days = story_days(title, await whole_log(requester))
    pieces = page_pieces(request, "transcript.html", live.game, title=title, game_title=game_title, days=days)
    return StreamingResponse(in_batches(pieces), media_type="text/html")


@route("GET /t/{id}/rules")
async def rules(request: Request, requester: Requester, live: LiveTable) -> Response:
    view = requester.view
    return page(
        request, "rules.html", live.game, game_title=view.game_title, rules=view.rules, board=view.board
    )


@route("GET /t/{id}/guide")
async def guide(request: Request, requester: Requester, live: LiveTable) -> Response:
    return page(request, "guide.html", live.game, guide=document(translated(content.guide(live.game))))


@route("GET /t/{id}/sheet")
async def sheet(request: Request, requester: Requester, *, character: Id | None = None) -> Response:
    """With no character, the sheet is blank."""
    one = seen_character(requester, character) if character else None
    view, game = requester.view, requester.live.game
    shown, portrait = (one.sheet, one.portrait) if one else (None, None)
    return page(
        request,
        "sheet.html",
        game,
        game_title=view.game_title,
        sheet=shown,
        portrait=portrait,
        house_rules=view.rules,
        board=view.board,
    )
