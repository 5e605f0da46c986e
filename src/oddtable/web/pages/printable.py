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
from oddtable.web.requests import Visit, query_of


class SheetQuery(Value):
    """With no character, the sheet is blank."""

    character: Id | None = None


async def story(request: Request) -> Response:
    visit = Visit(request)
    live, title = visit.live, visit.live.table.title
    days = story_days(title, await whole_log(live, visit.viewer))
    pieces = page_pieces(request, "transcript.html", live.game, title=title, days=days)
    return StreamingResponse(in_batches(pieces), media_type="text/html")


async def rules(request: Request) -> Response:
    visit = Visit(request)
    return page(request, "rules.html", visit.live.game, rules=visit.live.view(visit.viewer).rules)


async def guide(request: Request) -> Response:
    game = Visit(request).live.game
    return page(request, "guide.html", game, guide=guide_of(game))


async def sheet(request: Request) -> Response:
    visit, wanted = Visit(request), query_of(request, SheetQuery).character
    one = seen_character(visit, wanted) if wanted else None
    shown, portrait = (one.sheet, one.portrait) if one else (None, None)
    rules = visit.live.view(visit.viewer).rules
    return page(request, "sheet.html", visit.live.game, sheet=shown, portrait=portrait, house_rules=rules)


ROUTES = [
    Route("/t/{id}/story", story),
    Route("/t/{id}/rules", rules),
    Route("/t/{id}/guide", guide),
    Route("/t/{id}/sheet", sheet),
]
