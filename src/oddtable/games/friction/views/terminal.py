"""The results of Friction Engine's verbs, for people."""

from oddtable.core.dice import Throw
from oddtable.core.messages import _
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import decimal, percent
from oddtable.games.friction.probability.plans import PlanOdds
from oddtable.games.friction.probability.scenes import SceneOdds
from oddtable.games.friction.probability.suggestions import SuggestedWeights
from oddtable.games.friction.rules import HITS_ON, OUTCOME_NAMES, successes_in
from oddtable.games.friction.verbs import Roll
from oddtable.games.friction.views.log import successes

VERDICTS = {
    "critical": _("Critical success: {successes} against Weight {weight}."),
    "success": _("Success: {successes} against Weight {weight}."),
    "minor": _("Minor success: {successes} against Weight {weight}."),
    "failure": _("Failure: {successes} against Weight {weight}."),
}


def printout(result: Roll | SceneOdds | PlanOdds | SuggestedWeights) -> Printout:
    match result:
        case Roll():
            yield from _roll(result)
        case SceneOdds():
            rows = tuple((name, getattr(result, outcome)) for outcome, name in OUTCOME_NAMES.items())
            yield Chart((_("Outcome"), _("Chance")), rows)
        case PlanOdds(clean_run=clean_run):
            rows = ((_("no scene fails"), clean_run), (_("one or more fail"), 1 - clean_run))
            yield Chart((_("Adventure"), _("Chance")), rows)
            yield _("The chance of a clean run is {chance}.", chance=percent(clean_run, 2))
            yield _("At best, {mean} scenes fail on average.", mean=decimal(result.fewest_failures, 4))
        case SuggestedWeights():
            yield _("Weights: {weights}", weights=",".join(map(str, result.weights)))
            rows = ((_("with these Weights"), result.clean_run), (_("aim"), result.aim))
            yield Chart((_("Clean run"), _("Chance")), rows)


def _roll(roll: Roll) -> Printout:
    for player, faces in enumerate(roll.rolls, 1):
        yield Throw(_("player {number}", number=player), faces, HITS_ON)
    total = successes(roll.successes)
    if roll.spent or roll.hindered:
        parts = _("{successes} ({rolled} rolled, {spent} spent, {hindered} hindered)", successes=total)
        total = parts.filled(
            rolled=sum(map(successes_in, roll.rolls)), spent=roll.spent, hindered=roll.hindered
        )
    yield VERDICTS[roll.outcome].filled(successes=total, weight=roll.weight)
