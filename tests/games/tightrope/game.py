from oddtable.core.game import Game
from tests.games.tightrope import play, views
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker
from tests.games.tightrope.state import Board, Plan

GAME = Game(
    name="tightrope",
    package=__package__,
    title="Tightrope",
    tagline="How far will you go?",
    credit="An example made for Oddtable.",
    rules=Rules,
    sheet=Walker,
    plan=Plan,
    board=Board,
    react=play.react,
    show=views.show,
    prompt=views.prompt,
    waiting=views.waiting,
)
