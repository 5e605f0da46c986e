"""A table's pages for reading and printing: the story, the rules, the GM's guide and sheets."""

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from oddtable.core.values import Id, Value
from oddtable.web.api.downloads import in_batches, seen_character
from oddtable.web.live.panels import guide_of
from oddtable.web.pages.recap import whole_log
from oddtable.web.pages.transcripts import story_days
from oddtable.web.rendering import page, page_pieces
from oddtable.web.requests import Requester, query_of


class SheetQuery(Value):
    """With no character, the sheet is blank."""

    character: Id | None = None


async def story(request: Request) -> Response:
    requester = Requester(request)
    live, title = requester.live, requester.live.table.title
    days = story_days(title, await whole_log(live, requester.viewer))
    pieces = page_pieces(request, "transcript.html", live.game, title=title, days=days)
    return StreamingResponse(in_batches(pieces), media_type="text/html")


async def rules(request: Request) -> Response:
    requester = Requester(request)
    view = requester.live.view(requester.viewer)
    return page(request, "rules.html", requester.live.game, rules=view.rules, board=view.board)


async def guide(request: Request) -> Response:
    game = Requester(request).live.game
    return page(request, "guide.html", game, guide=guide_of(game))


async def sheet(request: Request) -> Response:
    requester, wanted = Requester(request), query_of(request, SheetQuery).character
    one = seen_character(requester, wanted) if wanted else None
    shown, portrait = (one.sheet, one.portrait) if one else (None, None)
    view, game = requester.live.view(requester.viewer), requester.live.game
    return page(
        request, "sheet.html", game, sheet=shown, portrait=portrait, house_rules=view.rules, board=view.board
    )


ROUTES = [
    Route("/t/{id}/story", story),
    Route("/t/{id}/rules", rules),
    Route("/t/{id}/guide", guide),
    Route("/t/{id}/sheet", sheet),
]
