"""A scene's plan, and the board: freaks being made, what waits for dice or an answer, and stones earned."""

from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.foes import Rename
from oddtable.core.messages import Message, _
from oddtable.core.names import folded_name
from oddtable.core.values import OptionalPhrase, Phrase, Value, find, put
from oddtable.games.freaks.house_rules import Rules
from oddtable.games.freaks.rules import Colour, Difficulty, Trait
from oddtable.games.freaks.sheet import ASSET_LIMIT, Freak


class Suggestion(Value):
    """A roll that a scene may call for. Players name their own skills, so it names only the trait.

    With `save`, the player rolls that trait's save, and any `opponent` is the one who acts.
    """

    purpose: Phrase
    trait: Trait = "mind"
    save: bool = False
    difficulty: Difficulty = "medium"
    harmless: bool = False
    opponent: OptionalPhrase = ""
    opponent_skill: OptionalPhrase = ""
    fight: bool = False


class Plan(state.Plan):
    rolls: Annotated[tuple[Suggestion, ...], Meta(max_length=20)] = ()

    def with_foes(self, rename: Rename) -> Self:
        rolls = tuple(replace(roll, opponent=rename(roll.opponent)) for roll in self.rolls)
        return replace(self, rolls=rolls)


class Draft(state.Draft):
    sheet: Freak

    @property
    def name(self) -> str:
        return self.sheet.name


class Side(Value):
    """One character's part in an action. `assets` names a possession once for each charge.

    `stone` is the quality named in spending one. With no `skill` the roll is unskilled.
    It is `allowed` once the Judge has said that its assets fit, and `refused` names any that do not.
    """

    character: str
    skill: str = ""
    declared: bool = False
    assets: tuple[str, ...] = ()
    stone: str = ""
    refused: tuple[str, ...] = ()
    allowed: bool = False

    def seen_by(self, sight: "Sight") -> "Side":
        """Of someone hidden, players know only whether the roll still waits for them."""
        return self if sight.character(self.character) else Side(self.character, declared=self.declared)


class Action(state.PendingRoll[Rules]):
    """It is contested if it has a defender, and a contest can be a `fight` (F6).

    `resists` is the monstrous quality whose temptation the roll is to resist (F9).
    The actor may change to another skill of the trait `any_skill`.
    """

    actor: Side
    defender: Side | None = None
    difficulty: Difficulty = "medium"
    harmless: bool = False
    purpose: str = ""
    fight: bool = False
    resists: str = ""
    any_skill: Trait | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.actor, self.defender) if self.defender else (self.actor,)

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple([side.character for side in self.sides])

    @property
    def undeclared(self) -> tuple[Side, ...]:
        """In the order that they declare: the actor first."""
        return tuple([side for side in self.sides if not side.declared])

    @property
    def can_be_rolled(self) -> bool:
        """The last side to declare does so with the roll."""
        return len(self.undeclared) <= 1

    def side_of(self, character_id: str) -> Side:
        return self.sides[self.characters.index(character_id)]

    def with_side(self, side: Side) -> Self:
        if side.character == self.actor.character:
            return replace(self, actor=side)
        return replace(self, defender=side)

    def seen_by(self, sight: "Sight") -> "Action | None":
        """Players know nothing of a roll among hidden characters, nor what a hidden actor is up to."""
        if not any(map(sight.character, self.characters)):
            return None
        actor, defender = self.actor.seen_by(sight), self.defender.seen_by(sight) if self.defender else None
        purpose = self.purpose if sight.character(actor.character) else ""
        return replace(self, actor=actor, defender=defender, purpose=purpose)


class ContactNote(Value):
    character: str
    contact: str
    text: str


class Claim(Value, tag="claim"):
    """A player asks for a stone, for a quality that they have just played."""

    id: str
    character: str
    quality: str


class Temptation(Value, tag="temptation"):
    id: str
    character: str
    quality: str
    wants: str


class Proposal(Value, tag="proposal"):
    """A player asks for a roll. The Judge answers by calling for it."""

    id: str
    character: str
    skill: str
    against: str | None
    purpose: str


Request = Claim | Temptation | Proposal
R = TypeVar("R", Claim, Temptation, Proposal)


class Earning(Value):
    """One stone that a player's freak earned: by playing the quality, or because it was `resisted`."""

    character: str
    colour: Colour
    quality: str
    resisted: bool


class SceneSoFar(Value):
    """What the open scene has seen: what each temptation wanted, who made each claim, how many saves were
    rolled, and the purposes that are `done` because their roll succeeded.
    """

    temptations: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    saves: int = 0
    done: tuple[str, ...] = ()


class Spending(Value):
    """The sheet of the Judge's character with this id: `before` they spent anything, and `after` the last."""

    id: str
    before: Freak
    after: Freak

    def refunded(self, sheet: Freak) -> Freak:
        """`sheet` with its wealth back. Its stones come back too, unless the Judge has changed them since."""
        held = {folded_name(one.name) for one in self.after.assets + sheet.assets}
        gone = tuple(one for one in self.before.assets if folded_name(one.name) not in held)
        for colour in get_args(Colour):
            if sheet.stones(colour) == self.after.stones(colour):
                sheet = sheet.with_stones(colour, self.before.stones(colour) - sheet.stones(colour))
        return sheet.with_added(assets=gone)


class Board(state.Board[Action, Draft]):
    """A game session is `under_way` once it has had a scene, and `over` from its end until the next starts.

    `earned` has its stones. When it ends, each freak is `unrewarded` until a skill or asset of theirs rises.
    `turns` and `last_temptations` keep only each freak's latest, with the oldest first.
    """

    too_late: ClassVar[Message] = _("That action is over.")

    session: int = 1
    contact_notes: tuple[ContactNote, ...] = ()
    over: bool = False
    requests: tuple[Request, ...] = ()
    earned: tuple[Earning, ...] = ()
    under_way: bool = False
    unrewarded: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()
    last_temptations: tuple[Temptation, ...] = ()
    so_far: SceneSoFar = SceneSoFar()
    spendings: tuple[Spending, ...] = ()

    def seen_by(self, sight: "Sight") -> Self:
        pending = tuple([seen for action in self.pending if (seen := action.seen_by(sight))])
        return type(self)(
            pending, self.drafts, self.session, over=self.over, requests=self.requests, earned=self.earned
        )

    def before_spending(self, character: "Character") -> Freak:
        spending = find(self.spendings, character.id)
        return spending.refunded(character.sheet) if spending else character.sheet

    def as_prepared(self, character: state.Character[Any]) -> Any:
        """A sheet that has been filled up since has no room for what was spent."""
        sheet = self.before_spending(character)
        return (sheet if len(sheet.assets) <= ASSET_LIMIT else character.sheet).fresh()

    @property
    def asked_of_judge(self) -> list[Claim | Proposal]:
        return [one for one in self.requests if not isinstance(one, Temptation)]

    @property
    def is_tempting(self) -> bool:
        return any(isinstance(one, Temptation) for one in self.requests)

    def after_turn(self, character_id: str) -> Self:
        return replace(self, turns=(*(one for one in self.turns if one != character_id), character_id))

    def noting(self, **changes: object) -> Self:
        return replace(self, so_far=replace(self.so_far, **changes))

    def requests_of(self, kind: type[R], character_id: str) -> tuple[R, ...]:
        return tuple(
            [one for one in self.requests if isinstance(one, kind) and one.character == character_id]
        )


State = state.State[Rules, Freak, Plan, Board]
CommandContext = commands.CommandContext[Rules, Freak, Plan, Board]
Sight = visibility.Sight[Rules, Freak, Plan, Board]
Character = state.Character[Freak]


def after_spending(now: State, character_id: str, assets: tuple[str, ...], stone: str = "") -> State:
    """`stone` is the quality that one is spent on."""
    if not (assets or stone):
        return now
    character = now.character(character_id)
    sheet = character.sheet.after_using(assets)
    if stone:
        sheet = sheet.with_stones(sheet.colour_of(stone), -1)
    if not character.seat:
        spending = Spending(character_id, now.board.before_spending(character), sheet)
        now = now.with_board(spendings=put(now.board.spendings, spending))
    return now.with_character(character_id, sheet=sheet)
