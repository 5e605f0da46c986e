"""Friction Engine, as the table knows it."""

from oddtable.core.autoplay import Autoplay
from oddtable.core.game import Game
from oddtable.core.messages import _
from oddtable.core.sheet_files import file_of
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.play import reactions, referee, stand_in
from oddtable.games.friction.sheet import Hero, interview
from oddtable.games.friction.state import Board, Plan
from oddtable.games.friction.views import board, coach, player, waiting

GAME = Game(
    name="friction",
    package="oddtable.games.friction",
    title="Friction Engine",  # A name, not a sentence.
    tagline=_("Everyone pulls together, until it pays not to."),
    credit=_(
        "Friction Engine is by David Melhart (200 Word RPG Challenge 2017, CC BY 4.0). "
        "This table restates its rules and adds rulings, and is unofficial."
    ),
    paces_scenes=True,
    rules=Rules,
    sheet=Hero,
    sheet_file=file_of(Hero, interview),
    plan=Plan,
    board=Board,
    react=reactions.react,
    show=board.show,
    prompt=player.prompt,
    waiting=waiting.waiting,
    scene_may_open=lambda state: state.board.phase == "under_way" and state.board.attempt is None,
    autoplay=Autoplay(
        stand_in=stand_in.stand_in, referee=referee.referee, choices=referee.choices, coach=coach.coach
    ),
)
