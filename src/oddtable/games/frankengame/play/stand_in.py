"""A stand-in answers the tests that are called on its Frank, as its temperament inclines it."""

from oddtable.core.autoplay import Temperament, temperament
from oddtable.core.commands import Command
from oddtable.core.dice import Dice
from oddtable.games.frankengame.play.advice import as_foreseen, best_split
from oddtable.games.frankengame.play.claims import ClaimTrait
from oddtable.games.frankengame.play.rolling import Defend, RollTest
from oddtable.games.frankengame.state import Character, Sight, Test

# Action dice more than the best split has. The bold trade safety for rank.
LEANINGS: dict[Temperament, int] = {"bold": -1, "careful": 1, "selfish": 0}


def play(sight: Sight, frank: Character, dice: Dice) -> Command | None:
    test = sight.state.board.roll_of(frank.id)
    if test is None or test.to_split.character != frank.id:
        return None
    if (trait := _trait_to_claim(frank, test)) is not None:
        return ClaimTrait(test.id, frank.id, trait)
    best = best_split(as_foreseen(test, sight.state))
    if test.defending:
        return Defend(test.id, test.to_split.pool if temperament(frank) == "bold" else best)
    return RollTest(test.id, min(max(1, best + LEANINGS[temperament(frank)]), test.actor.pool))


def _trait_to_claim(frank: Character, test: Test) -> int | None:
    """The strongest. The bold scorn one in defence, and the careful do not push their luck on an easy job."""
    side, traits, temper = test.to_split, frank.sheet.traits, temperament(frank)
    is_easy_job = test.opponent is None and side.difficulty == "easy"
    if side.trait or (temper == "bold" and test.defending) or (temper == "careful" and is_easy_job):
        return None
    allowed = (at for at, trait in enumerate(traits) if side.may_claim(trait))
    return max(allowed, key=lambda at: traits[at].bonus, default=None)
