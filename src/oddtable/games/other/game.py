from oddtable.core.game import Game
from oddtable.core.messages import _
from oddtable.core.sheet_files import file_of
from oddtable.games.other.house_rules import Rules
from oddtable.games.other.play.setting_up import SetUpInAdventure, react
from oddtable.games.other.rules import example
from oddtable.games.other.sheet import Sheet, interview
from oddtable.games.other.state import TITLE, Board, Plan
from oddtable.games.other.views.board import show, waiting
from oddtable.games.other.views.gm import gm_prompt
from oddtable.games.other.views.player import player_prompt

GAME = Game(
    name="other",
    package=__package__,
    title=TITLE,
    tagline=_(
        "Bring next week’s one-page game: write its sheet once, and get exact odds. Or try ours, Night Post."
    ),
    credit=_("Night Post, the example for any other game, was made for Oddtable."),
    rules=Rules,
    sheet=Sheet,
    plan=Plan,
    board=Board,
    sheet_file=file_of(Sheet, interview),
    set_up_file=SetUpInAdventure,
    react=react,
    show=show,
    prompt=lambda sight, seat: gm_prompt(sight) if seat.is_gm else player_prompt(sight, seat),
    waiting=waiting,
    own_content=example,
    ready_made_fit=lambda state: (
        state.board.set_up is not None and state.board.set_up.title == example().title
    ),
)
