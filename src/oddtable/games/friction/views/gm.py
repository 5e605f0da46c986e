"""What the GM can do now."""

from oddtable.core.values import Value, find
from oddtable.games.friction.play.ideas import unoffered_ideas
from oddtable.games.friction.play.route import chapter_due, going_weight, outcome_is_due, planned
from oddtable.games.friction.play.weights import spare_weight
from oddtable.games.friction.rules import LIGHT_WEIGHT
from oddtable.games.friction.state import Character, Plan, Result, Sight, group, results, unrolled
from oddtable.games.friction.views.board import PrizeView, Reading, awaited, prize_view, reading


class UnplayedScene(Value):
    id: str
    title: str
    share: int
    weight: int | None


class PrizeOptions(Value):
    """Each of the possible `holders` is an id and a name."""

    prize: PrizeView | None
    holders: tuple[tuple[str, str], ...]


class LatePrompt(Value, tag="late"):
    """The `powers` are the name and score of each who has yet to add to the Struggle, in the dice's order."""

    powers: tuple[tuple[str, int], ...]
    physical_dice: bool


class GatherPrompt(LatePrompt, tag="gather"):
    scenes: tuple[UnplayedScene, ...]
    prize: PrizeOptions


class ChapterPrompt(LatePrompt, tag="chapter"):
    title: str


class TellPrompt(Value, tag="tell"):
    """The `last` scene's outcome has yet to be told."""

    last: Result
    prize: PrizeOptions


class BetweenPrompt(Value, tag="between"):
    """`notes` are the `last` scene's, and `no_but` its plan if it failed. `light` suits a new scene's Weight.

    It is `told` once its written outcome has been.
    `branch` is the Weight to offer a next scene that the story has turned to, and that has none.
    With `secret_struggle`, players learn that the Struggle changes, but not by how much.
    """

    last: Result | None
    told: bool
    notes: str
    no_but: Plan | None
    reserve: int
    spare: int
    light: int
    branch: int | None
    taken: tuple[tuple[str, int], ...]
    scenes: tuple[UnplayedScene, ...]
    secret_struggle: bool
    prize: PrizeOptions


class ResolvePrompt(Value, tag="resolve"):
    """Those still `to_roll` or `deciding` are given by name."""

    scene: str
    reading: Reading
    to_roll: tuple[str, ...]
    deciding: tuple[str, ...]
    has_ideas: bool
    prize: PrizeOptions


class EndedPrompt(Value, tag="ended"):
    pass


def gm_prompt(sight: Sight) -> Value:
    state, board = sight.state, sight.state.board
    if board.phase == "ended":
        return EndedPrompt()
    powers = _powers(unrolled(sight))
    if board.phase == "gathering":
        return GatherPrompt(powers, state.rules.physical_dice, _unplayed(sight), _prize(sight))
    if powers:
        return LatePrompt(powers, state.rules.physical_dice)
    if attempt := board.attempt:
        to_roll, deciding = (tuple(one.name for one in slow) for slow in awaited(sight, attempt))
        has_ideas = unoffered_ideas(state) is not None
        return ResolvePrompt(attempt.id, reading(sight, attempt), to_roll, deciding, has_ideas, _prize(sight))
    if outcome_is_due(state):
        return TellPrompt(results(state)[-1], _prize(sight))
    if (chapter := chapter_due(state)) and (characters := group(sight)):
        return ChapterPrompt(_powers(characters), state.rules.physical_dice, chapter)
    return _between(sight)


def _powers(characters: list[Character]) -> tuple[tuple[str, int], ...]:
    return tuple((one.name, one.sheet.power.score) for one in characters)


def _prize(sight: Sight) -> PrizeOptions:
    return PrizeOptions(prize_view(sight), tuple((one.id, one.name) for one in group(sight)))


def _unplayed(sight: Sight) -> tuple[UnplayedScene, ...]:
    weights = sight.state.board.weights
    return tuple(UnplayedScene(s.id, s.title, s.plan.share, weights.get(s.id)) for s in planned(sight.state))


def _between(sight: Sight) -> BetweenPrompt:
    state, board = sight.state, sight.state.board
    last = results(state)[-1] if board.results else None
    played = find(state.scenes, last.id) if last else None
    upcoming = next(iter(planned(state)), None)
    is_branch = upcoming and upcoming.outcomes and upcoming.id not in board.weights
    return BetweenPrompt(
        last=last,
        told=bool(state.progress.afterword),
        notes=played.notes if played else "",
        no_but=played.plan if played and board.no_but_owed else None,
        reserve=board.reserve,
        spare=spare_weight(state),
        light=min(LIGHT_WEIGHT, last.weight - 1) if last and board.no_but_owed else LIGHT_WEIGHT,
        branch=going_weight(state, upcoming) if upcoming and is_branch else None,
        taken=tuple((sight.name(one.id, one.name), one.taken) for one in board.just_taken),
        scenes=_unplayed(sight),
        secret_struggle=board.hides_struggle(state.rules),
        prize=_prize(sight),
    )
