"""The board: the Struggle and its Weights, the scene being attempted, quarrels, and who has done what."""

from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from oddtable.core import commands, state, visibility
from oddtable.core.dice import Faces
from oddtable.core.messages import Message, _
from oddtable.core.values import OptionalName, OptionalPhrase, Prose, Value, by_id, find, put
from oddtable.games.friction.house_rules import Rules
from oddtable.games.friction.rules import SHARE_LIMIT, Outcome, dice_in_scene, group_successes
from oddtable.games.friction.sheet import Approach, Hero

Phase = Literal["gathering", "under_way", "ended"]
PlayerProgress = Literal["to roll", "deciding", "done", "sitting out", "gone"]  # A key, not a sentence.


class Plan(state.Plan):
    """A scene's share of the Struggle, ways in to offer a stuck player, and the turn to take on a failure.

    An outcome for losing the scene takes the place of its `no_but`.
    Its `prize` comes into play as it opens, unless there is one already.
    """

    share: Annotated[int, Meta(ge=1, le=SHARE_LIMIT)] = 3
    by_power: OptionalPhrase = ""
    by_influence: OptionalPhrase = ""
    no_but: Prose = ""
    no_but_title: OptionalName = ""
    prize: OptionalName = ""


class Ideas(Value):
    """The open scene's ways through and its temptations, once they have been offered to the players."""

    by_power: str = ""
    by_influence: str = ""
    temptations: tuple[str, ...] = ()

    def deed(self, approach: Approach) -> str:
        return self.by_power if approach == "power" else self.by_influence


class Tally(Value):
    """What one character has done, in a scene or an adventure. It keeps their name in case they leave."""

    id: str
    name: str
    seat: str | None
    rolls: int = 0
    dice: int = 0
    rolled: int = 0
    spent: int = 0
    taken: int = 0
    hindered: int = 0
    staked: int = 0

    @property
    def given(self) -> int:
        return self.rolled + self.spent

    def plus(self, **more: int) -> Self:
        return replace(self, **{name: getattr(self, name) + more[name] for name in more})


class Handful(Value):
    """The latest dice of the character with this id."""

    id: str
    approach: Approach
    faces: Faces


class SealedHinder(Value):
    """A hinder that waits to be judged, as the Weight is secret. `hurts` is settled when the scene ends."""

    character: str
    hurts: bool


class Attempt(Value):
    """The group's try at the scene with this id. It keeps the house rules that the scene opened under."""

    id: str
    rules: Rules
    tallies: tuple[Tally, ...] = ()
    handfuls: tuple[Handful, ...] = ()
    done: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    sealed: tuple[SealedHinder, ...] = ()
    correction: int = 0

    @property
    def successes(self) -> int:
        return self.correction + sum(group_successes(t.rolled, t.spent, t.hindered) for t in self.tallies)

    def rolls_left(self, character_id: str) -> int:
        tally = find(self.tallies, character_id)
        return self.rules.rolls_per_scene - (tally.rolls if tally else 0)

    def rolls_to_come(self, character_id: str) -> int:
        return self.rolls_left(character_id) if self.waits_for(character_id) else 0

    def waits_for(self, character_id: str) -> bool:
        return character_id not in self.done + self.skipped

    def progress(self, character_id: str) -> PlayerProgress:
        if self.rolls_left(character_id):
            return "to roll" if self.waits_for(character_id) else "sitting out"  # A key, not a sentence.
        return "deciding" if self.waits_for(character_id) else "done"


class Result(Value):
    """A resolved scene."""

    id: str
    title: str
    weight: int
    successes: int
    outcome: Outcome


class Prize(Value):
    """`tried` has those who have quarrelled for it since the latest scene opened (E11)."""

    name: str
    holder: str | None = None
    tried: tuple[str, ...] = ()


class Side(Value):
    """One party to a quarrel. The `stake` is their secret until the dice fall."""

    character: str
    approach: Approach
    what: str
    stake: int


class Quarrel(state.PendingRoll[Rules]):
    """A challenge that `rival` has yet to answer. `over` is what the winner gets, in words."""

    challenger: Side
    rival: str
    over: str = ""
    for_prize: bool = False

    @property
    def characters(self) -> tuple[str, str]:
        return self.challenger.character, self.rival

    def called_off(self, sight: "Sight") -> str:
        first, second = map(sight.name, self.characters)
        return _("The quarrel between {first} and {second} blows over.", first=first, second=second)

    def seen_by(self, sight: "Sight") -> Self:
        if sight.knows(sight.player_of(self.challenger.character) or ""):
            return self
        return replace(self, challenger=replace(self.challenger, stake=0))


class PastQuarrel(Value):
    """For the reckoning. It has the winner's name first, unless it was a `draw`."""

    names: tuple[str, str]
    over: str
    draw: bool

    @property
    def summary(self) -> str:
        text = _("{first} beat {second} over {stake}.") if self.over else _("{first} beat {second}.")
        if self.draw:
            text = (
                _("{first} and {second} drew over {stake}.") if self.over else _("{first} and {second} drew.")
            )
        return text.filled(first=self.names[0], second=self.names[1], stake=self.over)


class Board(state.Board[Quarrel, state.Draft]):
    """`weights` has the Weight of each scene that has been given one, by the scene's id.

    `no_but` is how the story turned after a failure, until the next scene opens. The `late` seats have yet
    to add their die to the Struggle. The `struggle` is None for those from whom it is a secret.
    """

    too_late: ClassVar[Message] = _("That quarrel is over.")
    busy: ClassVar[Message] = _("{name} is in another quarrel. Try again when it is settled.")

    phase: Phase = "gathering"
    struggle: int | None = 0
    weights: dict[str, int] = msgspec.field(default_factory=dict)
    attempt: Attempt | None = None
    ideas: Ideas = Ideas()
    results: tuple[Result, ...] = ()
    no_but_owed: bool = False
    no_but: str = ""
    late: tuple[str, ...] = ()
    just_taken: tuple[Tally, ...] = ()
    tallies: tuple[Tally, ...] = ()
    prize: Prize | None = None
    past_quarrels: tuple[PastQuarrel, ...] = ()

    def seen_by(self, sight: "Sight") -> Self:
        """Of the Weights, players know the open scene's at most. So they cannot work out the reserve (E2)."""
        attempt = self.attempt
        return type(self)(
            pending=tuple(quarrel.seen_by(sight) for quarrel in self.pending),
            phase=self.phase,
            struggle=None if self.hides_struggle(sight.rules) else self.struggle,
            weights={attempt.id: self.weights[attempt.id]} if attempt and not self.hides_weight else {},
            attempt=replace(attempt, sealed=()) if attempt and attempt.sealed else attempt,
            ideas=self.ideas,
            results=self.results,
            no_but_owed=self.no_but_owed,
            no_but=self.no_but,
            late=self.late,
            tallies=self.tallies,
            prize=self.prize,
            past_quarrels=self.past_quarrels,
        )

    @property
    def hides_weight(self) -> bool:
        return self.attempt is not None and self.attempt.rules.secret_weight

    def hides_struggle(self, rules: Rules) -> bool:
        """The total would betray a secret Weight, since the last scene's is all that is left of it (E2)."""
        return (rules.secret_weight or self.hides_weight) and self.phase != "ended"

    @property
    def known_struggle(self) -> int:
        assert self.struggle is not None
        return self.struggle

    @property
    def known_prize(self) -> Prize:
        assert self.prize
        return self.prize

    @property
    def loose_prize(self) -> str:
        """The name of a prize that nobody holds, if there is one."""
        return self.prize.name if self.prize and self.prize.holder is None else ""

    @property
    def open_attempt(self) -> Attempt:
        assert self.attempt
        return self.attempt

    @property
    def reserve(self) -> int:
        return self.known_struggle - sum(self.weights.values())

    @property
    def behind(self) -> int:
        return sum(result.weight for result in self.results)


State = state.State[Rules, Hero, Plan, Board]
CommandContext = commands.CommandContext[Rules, Hero, Plan, Board]
Sight = visibility.Sight[Rules, Hero, Plan, Board]
Character = state.Character[Hero]
Scene = state.Scene[Plan]


def group_dice(sight: Sight) -> int:
    """Each player is expected to roll the higher of their two scores."""
    return dice_in_scene([one.sheet.best_pool for one in sight.party_characters], sight.state.rules)


def owing_struggle_die(table: Sight | CommandContext) -> list[Character]:
    """Those whose die and Power the Struggle is waiting for."""
    board = table.state.board
    return [one for one in table.party_characters if board.phase == "gathering" or one.seat in board.late]


def results(state: State) -> tuple[Result, ...]:
    """The resolved scenes, under the titles that they have now."""
    titles = {scene.id: scene.title for scene in state.scenes}
    return tuple(replace(one, title=titles.get(one.id, one.title)) for one in state.board.results)


def weights_ahead(state: State) -> dict[str, int]:
    """The Weights of the unplayed scenes that have one, in order of play."""
    weights = state.board.weights
    return {scene.id: weights[scene.id] for scene in state.unplayed_scenes if scene.id in weights}


def tally_of(tallies: tuple[Tally, ...], character: Character) -> Tally:
    """This character's tally, or an empty one, under the name that they have now."""
    tally = find(tallies, character.id) or Tally(character.id, character.name, character.seat)
    return replace(tally, name=character.name)


def counted(tallies: tuple[Tally, ...], character: Character, **more: int) -> tuple[Tally, ...]:
    return put(tallies, tally_of(tallies, character).plus(**more))


def recounted(tallies: tuple[Tally, ...], character_id: str, **more: int) -> tuple[Tally, ...]:
    """Like `counted`, for someone who already has a tally and may since have left the cast."""
    return put(tallies, by_id(tallies, character_id).plus(**more))


def with_attempt(state: State, **changes: object) -> State:
    return state.with_board(attempt=replace(state.board.open_attempt, **changes))


def with_deed(state: State, character_id: str, **more: int) -> State:
    """Adds to a character's tallies for the scene and the adventure. A change of count clears the ticks."""
    character, before = state.character(character_id), state.board.open_attempt
    after = replace(before, tallies=counted(before.tallies, character, **more))
    if after.successes != before.successes:
        after = replace(after, done=())
    return state.with_board(attempt=after, tallies=counted(state.board.tallies, character, **more))


def with_resource(state: State, character_id: str, change: int) -> State:
    return state.with_sheet(character_id, resource=state.character(character_id).sheet.resource + change)
