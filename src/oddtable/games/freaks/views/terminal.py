"""The results of the verbs of FREAKS!, for people."""

from oddtable.core.dice import Throw
from oddtable.core.messages import _, joined
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import percent
from oddtable.games.freaks.rules import Effort
from oddtable.games.freaks.verbs import Odds, Roll


def printout(result: Roll | Odds) -> Printout:
    if isinstance(result, Odds):
        chance, damage = result.success, result.damage_at_stake
        yield Chart((_("Outcome"), _("Chance")), ((_("success"), chance), (_("failure"), 1 - chance)))
        odds = _("The chance of success is {exact}, or {rough}.", exact=str(chance), rough=percent(chance, 1))
        yield joined([odds, _("Failure deals {count} damage to the skill.", count=damage) if damage else ""])
        return

    actor, defender, damage = result.actor, result.defender, result.damage
    yield Throw(_("actor"), actor.faces)
    if defender:
        yield Throw(_("defender"), defender.faces, colour="second")
        total, against = _sum(actor, actor.value), _sum(defender, defender.value)
    else:
        total, against = _sum(actor, 0), _("a target of {target}", target=str(result.target))
    won, lost = _("Success: {total} against {against}."), _("Failure: {total} against {against}.")
    hurt = _("The skill takes {count} damage.", count=damage) if damage else ""
    yield joined([(won if result.success else lost).filled(total=total, against=against), hurt])


def _sum(effort: Effort, skill: int) -> str:
    """A total and its parts, such as "9 (dice 6, skill +2, bonus +1)"."""
    dice, amounts = sum(effort.faces), {_("skill"): skill, _("bonus"): effort.bonus}
    added = joined([_("{what} {n:+}", what=what, n=n) for what, n in amounts.items() if n], ", ")
    total = dice + skill + effort.bonus
    return _("{total} (dice {dice}, {added})", total=total, dice=dice, added=added) if added else str(dice)
