"""The results of the verbs of FREAKS!, for people."""

from oddtable.core.dice import Throw
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import percent
from oddtable.games.freaks.probability.actions import Odds
from oddtable.games.freaks.rules import Effort
from oddtable.games.freaks.verbs import Roll


def printout(result: Roll | Odds) -> Printout:
    if isinstance(result, Odds):
        yield Chart(("Outcome", "Chance"), (("success", result.success), ("failure", 1 - result.success)))
        stake = (
            f" Failure deals {result.damage_at_stake} damage to the skill." if result.damage_at_stake else ""
        )
        yield f"The chance of success is {result.success}, or {percent(result.success, 1)}.{stake}"
        return

    actor, verdict = result.actor, "Success" if result.success else "Failure"
    yield Throw("actor", actor.faces)
    if result.defender:
        yield Throw("defender", result.defender.faces, colour="second")
        yield f"{verdict}: {_sum(actor, actor.value)} against {_sum(result.defender, result.defender.value)}."
    else:
        damage = f" The skill takes {result.damage} damage." if result.damage else ""
        yield f"{verdict}: {_sum(actor, 0)} against a target of {result.target}.{damage}"


def _sum(effort: Effort, skill: int) -> str:
    """A total and its parts, such as "9 (dice 6, skill +2, bonus +1)"."""
    dice = sum(effort.faces)
    parts = [f"{name} {amount:+}" for name, amount in (("skill", skill), ("bonus", effort.bonus)) if amount]
    return f"{dice + skill + effort.bonus} (dice {dice}, {', '.join(parts)})" if parts else str(dice)
