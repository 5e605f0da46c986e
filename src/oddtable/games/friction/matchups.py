"""What a player asks before picking a quarrel."""

from collections.abc import Callable
from functools import partial

from oddtable.core.play import Question
from oddtable.core.values import Id, Value
from oddtable.games.friction.chances import QuarrelOdds, quarrel_odds
from oddtable.games.friction.quarrels import Stake, why_busy
from oddtable.games.friction.sheet import APPROACHES, Approach
from oddtable.games.friction.state import Sight


class Matchups(Value):
    """The odds against each of the rival's skills, by its name, if they stake nothing.

    An `obstacle` stops the challenge for now.
    """

    against: tuple[tuple[str, QuarrelOdds], ...]
    obstacle: str | None


class ChallengeOdds(Question):
    """The odds of a quarrel between two characters, before it is picked."""

    character: Id
    rival: Id
    approach: Approach
    stake: Stake = 0

    def calculation(self, sight: Sight) -> Callable[[], Matchups]:
        dice = sight.known(self.character).sheet.skill(self.approach).score
        rival = sight.known(self.rival, "rival")
        skills = tuple((rival.sheet.label(one), rival.sheet.skill(one).score) for one in APPROACHES)
        return partial(_matchups, dice, self.stake, skills, why_busy(sight.state, rival))


def _matchups(dice: int, stake: int, skills: tuple[tuple[str, int], ...], obstacle: str | None) -> Matchups:
    return Matchups(tuple((name, quarrel_odds(dice, pool, stake)) for name, pool in skills), obstacle)
