"""What lies on a Frankengame table: Franks in the making, the pot, the round and the tests called."""

from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.foes import Rename
from oddtable.core.messages import Message, _, joined
from oddtable.core.refusal import Refusal
from oddtable.core.values import OptionalPhrase, Phrase, Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.rules import (
    BONUSES,
    DIFFICULTY_NAMES,
    HEALTH_PER_FRANK_LIMIT,
    STATS,
    SUGGESTION_LIMIT,
    Difficulty,
    Stance,
    Stat,
    stance_split,
)
from oddtable.games.frankengame.sheet import Frank, Stats, Trait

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

    def face_down(self) -> "Slip":
        """Everyone knows its verdict, and nothing else."""
        return Slip("", None, Trait("", "physical", 0), self.verdict)


class Draft(state.Draft):
    """The Frank that the seat with this id is making. Its own `slips` stay here until the pot opens."""

    stats: Stats
    slips: tuple[Slip, ...] = ()
    kept: tuple[Slip, ...] = ()
    at_the_pot: bool = False
    health_die: int | None = None

    @property
    def sheet(self) -> Frank:
        """The Frank so far, with no name or Health."""
        return Frank("", stats=self.stats, traits=tuple(slip.trait for slip in self.kept))

    @property
    def wants(self) -> int:
        return len(BONUSES) - len(self.kept)

    @property
    def has_written(self) -> bool:
        return self.at_the_pot or bool(self.slips or self.kept)

    @property
    def unjudged(self) -> tuple[str, ...]:
        return tuple(slip.id for slip in self.slips if slip.verdict is None)

    @property
    def sent_back(self) -> bool:
        return any(slip.sent_back for slip in self.slips)

    @property
    def ready(self) -> bool:
        """Every slip is approved or forced, and the pot is still to come."""
        return self.has_written and not self.at_the_pot and all(s.verdict == "approve" for s in self.slips)

    def seen_by(self, sight: "Sight") -> "Draft":
        """Only its author and the GM see a slip until it is kept (K3), or ever see a verdict's note."""
        slips = self.slips if sight.knows(self.id) else tuple(map(Slip.face_down, self.slips))
        kept = tuple(
            one if sight.knows(one.author or self.id) else replace(one, note="") for one in self.kept
        )
        return Draft(self.id, self.stats, slips, kept, self.at_the_pot, self.health_die)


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

    def public(self) -> "Pot":
        return replace(self, slips=tuple(map(Slip.face_down, self.slips)))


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

    @property
    def decided(self) -> bool:
        """Nobody will be asked to split this pool."""
        return self.action is not None or self.splits_best

    def with_pool(self, score: int, trait: Trait | None) -> Self:
        """A pool that changes has to be split again."""
        same = (score, trait) == (self.score, self.trait)
        return self if same else replace(self, score=score, trait=trait, action=None)


class SecretSplit(Side):
    """An actor's side as players see it when its split is settled: they know that it is, but not how."""

    @property
    def decided(self) -> bool:
        return True


class StandingDefence(Value):
    """How the Frank with this id meets a Physical attack without being asked (K14)."""

    id: str
    stance: Stance
    trait: Trait | None = None

    def applied_to(self, side: Side, sheet: Frank) -> Side:
        """A trait or a split that the GM gave in the call stands."""
        if side.stat != "physical" or side.action is not None:
            return side
        side = side.with_pool(side.score, side.trait or (self.trait if self.trait in sheet.traits else None))
        return replace(side, action=stance_split(self.stance, side.pool))


class Test(state.PendingRoll[Rules]):
    actor: Side
    opponent: Side | None = None
    attack: bool = False
    what: str = ""
    buys_time: bool = False

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple([side.character for side in self.sides])

    @property
    def defending(self) -> bool:
        """The opponent, who splits first, has yet to."""
        return self.opponent is not None and self.opponent.action is None

    @property
    def to_split(self) -> Side:
        return self.sides[-1] if self.defending else self.actor

    def side_of(self, character_id: str) -> Side:
        if character_id not in self.characters:
            raise Refusal(_("That character is not in this test."), "character")
        return self.sides[self.characters.index(character_id)]

    def with_side(self, side: Side) -> Self:
        acts = side.character == self.actor.character
        return replace(self, actor=side) if acts else replace(self, opponent=side)

    def with_split(self, action: int, *, by_gm: bool = False) -> Self:
        return self.with_side(replace(self.to_split, action=action, split_by_gm=by_gm))

    def called_off(self, sight: "Sight") -> str:
        return _("The test for {name} is called off.", name=sight.name(self.actor.character))

    def public(self, visible: frozenset[str]) -> "Test":
        """A defence is public, and the actor's split is not. A hidden side is only a number of dice."""

        def seen(side: Side) -> Side:
            dice = (side.stat, side.score, side.difficulty, side.trait, side.refused)
            if side.character not in visible:
                dice = ("physical", side.pool, "normal", None, ())
            if side is self.actor and side.decided:
                return SecretSplit(side.character, *dice)
            return Side(side.character, *dice, side.action, split_by_gm=side.split_by_gm)

        opponent = self.opponent and seen(self.opponent)
        return Test(self.id, self.rules, seen(self.actor), opponent, self.attack, self.what, self.buys_time)


class Proposal(Value):
    """A test that a player has asked for."""

    id: str
    character: str
    kind: Kind
    stat: Stat
    trait: Trait | None = None
    against: str | None = None
    what: str = ""

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.character, self.against) if self.against else (self.character,)


class Board(state.Board[Test, Draft]):
    """`scrapped` holds the seats whose draft the GM threw away, until they begin another.

    `minions` were made from one number. `fighters` have attacked, or been attacked, in this scene.
    """

    too_late: ClassVar[Message] = _("That test is over.")
    busy: ClassVar[Message] = _("{name} is in a test already. Finish it or call it off first.")
    draft_abandoned: ClassVar[Message] = _("{player}’s unfinished Frank goes back in the jars.")

    pot: Pot | None = None
    pot_was_opened: bool = False
    background: str = ""
    round: int = 1
    acted: tuple[str, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    scrapped: tuple[str, ...] = ()
    minions: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()
    defences: tuple[StandingDefence, ...] = ()

    def seen_by(self, sight: "Sight") -> "Board":
        visible = sight.visible_ids
        return Board(
            pending=tuple([test.public(visible) for test in self.pending]),
            drafts=tuple([draft.seen_by(sight) for draft in self.drafts]),
            pot=self.pot and self.pot.public(),
            pot_was_opened=self.pot_was_opened,
            background=self.background,
            round=self.round,
            acted=tuple([one for one in self.acted if one in visible]),
            proposals=self.proposals,
            scrapped=self.scrapped,
            defences=self.defences,
        )

    def has_drawn(self, draft: Draft) -> bool:
        """The draw that this Frank was part of is over."""
        return draft.at_the_pot and not (self.pot and draft.id in self.pot.drawers)

    def without_draft(self, seat_id: str) -> Self:
        """If the seat was still drawing, the pot goes on without it."""
        return replace(super().without_draft(seat_id), pot=self.pot and self.pot.without(seat_id))

    def proposal(self, proposal_id: str) -> Proposal:
        return state.still_open(self.proposals, proposal_id, _("That proposal has been answered."))

    def proposals_but(self, character_id: str) -> tuple[Proposal, ...]:
        return tuple(one for one in self.proposals if one.character != character_id)

    def proposal_of(self, character_id: str) -> Proposal | None:
        return next((one for one in self.proposals if one.character == character_id), None)


class Suggestion(Value):
    """A test prepared for any Frank. `against` is a name; with `foe_acts`, the Frank is the opponent."""

    what: Phrase
    stat: Stat = "physical"
    difficulty: Difficulty = "normal"
    against: OptionalPhrase = ""
    against_difficulty: Difficulty = "normal"
    attack: bool = False
    foe_acts: bool = False
    buys_time: bool = False

    def terms(self, dice: str = "") -> Message:
        """As in "Physical, easy, 3 dice · attack on Drizzle"."""
        if self.foe_acts:
            versus = _("attacked by {foe}") if self.attack else _("resisting {foe}")
        else:
            versus = _("attack on {foe}") if self.attack else _("against {foe}")
        pool = joined([STATS[self.stat], DIFFICULTY_NAMES[self.difficulty], dice], ", ")
        gain = _("buys one more round") if self.buys_time else ""
        return joined([pool, self.against and versus.filled(foe=self.against), gain], " · ")


class Plan(state.Plan):
    """When the scene opens, the character named `villain` gets `health_per_frank` for each Frank."""

    tests: Annotated[tuple[Suggestion, ...], Meta(max_length=SUGGESTION_LIMIT)] = ()
    villain: OptionalPhrase = ""
    health_per_frank: Annotated[int, Meta(ge=1, le=HEALTH_PER_FRANK_LIMIT)] = 3

    def with_foes(self, rename: Rename) -> Self:
        tests = tuple(replace(test, against=rename(test.against)) for test in self.tests)
        return replace(self, tests=tests, villain=rename(self.villain))


Character = state.Character[Frank]
State = state.State[Rules, Frank, Plan, Board]
CommandContext = commands.CommandContext[Rules, Frank, Plan, Board]
Sight = visibility.Sight[Rules, Frank, Plan, Board]
