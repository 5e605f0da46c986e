"""Frankengame, as the table knows it."""

from oddtable.core.autoplay import Autoplay
from oddtable.core.game import Game
from oddtable.core.messages import _
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play import choices, reactions, referee, stand_in
from oddtable.games.frankengame.sheet import Frank
from oddtable.games.frankengame.sheet_file import FrankFile
from oddtable.games.frankengame.state import Board, Plan
from oddtable.games.frankengame.views import board, coach, player

GAME = Game(
    name="frankengame",
    package="oddtable.games.frankengame",
    title="Frankengame",
    tagline=_("Monsters stitched together from each other’s ideas."),
    credit=_("Frankengame was written in 24 hours, by an author who is not known. This table is unofficial."),
    rules=Rules,
    sheet=Frank,
    sheet_file=FrankFile,
    plan=Plan,
    board=Board,
    react=reactions.react,
    show=board.show,
    prompt=player.prompt,
    waiting=board.waiting,
    autoplay=Autoplay(
        stand_in=stand_in.play, referee=referee.referee, choices=choices.choices, coach=coach.coach
    ),
)
