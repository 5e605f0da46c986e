"""What lies on a Frankengame table: Franks in the making, the pot, the round and the tests called."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.foes import Rename
from oddtable.core.messages import Message, _
from oddtable.core.values import OptionalPhrase, Phrase, Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import Difficulty
from oddtable.games.frankengame.sheet import TRAITS_EACH, Frank, Stat, Stats, Trait

Verdict = Literal["approve", "rewrite", "throw_out", "force"]
Kind = Literal["action", "opposed", "attack"]


class Slip(Value):
    """A trait on its way to a Frank. The GM's own slips have no author."""

    id: str
    author: str | None
    trait: Trait
    verdict: Verdict | None = None
    note: str = ""

    @property
    def sent_back(self) -> bool:
        return self.verdict in ("rewrite", "throw_out")


class Draft(state.Draft):
    """The Frank that the seat with this id is making. Its own `slips` stay here until the pot opens."""

    stats: Stats
    slips: tuple[Slip, ...] = ()
    kept: tuple[Slip, ...] = ()
    at_the_pot: bool = False
    health_die: int | None = None

    @property
    def traits(self) -> tuple[Trait, ...]:
        return tuple(slip.trait for slip in self.kept)

    @property
    def wants(self) -> int:
        return TRAITS_EACH - len(self.kept)

    @property
    def has_written(self) -> bool:
        return self.at_the_pot or bool(self.slips or self.kept)

    @property
    def ready(self) -> bool:
        """Every slip is approved or forced, and the pot is still to come."""
        return self.has_written and not self.at_the_pot and all(s.verdict == "approve" for s in self.slips)


class Pot(Value):
    """`queue` holds the seats that still want slips, whoever draws next first. Each draw gives a new id."""

    id: str
    slips: tuple[Slip, ...]
    drawers: tuple[str, ...]
    queue: tuple[str, ...]
    last_drawn: str | None = None

    def without(self, seat_id: str) -> "Pot | None":
        """The pot once a seat has left the draw, or None if nobody is left to draw."""
        queue = tuple(seat for seat in self.queue if seat != seat_id)
        drawers = tuple(seat for seat in self.drawers if seat != seat_id)
        return replace(self, drawers=drawers, queue=queue) if queue else None


class Side(Value):
    """One character's part in a test. `action` is their number of action dice, once they have split.

    With `splits_best` the table splits for them. `split_by_gm` marks a player's pool that the GM has split.
    """

    character: str
    stat: Stat
    score: int
    difficulty: Difficulty
    trait: Trait | None = None
    refused: tuple[Trait, ...] = ()
    action: int | None = None
    splits_best: bool = False
    split_by_gm: bool = False

    @property
    def pool(self) -> int:
        return self.score + (self.trait.bonus if self.trait else 0)

    def may_claim(self, trait: Trait) -> bool:
        return trait.stat == self.stat and trait not in self.refused


class Test(Value):
    """It keeps the house rules that it was called under."""

    id: str
    rules: Rules
    actor: Side
    opponent: Side | None = None
    attack: bool = False
    what: str = ""

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)

    @property
    def to_split(self) -> Side:
        """The opponent splits first."""
        return self.opponent if self.opponent and self.opponent.action is None else self.actor

    def side_of(self, character_id: str) -> Side | None:
        return next((side for side in self.sides if side.character == character_id), None)


class Proposal(Value):
    """A test that a player has asked for."""

    id: str
    character: str
    kind: Kind
    stat: Stat
    trait: Trait | None = None
    against: str | None = None
    what: str = ""


class Board(state.Board[state.PendingRoll[Rules], Draft]):
    """`offstage` holds the GM's characters who were left behind in an earlier scene, and so have no turn.

    `scrapped` holds the seats whose draft the GM threw away, until they begin another.
    """

    draft_abandoned: ClassVar[Message] = _("{player}’s unfinished Frank goes back in the jars.")

    pot: Pot | None = None
    pot_was_opened: bool = False
    background: str = ""
    round: int = 1
    acted: tuple[str, ...] = ()
    offstage: tuple[str, ...] = ()
    tests: tuple[Test, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    scrapped: tuple[str, ...] = ()

    def without_draft(self, seat_id: str) -> Self:
        """If the seat was still drawing, the pot goes on without it."""
        return replace(super().without_draft(seat_id), pot=self.pot and self.pot.without(seat_id))

    def proposals_but(self, character_id: str) -> tuple[Proposal, ...]:
        return tuple(one for one in self.proposals if one.character != character_id)

    def test_of(self, character_id: str) -> Test | None:
        return next((test for test in self.tests if test.side_of(character_id)), None)


class Suggestion(Value):
    """A test prepared for any Frank. `against` is a name; with `foe_acts`, the Frank is the opponent."""

    what: Phrase
    stat: Stat = "physical"
    difficulty: Difficulty = "normal"
    against: OptionalPhrase = ""
    against_difficulty: Difficulty = "normal"
    attack: bool = False
    foe_acts: bool = False


class Plan(state.Plan):
    """When the scene opens, the character named `villain` gets `health_per_frank` for each Frank."""

    tests: Annotated[tuple[Suggestion, ...], Meta(max_length=12)] = ()
    villain: OptionalPhrase = ""
    health_per_frank: Annotated[int, Meta(ge=1, le=50)] = 3

    def with_foes(self, rename: Rename) -> Self:
        tests = tuple(replace(test, against=rename(test.against)) for test in self.tests)
        return replace(self, tests=tests, villain=rename(self.villain))


Character = state.Character[Frank]
State = state.State[Rules, Frank, Plan, Board]
CommandContext = commands.CommandContext[Rules, Frank, Plan, Board]
Sight = visibility.Sight[Rules, Frank, Plan, Board]
