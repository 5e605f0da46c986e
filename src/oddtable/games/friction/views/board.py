"""The board as it is shown."""

from msgspec.structs import replace

from oddtable.core import board_view
from oddtable.core.values import Value, find
from oddtable.games.friction.probability.scenes import SceneOdds, scene_odds
from oddtable.games.friction.rules import Outcome, outcome_of
from oddtable.games.friction.state import (
    Attempt,
    Character,
    PastQuarrel,
    Phase,
    PlayerProgress,
    Result,
    Sight,
    Tally,
    results,
    tally_of,
)


class Reading(Value):
    """The group's count against the Weight, with dice still `rolling` or all in. A secret Weight is None."""

    successes: int
    rolling: bool
    weight: int | None
    outcome: Outcome | None

    def outcome_with(self, more: int) -> Outcome | None:
        return outcome_of(self.successes + more, self.weight) if self.weight else None


class LedgerRow(Value):
    tally: Tally
    progress: PlayerProgress


class AttemptView(Value):
    """The `odds` are with `dice` still to come, and nothing more spent or hindered.

    The `parts`, with those of anyone who has gone, and the GM's `correction` add up to the reading.
    """

    scene: str
    reading: Reading
    dice: int
    odds: SceneOdds | None
    parts: tuple[LedgerRow, ...]
    correction: int


class PrizeView(Value):
    """The `holder` is a character's id, and `held_by` their name."""

    name: str
    holder: str | None
    held_by: str | None


class BoardView(board_view.BoardView):
    """The `tallies` and `quarrels` are the reckoning, and empty until then. A secret `struggle` is None."""

    phase: Phase
    struggle: int | None
    behind: int
    results: tuple[Result, ...]
    attempt: AttemptView | None
    tallies: tuple[Tally, ...]
    prize: PrizeView | None
    quarrels: tuple[PastQuarrel, ...]

    def turns_on_faces(self) -> dict[str, tuple[bool, PlayerProgress | None]]:
        """Whether each holds the prize, and their progress in the scene."""
        holder = self.prize.holder if self.prize else None
        parts = {part.tally.id: part.progress for part in self.attempt.parts} if self.attempt else {}
        return {one: (one == holder, parts.get(one)) for one in (*parts, holder) if one}


def show(sight: Sight) -> BoardView:
    board = sight.state.board
    tallies, quarrels = (board.tallies, board.past_quarrels) if board.phase == "ended" else ((), ())
    return BoardView(
        phase=board.phase,
        struggle=board.struggle,
        behind=board.behind,
        results=results(sight.state),
        attempt=_attempt(sight, board.attempt) if board.attempt else None,
        tallies=tuple(_renamed(sight, tally) for tally in tallies),
        prize=prize_view(sight),
        quarrels=quarrels,
    )


def prize_view(sight: Sight) -> PrizeView | None:
    prize = sight.state.board.prize
    return PrizeView(prize.name, prize.holder, prize.holder and sight.name(prize.holder)) if prize else None


def _renamed(sight: Sight, tally: Tally) -> Tally:
    return replace(tally, name=sight.name(tally.id, tally.name))


def standing(sight: Sight) -> tuple[Reading, int]:
    """The open scene's reading and the dice still to come, worked out once for all the players."""
    attempt, weights = sight.state.board.open_attempt, sight.state.board.weights
    found: tuple[Reading, int] = sight.memo(
        _standing, attempt, weights.get(attempt.id), sight.party_characters
    )
    return found


def _standing(attempt: Attempt, weight: int | None, characters: list[Character]) -> tuple[Reading, int]:
    """Each player is expected to roll the higher of their two scores."""
    successes, rolls = attempt.successes, [attempt.rolls_to_come(one.id) for one in characters]
    dice = sum(left * one.sheet.best_pool for left, one in zip(rolls, characters, strict=True))
    return Reading(successes, any(rolls), weight, outcome_of(successes, weight) if weight else None), dice


def odds_at(sight: Sight, gauge: Reading, dice: int) -> SceneOdds | None:
    return scene_odds(dice, gauge.weight, gauge.successes) if gauge.weight and sight.odds else None


def _attempt(sight: Sight, attempt: Attempt) -> AttemptView:
    characters, (gauge, dice) = sight.party_characters, standing(sight)
    here = (LedgerRow(tally_of(attempt.tallies, one), attempt.progress(one.id)) for one in characters)
    gone = (
        LedgerRow(_renamed(sight, one), "gone") for one in attempt.tallies if not find(characters, one.id)
    )
    odds = odds_at(sight, gauge, dice) if dice else None
    return AttemptView(attempt.id, gauge, dice, odds, (*here, *gone), attempt.correction)
