"""A stand-in answers the tests that are called on its Frank, as its temperament inclines it."""

from oddtable.core.autoplay import Temperament, temperament
from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.games.frankengame.play.advice import best_split
from oddtable.games.frankengame.play.rolling import Defend, RollTest
from oddtable.games.frankengame.play.traits import ClaimTrait
from oddtable.games.frankengame.state import Character, Sight, Test

# Action dice more than the best split has. The bold trade safety for rank.
LEANINGS: dict[Temperament, int] = {"bold": -1, "careful": 1, "selfish": 0}


def play(sight: Sight, frank: Character, dice: Dice) -> Command | None:
    test = sight.state.board.roll_of(frank.id)
    if test is None or test.to_split.character != frank.id:
        return None
    side, temper = test.to_split, temperament(frank)
    trait = frank.sheet.strongest(side.stat, side.refused)
    if trait and not side.trait and _wants_a_trait(temper, test):
        return ClaimTrait(test.id, frank.id, frank.sheet.place_of(trait))
    best = best_split(test, sight.state)
    if test.defending:
        return Defend(test.id, side.pool if temper == "bold" else best)
    return RollTest(test.id, min(max(1, best + LEANINGS[temper]), side.pool))


def _wants_a_trait(temper: Temperament, test: Test) -> bool:
    """The bold defend without one, and the careful take an easy action test without one."""
    is_easy = test.opponent is None and test.actor.difficulty == "easy"
    return not ((temper == "bold" and test.defending) or (temper == "careful" and is_easy))
