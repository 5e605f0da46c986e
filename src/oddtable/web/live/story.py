"""The regions in which an adventure runs itself: its goal, its outcomes, and with no GM its choices."""

from collections.abc import Container

from oddtable.core.game import AnyGame
from oddtable.core.state import open_scene
from oddtable.table.creation import HOST_NAME
from oddtable.table.story_view import StoryView
from oddtable.table.view import View
from oddtable.web.drawing import Region
from oddtable.web.rendering import macros_in

TEMPLATE = "table/story.html"


def story_regions(game: AnyGame, story: StoryView) -> dict[str, Region]:
    macros = macros_in(game, TEMPLATE)
    return {
        "goal": (macros.goal, story.goal),
        "telling": (macros.telling, story.afterword, story.ending, story.prize),
        "coach": (macros.coach, story.coaching),
        "finish": (macros.finish, story.finish, story.ending_due),
    }


def own_story_regions(game: AnyGame, view: View, awaited: Container[str | None]) -> dict[str, Region]:
    macros, story, you = macros_in(game, TEMPLATE), view.story, view.you
    playing = you.role == "player"
    vote = story.undo_vote if playing and story.undo_vote and story.undo_vote.voters else None
    may_help = you.is_gm or (playing and story.no_gm)
    waited_for = view.seats if playing and story.no_gm else ()
    gone = tuple([one for one in waited_for if one.id in awaited and not (one.here or one.stand_in)])
    waiting, may_resume = story.stand_ins_wait and may_help, playing and story.no_gm and view.safety.paused
    in_a_scene = may_resume and open_scene(view.scenes) is not None
    unnamed = you.hosts and view.introducing and you.name == HOST_NAME
    return {
        "hosting": (macros.hosting, unnamed, you.hosts and story.told),
        "choices": (macros.choices, view.choices, you.hosts and view.introducing),
        "stand-ins": (macros.stand_ins, you.id, you.stand_in, vote, waiting, gone, may_resume, in_a_scene),
    }
