"""The `oddtable` command, quick to let tables go, with one more route that counts the work it has done."""

import sys
from collections import Counter

from starlette.responses import JSONResponse
from starlette.routing import Route

COMMAND = (sys.executable, "-m", __spec__.name)


def watch():
    from oddtable.host import host
    from oddtable.web import app
    from oddtable.web.live import frames

    work = Counter()
    catch_up = frames.LivePage.catch_up

    def counted(page, replies):
        work[f"frames for {page._requester.holder.seat}"] += 1
        return catch_up(page, replies)

    async def report(request):
        tables = request.app.state.host
        tables.database.set_progress_handler(lambda: work.update(["steps of SQLite"]), 1)
        return JSONResponse({**work, "loaded": list(tables._loaded)})

    host.IDLE_SECONDS = 0.05
    frames.LivePage.catch_up = counted
    app.API.insert(0, Route("/watched", report))


if __name__ == "__main__":
    from oddtable.cli.main import main

    watch()
    main()
