"""A table as one frozen value, and the context and events that work on the whole of it."""

from typing import Any, Generic, Protocol, Self, TypeVar

from msgspec.structs import replace

from oddtable.core.commands import CommandContext
from oddtable.core.dice import Dice
from oddtable.core.events import Event, Line
from oddtable.core.game import AnyGame
from oddtable.core.messages import _
from oddtable.core.refusal import Forbidden
from oddtable.core.seats import Audience, Claim, Party, Seat
from oddtable.core.state import AnyState, State
from oddtable.core.values import Value, find
from oddtable.table.content import inspiration

GameState = TypeVar("GameState", bound=AnyState)


class LineVersions(Value):
    """An event as the log holds it: one line for those in the `audience`, and another for everyone else."""

    public: Line | None = None
    private: Line | None = None
    audience: Audience | None = None

    def line_for(self, seat: Seat | None) -> Line | None:
        return self.private if seat and self.audience and self.audience.includes(seat) else self.public


class Step(Value):
    """The step of play that an undo would take back."""

    number: int
    headline: LineVersions
    reveals: bool = False


class Handout(Value):
    """Hidden until it is shown to everyone, or to the seats in `shown_to`."""

    id: str
    title: str
    text: str = ""
    picture: str | None = None
    public: bool = False
    shown_to: tuple[str, ...] = ()

    def is_seen_by(self, seat: Seat) -> bool:
        return self.public or Audience(self.shown_to).includes(seat)


class Clock(Value):
    id: str
    title: str
    segments: int
    filled: int = 0
    hidden: bool = False


class Showing(Value):
    """A handout was shown to a seat, or to everyone, when this many scenes had begun."""

    handout: str
    to: str | None
    scenes_begun: int


class Play(Value, Generic[GameState]):
    """All that an undo takes back. With no GM, `judges` has those who have judged, the latest last."""

    state: GameState
    handouts: tuple[Handout, ...] = ()
    clocks: tuple[Clock, ...] = ()
    last_step: Step | None = None
    last_step_by_person: Step | None = None
    judges: tuple[str, ...] = ()
    showings: tuple[Showing, ...] = ()


class UndoVotes(Value):
    step: int = 0
    seats: tuple[str, ...] = ()


class Safety(Value):
    paused: bool = False
    lines: tuple[str, ...] = ()
    veils: tuple[str, ...] = ()


class Notebook(Value):
    """The private notes of the seat with this id."""

    id: str
    text: str


class Stroke(Value):
    """`points` is as in an SVG polyline: "x,y x,y". `colour` is the number of the seat, counting from 0."""

    id: str
    seat: str
    colour: int
    points: str


class Place(Value):
    """Where the face of the character with this id is."""

    id: str
    x: int
    y: int


class Canvas(Value):
    """What has been put on the picture of the scene or handout with this id."""

    id: str
    strokes: tuple[Stroke, ...] = ()
    places: tuple[Place, ...] = ()


class Table(Value, Generic[GameState]):
    """`version` is the number of the latest move, and `undos` those of the undos that can be taken back."""

    play: Play[GameState]
    version: int = 0
    title: str = ""
    start_now: bool = False
    party: Party = Party()
    safety: Safety = Safety()
    notebooks: tuple[Notebook, ...] = ()
    undos: tuple[int, ...] = ()
    canvases: tuple[Canvas, ...] = ()
    players_draw: bool = False
    undo_votes: UndoVotes = UndoVotes()
    lesson: bool = False
    closed: bool = False

    @property
    def pictures(self) -> set[str]:
        """Those that a scene, a handout or a portrait shows now."""
        shown = [
            *(one.picture for one in self.play.state.scenes),
            *(one.picture for one in self.play.handouts),
            *(one.portrait for one in self.play.state.cast),
        ]
        return set(filter(None, shown))

    def canvas(self, canvas_id: str) -> Canvas:
        return find(self.canvases, canvas_id) or Canvas(canvas_id)

    def with_play(self, **changes: Any) -> Self:
        return replace(self, play=replace(self.play, **changes))


AnyTable = Table[AnyState]


def bare_table(game: AnyGame) -> AnyTable:
    return Table(Play(State(game.rules(), game.board())))


def only_the_gm(game: AnyGame) -> Forbidden:
    return Forbidden(_("Only the {gm} can do that.", gm=game.gm_title))


class World(Protocol):
    """What a command needs from outside the table: dice, the time, storage and who is asking."""

    dice: Dice

    @property
    def claims(self) -> tuple[Claim, ...]:
        """The devices that are waiting to be let in."""

    def now(self) -> int:
        """Seconds since 1970."""

    def recall(self, version: int) -> AnyTable:
        """The table as it was at an earlier version."""

    def has_picture(self, picture: str) -> bool: ...


class TableContext(CommandContext[Any, Any, Any, Any]):
    __slots__ = ("game", "table", "world")

    def __init__(self, game: AnyGame, table: AnyTable, seat: Seat, dice: Dice, world: World) -> None:
        super().__init__(table.play.state, table.party, seat, dice, table.version + 1)
        self.game = game
        self.table = table
        self.world = world

    def must_be_gm_if_there_is_one(self) -> None:
        if not (self.seat.is_gm or self.party.no_gm):
            raise only_the_gm(self.game)

    @property
    def ideas(self) -> object:
        return inspiration(self.game)

    @property
    def paused(self) -> bool:
        return self.table.safety.paused


class TableEvent(Event):
    """An event that changes more of the table than the game's state."""

    def change(self, table: AnyTable) -> AnyTable:
        raise NotImplementedError
