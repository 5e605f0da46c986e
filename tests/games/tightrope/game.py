from oddtable.core.game import Game
from oddtable.core.messages import _
from oddtable.core.state import Plan
from tests.games.tightrope import views
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker
from tests.games.tightrope.state import Board

GAME = Game(
    name="tightrope",
    package=__package__,
    title="Tightrope",
    tagline=_("How far will you go?"),
    credit=_("An example made for Oddtable."),
    rules=Rules,
    sheet=Walker,
    plan=Plan,
    board=Board,
    prompt=views.prompt,
    waiting=views.waiting,
)
