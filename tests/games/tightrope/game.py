from oddtable.core.game import Game
from tests.games.tightrope import play, view
from tests.games.tightrope.house_rules import Rules
from tests.games.tightrope.sheet import Walker, WalkerFile
from tests.games.tightrope.state import Board, Plan

GAME = Game(
    name="tightrope",
    package=__package__,
    title="Tightrope",
    tagline="How far will you go?",
    credit="An example made for Oddtable.",
    rules=Rules,
    sheet=Walker,
    sheet_file=WalkerFile,
    plan=Plan,
    board=Board,
    commands=(play.MakeWalker, play.CallDare, play.Walk, play.CancelDare),
    events=(play.Dared, play.Walked, play.DareCancelled),
    questions=(view.DareOdds,),
    react=play.react,
    show=view.show,
    prompt=view.prompt,
    waiting=view.waiting,
)
