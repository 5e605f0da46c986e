"""FREAKS!, as the table knows it."""

from oddtable.core.autoplay import Autoplay
from oddtable.core.game import Game
from oddtable.core.messages import _
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.play import choices, reactions, referee, stand_in
from oddtable.games.freaks.sheet import Freak
from oddtable.games.freaks.sheet_file import FreakFile
from oddtable.games.freaks.state import Board, Plan
from oddtable.games.freaks.views import board, coach, player

GAME = Game(
    name="freaks",
    package="oddtable.games.freaks",
    title="FREAKS!",
    tagline=_("Monsters, torn between their nature and their better selves."),
    credit=_("FREAKS! is a game from a forum post whose author is not known. This table is unofficial."),
    gm_title=_("Judge"),
    rules=Rules,
    sheet=Freak,
    sheet_file=FreakFile,
    plan=Plan,
    board=Board,
    react=reactions.react,
    show=board.show,
    prompt=player.prompt,
    waiting=board.waiting,
    autoplay=Autoplay(
        stand_in=stand_in.stand_in, referee=referee.referee, choices=choices.choices, coach=coach.coach
    ),
)
