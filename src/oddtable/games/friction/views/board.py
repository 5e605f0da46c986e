"""The board as it is shown, and whom the table is waiting for."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from oddtable.core import board_view
from oddtable.core.messages import _, all_of
from oddtable.core.values import Value, find
from oddtable.core.waiting import Wait
from oddtable.games.friction.play.acting import SkipPlayer
from oddtable.games.friction.play.improvising import PressOn
from oddtable.games.friction.play.quarrels import DropQuarrel
from oddtable.games.friction.play.struggle import RollStruggle
from oddtable.games.friction.probability.scenes import SceneOdds, scene_odds
from oddtable.games.friction.rules import Outcome, outcome_of
from oddtable.games.friction.state import (
    Attempt,
    Character,
    PastQuarrel,
    Phase,
    Result,
    Sight,
    Tally,
    group,
    results,
    tally_of,
    unrolled,
)

Progress = Literal["to roll", "deciding", "done", "sitting out", "gone"]  # Each is a key, not a sentence.


class Reading(Value):
    """The group's count against the Weight, with dice still `rolling` or all in. A secret Weight is None."""

    successes: int
    rolling: bool
    weight: int | None
    outcome: Outcome | None


class LedgerRow(Value):
    tally: Tally
    progress: Progress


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

    def turns_on_faces(self) -> dict[str, tuple[bool, Progress | None]]:
        """Whether each holds the prize, and their progress in the scene."""
        holder = self.prize.holder if self.prize else None
        parts = {part.tally.id: part.progress for part in self.attempt.parts} if self.attempt else {}
        return {one: (one == holder, parts.get(one)) for one in (*parts, holder) if one}


def show(sight: Sight) -> BoardView:
    board = sight.state.board
    tallies = board.tallies if board.phase == "ended" else ()
    return BoardView(
        phase=board.phase,
        struggle=board.struggle,
        behind=board.behind,
        results=results(sight.state),
        attempt=_attempt(sight, board.attempt) if board.attempt else None,
        tallies=tuple(_renamed(sight, tally) for tally in tallies),
        prize=prize_view(sight),
        quarrels=board.past_quarrels if board.phase == "ended" else (),
    )


def prize_view(sight: Sight) -> PrizeView | None:
    prize = sight.state.board.prize
    return PrizeView(prize.name, prize.holder, prize.holder and sight.name(prize.holder)) if prize else None


def _renamed(sight: Sight, tally: Tally) -> Tally:
    return replace(tally, name=sight.name(tally.id, tally.name))


def reading(sight: Sight, attempt: Attempt) -> Reading:
    rolling = any(attempt.rolls_to_come(one.id) for one in group(sight))
    successes, weight = attempt.successes, sight.state.board.weights.get(attempt.id)
    return Reading(successes, rolling, weight, outcome_of(successes, weight) if weight else None)


def odds_at(sight: Sight, gauge: Reading, dice: int) -> SceneOdds | None:
    return scene_odds(dice, gauge.weight, gauge.successes) if gauge.weight and sight.odds else None


def dice_to_come(attempt: Attempt, characters: list[Character]) -> int:
    """Each player is expected to roll the higher of their two scores."""
    return sum(attempt.rolls_to_come(one.id) * one.sheet.best_pool for one in characters)


def progress(attempt: Attempt, character_id: str) -> Progress:
    waited_for = attempt.waits_for(character_id)
    if attempt.rolls_left(character_id):
        return "to roll" if waited_for else "sitting out"  # A key, not a sentence.
    return "deciding" if waited_for else "done"


def awaited(sight: Sight, attempt: Attempt) -> tuple[list[Character], list[Character]]:
    """Those who have yet to roll, and those who have rolled and are still deciding."""
    characters = [one for one in group(sight) if attempt.waits_for(one.id)]
    to_roll = [one for one in characters if attempt.rolls_left(one.id)]
    return to_roll, [one for one in characters if one not in to_roll]


def _attempt(sight: Sight, attempt: Attempt) -> AttemptView:
    characters = group(sight)
    gauge, dice = reading(sight, attempt), dice_to_come(attempt, characters)
    here = (LedgerRow(tally_of(attempt.tallies, one), progress(attempt, one.id)) for one in characters)
    gone = (
        LedgerRow(_renamed(sight, one), "gone") for one in attempt.tallies if not find(characters, one.id)
    )
    odds = odds_at(sight, gauge, dice) if dice else None
    return AttemptView(attempt.id, gauge, dice, odds, (*here, *gone), attempt.correction)


def waiting(sight: Sight) -> Iterator[Wait]:
    state, board = sight.state, sight.state.board
    for quarrel in board.pending:
        rival = state.character(quarrel.rival)
        seat = rival.player(sight.party)
        what = (
            _("Waiting on {who} to answer a quarrel")
            if seat
            else _("Waiting on {who} to drop the quarrel with {name}", name=rival.name)
        )
        yield Wait(seat, what, cancel=DropQuarrel(quarrel.id), cancel_label=_("Drop the quarrel"))
    if board.late and (late := unrolled(sight)):
        what = _("Waiting on {who} for the Struggle die of {names}", names=all_of(one.name for one in late))
        yield Wait(None, what, skip=RollStruggle(), skip_label=_("Let the table roll"))
    if board.attempt:
        yield from _scene_waits(sight, board.attempt)
    elif board.no_but_owed:
        what = _("Waiting on {who} for a “no, but”")
        yield Wait(None, what, skip=PressOn(), skip_label=_("Go on without one"))
    elif board.phase == "gathering":
        unmade = [seat for seat in sight.party.players if not state.character_of(seat.id)]
        yield from (Wait(seat.id, _("Waiting on {who} for a character")) for seat in unmade)
        if sight.party.players and not unmade:
            yield Wait(None, _("Waiting on {who} to roll the Struggle"))


def _scene_waits(sight: Sight, attempt: Attempt) -> list[Wait]:
    """Nobody is asked to be done until the dice are in, since the next success would ask them again."""
    to_roll, deciding = awaited(sight, attempt)
    for slow, what, label in (
        (to_roll, _("Waiting on {who} to roll"), _("Sit them out")),
        (deciding, _("Waiting on {who} to be done"), _("Mark done")),
    ):
        if slow:
            return [Wait(one.seat, what, SkipPlayer(attempt.id, one.id), skip_label=label) for one in slow]
    # Calling the scene off throws its rolls away, so it is not offered as the way round this.
    return [Wait(None, _("Waiting on {who} to resolve the scene"))]
