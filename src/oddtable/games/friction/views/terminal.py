"""The results of Friction Engine's verbs, for people."""

from oddtable.core.dice import Throw
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import decimal, percent
from oddtable.core.wording import count
from oddtable.games.friction.probability.plans import PlanOdds
from oddtable.games.friction.probability.scenes import SceneOdds
from oddtable.games.friction.probability.suggestions import Suggestion
from oddtable.games.friction.rules import HITS_ON, OUTCOME_NAMES, successes_in
from oddtable.games.friction.verbs import Roll


def printout(result: Roll | SceneOdds | PlanOdds | Suggestion) -> Printout:
    match result:
        case Roll():
            yield from _roll(result)
        case SceneOdds():
            rows = tuple((name, getattr(result, outcome)) for outcome, name in OUTCOME_NAMES.items())
            yield Chart(("Outcome", "Chance"), rows)
        case PlanOdds():
            rows = (("no scene fails", result.clean_run), ("one or more fail", 1 - result.clean_run))
            yield Chart(("Adventure", "Chance"), rows)
            yield f"The chance of a clean run is {percent(result.clean_run, 2)}."
            yield f"At best, {decimal(result.fewest_failures, 4)} scenes fail on average."
        case Suggestion():
            yield f"Weights: {','.join(map(str, result.weights))}"
            yield Chart(
                ("Clean run", "Chance"), (("with these Weights", result.clean_run), ("aim", result.aim))
            )


def _roll(roll: Roll) -> Printout:
    for player, faces in enumerate(roll.rolls, 1):
        yield Throw(f"player {player}", faces, HITS_ON)
    parts = (
        ("rolled", sum(map(successes_in, roll.rolls))),
        ("spent", roll.spent),
        ("hindered", roll.hindered),
    )
    made_of = (
        f" ({', '.join(f'{number} {how}' for how, number in parts)})" if roll.spent or roll.hindered else ""
    )
    successes = count(roll.successes, "success", "successes")
    yield f"{OUTCOME_NAMES[roll.outcome].capitalize()}: {successes}{made_of} against Weight {roll.weight}."
