"""What the GM can do now."""

from oddtable.core.values import Value, find
from oddtable.games.friction.play.ideas import unoffered_ideas
from oddtable.games.friction.play.route import chapter_due, going_weight, outcome_is_due, planned
from oddtable.games.friction.play.weights import affordable_weight, spare_weight
from oddtable.games.friction.rules import made_up_weight
from oddtable.games.friction.state import (
    Character,
    Plan,
    Result,
    Scene,
    Sight,
    State,
    owing_struggle_die,
    results,
)
from oddtable.games.friction.views.board import PrizeView, Reading, prize_view, standing
from oddtable.games.friction.views.waiting import awaited


class UnplayedScene(Value):
    id: str
    title: str
    share: int
    weight: int | None


class OfferedWeight(Value):
    """The Weight that a form begins with, and how far the Struggle must rise to pay for it."""

    weight: int
    raise_by: int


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
    """The last scene's outcome has yet to be told, which the table itself offers."""

    prize: PrizeOptions


class BetweenPrompt(Value, tag="between"):
    """`last` is the scene just resolved, unless its written outcome has been told, and `notes` are its own.

    `no_but` is the plan of a failed scene that has yet to be answered.
    `opening` is for the first of the `scenes`, and `made_up` for a new one.
    `whole_reserve` is the Weight of a last scene that takes all that is left, if that is more than it has.
    """

    last: Result | None
    notes: str
    no_but: Plan | None
    taken: tuple[tuple[str, int], ...]
    reserve: int
    scenes: tuple[UnplayedScene, ...]
    opening: OfferedWeight | None
    made_up: OfferedWeight
    whole_reserve: int | None
    played_out: bool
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
    state, board, characters = sight.state, sight.state.board, sight.party_characters
    if board.phase == "ended":
        return EndedPrompt()
    real_dice = state.rules.physical_dice
    prize = PrizeOptions(prize_view(sight), tuple([(one.id, one.name) for one in characters]))
    if board.phase == "gathering":
        return GatherPrompt(_powers(characters), real_dice, _listed(state, planned(state)), prize)
    if board.late and (late := owing_struggle_die(sight)):
        return LatePrompt(_powers(late), real_dice)
    if attempt := board.attempt:
        to_roll, deciding = (tuple(one.name for one in slow) for slow in awaited(sight, attempt))
        has_ideas = unoffered_ideas(state) is not None
        return ResolvePrompt(attempt.id, standing(sight)[0], to_roll, deciding, has_ideas, prize)
    if outcome_is_due(state):
        return TellPrompt(prize)
    if characters and (chapter := chapter_due(state)):
        return ChapterPrompt(_powers(characters), real_dice, chapter)
    return _between(sight, prize)


def _powers(characters: list[Character]) -> tuple[tuple[str, int], ...]:
    return tuple((one.name, one.sheet.power.score) for one in characters)


def _listed(state: State, scenes: list[Scene]) -> tuple[UnplayedScene, ...]:
    weights = state.board.weights
    return tuple([UnplayedScene(one.id, one.title, one.plan.share, weights.get(one.id)) for one in scenes])


def _offer(weight: int, available: int) -> OfferedWeight:
    return OfferedWeight(weight, max(0, weight - available))


def _between(sight: Sight, prize: PrizeOptions) -> BetweenPrompt:
    state, board, ahead = sight.state, sight.state.board, planned(sight.state)
    last = results(state)[-1] if board.results else None
    played = find(state.scenes, last.id) if last else None
    is_news = last and last.id == state.progress.scene and not state.progress.afterword
    affordable = affordable_weight(state, ahead[0].id) if ahead else 0
    opening = _offer(going_weight(state, ahead[0]), affordable) if ahead else None
    return BetweenPrompt(
        last=last if is_news else None,
        notes=played.notes if played else "",
        no_but=played.plan if played and board.no_but_owed else None,
        taken=tuple((sight.name(one.id, one.name), one.taken) for one in board.just_taken),
        reserve=board.reserve,
        scenes=_listed(state, ahead),
        opening=opening,
        made_up=_offer(
            made_up_weight(last.weight if last and board.no_but_owed else None), spare_weight(state)
        ),
        whole_reserve=affordable if opening and len(ahead) == 1 and affordable > opening.weight else None,
        played_out=bool(last) and not (ahead or board.no_but_owed),
        secret_struggle=board.hides_struggle(state.rules),
        prize=prize,
    )
