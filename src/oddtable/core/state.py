"""The state of a game: its house rules, characters and scenes, and a board of its own."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec.structs import replace

from oddtable.core.house_rules import Rules
from oddtable.core.messages import Message, _
from oddtable.core.refusal import NotFound, Refusal, TooLate
from oddtable.core.seats import Party
from oddtable.core.story import Detour, Ending, Goal, Outcome, Progress
from oddtable.core.values import Item, Name, Value, art_key, by_id, find, put, without

if TYPE_CHECKING:
    from oddtable.core.visibility import AnySight


class Sheet(Value):
    """What a game writes down about a character. Whoever can see the character can see all of it.

    Every field but the name has a default, so that the GM can make someone from a name alone.
    """

    name: Name

    @property
    def face_key(self) -> str:
        return art_key(self.name)

    @property
    def down(self) -> bool:
        """Out of the fight. A scene is won when its foe is down, and lost when all the party are."""
        return False

    @property
    def named_numbers(self) -> dict[str, int]:
        """Those that its player can use by name in a free roll."""
        return {}

    def departures(self, rules: Any) -> Iterable[str]:
        """Each way in which this is not a legal new character, with the rule behind it."""
        raise NotImplementedError

    def settled(self, before: Self | None) -> Self:
        """This sheet made consistent after the GM's edit of `before`. Raises a Refusal if it cannot be."""
        return self

    def fresh(self) -> Self:
        """The sheet without the wounds and wear of play, as an adventure file holds it."""
        return self


class Plan(Value):
    """What a game lets a GM prepare for a scene. Every field has a default."""

    def with_foes(self, rename: Callable[[str], str]) -> Self:
        """The plan with each foe's name put through `rename`, if it names any."""
        return self


class PendingRoll(Value, Generic[Rules]):
    """A roll that has been called for and not yet made. It keeps the house rules that it was called under."""

    id: str
    rules: Rules

    @property
    def characters(self) -> tuple[str, ...]:
        """Those who take part, beginning with whoever acts."""
        raise NotImplementedError

    def called_off(self, sight: "AnySight") -> str | None:
        """What the log says if it is cancelled."""
        return _("The roll for {name} is called off.", name=sight.name(self.characters[0]))


class SoloRoll(PendingRoll[Rules]):
    """A pending roll that one character makes alone."""

    character: str

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.character,)


class Draft(Value):
    """The unfinished character of the seat with this id."""

    id: str

    @property
    def name(self) -> str:
        """The name that it has so far, which no other player can then take."""
        return ""


def known(items: Iterable[Item], item_id: str | None, unknown: str, field: str) -> Item:
    """What a command's `field` names."""
    item = find(items, item_id)
    if item is None:
        raise NotFound(unknown, field)
    return item


def still_open(steps: Iterable[Item], step_id: str, too_late: str) -> Item:
    """The step of play that a command answers. A second tap finds it gone, and is refused."""
    step = find(steps, step_id)
    if step is None:
        raise TooLate(too_late)
    return step


R = TypeVar("R", bound=PendingRoll[Any])
D = TypeVar("D", bound=Draft)


class Board(Value, Generic[R, D]):
    """What lies on a game's table besides characters and scenes. A game adds fields, each with a default."""

    too_late: ClassVar[Message] = _("That roll is over.")
    busy: ClassVar[Message] = _("A roll is already waiting for {name}. Finish it or call it off first.")
    draft_abandoned: ClassVar[Message] = _("{player}’s unfinished character is put away.")

    pending: tuple[R, ...] = ()
    drafts: tuple[D, ...] = ()

    @property
    def title(self) -> str:
        """The game's name, if it is the GM who names it."""
        return ""

    def seen_by(self, sight: "AnySight") -> Self:
        """The board without what `sight` may not see. Views and log lines get only this.

        By default it is empty, so that nothing is shown until a game says so.
        """
        return type(self)()

    def roll(self, roll_id: str) -> R:
        return still_open(self.pending, roll_id, self.too_late)

    def roll_of(self, character_id: str) -> R | None:
        return next((roll for roll in self.pending if character_id in roll.characters), None)

    def why_busy(self, *characters: "Character[Any] | None") -> str | None:
        """What stops a new roll for these characters, if one of them already has a roll waiting."""
        busy = (one for one in characters if one and self.roll_of(one.id))
        return next((self.busy.filled(name=one.name) for one in busy), None)

    def must_be_free(self, character: "Character[Any]", field: str | None = None) -> None:
        if reason := self.why_busy(character):
            raise Refusal(reason, field)

    def as_prepared(self, character: "Character[S]") -> "S":
        """The sheet of one of the GM's characters, ready to play again."""
        return character.sheet.fresh()

    def draft(self, seat_id: str | None) -> D | None:
        return find(self.drafts, seat_id)

    def without_draft(self, seat_id: str) -> Self:
        return replace(self, drafts=without(self.drafts, seat_id))


S = TypeVar("S", bound=Sheet)
P = TypeVar("P", bound=Plan)
B = TypeVar("B", bound=Board[Any, Any])


class Character(Value, Generic[S]):
    """A player's character, or with no seat the GM's. The notes are always the GM's secret."""

    id: str
    sheet: S
    seat: str | None = None
    hidden: bool = False
    notes: str = ""
    portrait: str | None = None
    face: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def face_key(self) -> str:
        """Which drawn face they have, with no portrait. It goes by their name until it is shuffled."""
        return self.face or self.sheet.face_key

    @property
    def nameplate(self) -> "Character[S]":
        """A copy whose sheet has only the name, so that a wound does not redraw a region that shows it."""
        return Character(
            self.id, type(self.sheet)(self.name), self.seat, self.hidden, "", self.portrait, self.face
        )

    def player(self, party: Party) -> str | None:
        """The seat that plays them. The GM plays the rest, and those whose player has left."""
        seat = find(party.seats, self.seat)
        return seat.id if seat and not seat.removed else None


class Offer(Value, Generic[S]):
    """A character from a file, waiting for the GM's approval. Its id is that of the seat that brought it."""

    id: str
    sheet: S


class Scene(Value, Generic[P]):
    """Players see the title and text once it opens. Opening it reveals its `cast`, but not those `lurking`.

    It also shows its `handouts` and its `goal`. The notes, the `plan` and the rest stay the GM's secret.
    With no GM, its `setbacks` answer failed rolls.
    """

    id: str
    title: str
    plan: P
    text: str = ""
    notes: str = ""
    cast: tuple[str, ...] = ()
    lurking: tuple[str, ...] = ()
    status: Literal["unplayed", "open", "played"] = "unplayed"
    picture: str | None = None
    chapter: str = ""
    goal: Goal = Goal()
    outcomes: tuple[Outcome, ...] = ()
    handouts: tuple[str, ...] = ()
    temptations: tuple[str, ...] = ()
    setbacks: tuple[str, ...] = ()

    @property
    def listed(self) -> tuple[str, ...]:
        return self.cast + self.lurking


def open_scene(scenes: Iterable[Scene[P]]) -> Scene[P] | None:
    return next((scene for scene in scenes if scene.status == "open"), None)


def scenes_begun(scenes: Iterable[Scene[P]]) -> tuple[Scene[P], ...]:
    """The played ones, and then any that is open."""
    return tuple([scene for scene in scenes if scene.status != "unplayed"])


def cast_in_scene(
    cast: Iterable[Character[S]], offstage: tuple[str, ...], scenes: tuple[Scene[Any], ...]
) -> tuple[Character[S], ...]:
    """On the stage, or hidden and ready to come on. One who is kept for another scene is not ready."""
    here = [one for one in cast if one.id not in offstage]
    if any(one.hidden for one in here):
        kept = {one for scene in scenes for one in scene.cast + scene.lurking}
        kept.difference_update(scene.listed if (scene := open_scene(scenes)) else ())
        here = [one for one in here if not (one.hidden and one.id in kept)]
    return tuple(here)


class Premise(Value):
    title: str = ""
    introduction: str = ""
    notes: str = ""


class State(Value, Generic[Rules, S, P, B]):
    """The GM's characters go `offstage` when a scene opens without them or ends, until brought on.

    The story has `ended` from when the GM ends it until play goes on. The table is `introducing` an
    adventure from when it is loaded or given a new title until a scene opens.
    """

    rules: Rules
    board: B
    cast: tuple[Character[S], ...] = ()
    offers: tuple[Offer[S], ...] = ()
    premise: Premise = Premise()
    scenes: tuple[Scene[P], ...] = ()
    offstage: tuple[str, ...] = ()
    ended: bool = False
    introducing: bool = True
    progress: Progress = Progress()
    endings: tuple[Ending, ...] = ()
    prize: str = ""
    detours: tuple[Detour, ...] = ()

    def character(self, character_id: str) -> Character[S]:
        return by_id(self.cast, character_id)

    def character_of(self, seat_id: str) -> Character[S] | None:
        for character in self.cast:
            if character.seat == seat_id:
                return character
        return None

    @property
    def player_characters(self) -> tuple[Character[S], ...]:
        """Those whose player has left are among them."""
        return tuple([one for one in self.cast if one.seat])

    def party_characters(self, party: Party) -> list[Character[S]]:
        """Those whose player is at the table."""
        seats = {seat.id for seat in party.players}
        return [one for one in self.cast if one.seat in seats]

    @property
    def open_scene(self) -> Scene[P] | None:
        return open_scene(self.scenes)

    @property
    def unplayed_scenes(self) -> tuple[Scene[P], ...]:
        return tuple([scene for scene in self.scenes if scene.status == "unplayed"])

    @property
    def next_scene(self) -> Scene[P] | None:
        return next((scene for scene in self.scenes if scene.status == "unplayed"), None)

    def in_scene(self, character: Character[S]) -> bool:
        return bool(cast_in_scene((character,), self.offstage, self.scenes))

    def with_on_stage(self, *ids: str) -> Self:
        return replace(self, offstage=tuple(one for one in self.offstage if one not in ids))

    def with_board(self, **changes: Any) -> Self:
        return replace(self, board=replace(self.board, **changes))

    def with_roll(self, roll: PendingRoll[Rules]) -> Self:
        return self.with_board(pending=put(self.board.pending, roll))

    def without_roll(self, roll_id: str) -> Self:
        return self.with_board(pending=without(self.board.pending, roll_id))

    def with_draft(self, draft: Draft) -> Self:
        return self.with_board(drafts=put(self.board.drafts, draft))

    def with_character(self, character_id: str, **changes: Any) -> Self:
        return replace(self, cast=put(self.cast, replace(self.character(character_id), **changes)))

    def with_sheet(self, character_id: str, **changes: Any) -> Self:
        return self.with_character(character_id, sheet=replace(self.character(character_id).sheet, **changes))


AnyState = State[Any, Any, Any, Any]
