"""What makes an adventure run itself: each scene's goal and outcomes, the endings, and the progress so far.

A field that refers to a foe, scene, clock, handout or ending has its id at a table, and its name in a file.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from oddtable.core.values import OptionalPhrase, Phrase, Prose, Value

GOAL_LIMIT = 30
OUTCOME_LIMIT = 12
PHRASES_LIMIT = 20
ENDING_LIMIT = 30
SEGMENT_LIMIT = 12

SceneResult = Literal["won", "downed", "critical", "minor", "lost", "late"]
LOSSES: tuple[SceneResult, ...] = ("lost", "late")

Number = Annotated[int, Meta(ge=0, le=GOAL_LIMIT)]
Segments = Annotated[int, Meta(ge=2, le=SEGMENT_LIMIT)]
Phrases = Annotated[tuple[Phrase, ...], Meta(max_length=PHRASES_LIMIT)]


class Goal(Value):
    """A scene is won by so many successes or by downing the `foe`. It is lost by so many failures, or by
    the end of so many `rounds`. A count that comes to 0 is not kept.
    """

    text: OptionalPhrase = ""
    successes: Number = 0
    successes_per_player: Number = 0
    failures: Number = 0
    failures_per_player: Number = 0
    rounds: Number = 0
    foe: Phrase | None = None

    @property
    def can_be_won(self) -> bool:
        return bool(self.successes or self.successes_per_player or self.foe)

    @property
    def is_counted(self) -> bool:
        return self.can_be_won or bool(self.failures or self.failures_per_player or self.rounds)

    def successes_for(self, players: int) -> int:
        return self.successes + self.successes_per_player * players

    def rounds_with(self, progress: "Progress") -> int:
        return self.rounds + progress.extra_round

    def failures_for(self, players: int) -> int:
        return self.failures + self.failures_per_player * players


class Outcome(Value):
    """The words and the consequences `when` a scene ends one way.

    If several have the same `when`, the players pick one by its `choice`. A `rest` heals the party.
    """

    when: SceneResult = "won"
    choice: OptionalPhrase = ""
    text: Prose = ""
    clock: Phrase | None = None
    segments: Annotated[int, Meta(ge=-SEGMENT_LIMIT, le=SEGMENT_LIMIT)] = 1
    handout: Phrase | None = None
    reveal: Phrase | None = None
    rest: bool = False
    next: Phrase | None = None
    ending: Phrase | None = None


Outcomes = Annotated[tuple[Outcome, ...], Meta(max_length=OUTCOME_LIMIT)]


def outcomes_for(outcomes: Iterable[Outcome], result: SceneResult) -> list[Outcome]:
    """Those written for this result, or else for plainly winning or losing."""
    plain = "lost" if result in LOSSES else "won"
    return [one for one in outcomes if one.when == result] or [one for one in outcomes if one.when == plain]


class Ending(Value):
    """With a `clock`, it is also the ending that comes when that clock is full."""

    id: str
    title: str
    text: str = ""
    good: bool = False
    clock: str | None = None


class Detour(Value):
    """The `scenes` that the story skipped. As written, they come just `before` the scene with that id."""

    scenes: tuple[str, ...]
    before: str


class Progress(Value):
    """How the latest `scene` to open is going. All of it is public.

    `rounds` have ended, and the latest roll was in `round`. In a game with no rounds of its own, `acted` has
    the characters who have had their turn in this one.
    With no GM, `setback` is the latest "no, but".
    Once it has a `result` and is `finished`, the `afterword` has the words of its outcome.
    """

    scene: str | None = None
    chapter: str = ""
    successes: int = 0
    failures: int = 0
    rounds: int = 0
    round: int = 1
    acted: tuple[str, ...] = ()
    result: SceneResult | None = None
    finished: bool = False
    extra_round: bool = False
    setback: str = ""
    afterword: str = ""
    ending: Ending | None = None
    prize: str = ""


class Score(NamedTuple):
    """What one event adds to a scene's progress.

    A failure names the character who `failed`.
    A game with rounds of its own counts `rounds`. Any other names the character whose `turn` it was.
    A game that decides scenes by its own rules gives the `result`.
    An `extra_round` lengthens the goal's round limit, once in a scene.
    """

    successes: int = 0
    failed: str | None = None
    rounds: int = 0
    turn: str | None = None
    extra_round: bool = False
    result: SceneResult | None = None
