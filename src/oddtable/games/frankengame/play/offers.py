"""With no GM: what the scene offers the Frank whose turn it is."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from oddtable.core.autoplay import Choice, Option, temperament
from oddtable.core.commands import Command
from oddtable.core.foes import Foes
from oddtable.core.messages import _, joined, ngettext, numeral
from oddtable.core.probability import percent
from oddtable.core.state import Scene
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play.advice import stakes_of
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest, Entrant
from oddtable.games.frankengame.play.healing import GetUp
from oddtable.games.frankengame.play.judging import pot_choices, proposal_judgement
from oddtable.games.frankengame.play.rounds import frank_to_act, is_bystander, turn_order
from oddtable.games.frankengame.probability.splits import defence_odds, opposed_odds
from oddtable.games.frankengame.rules import DIFFICULTY_NAMES, STATS, even_split
from oddtable.games.frankengame.state import Character, Plan, Sight, Suggestion

IMPROVISED = (
    Suggestion(_("Use brute force"), "physical"),
    Suggestion(_("Think of something"), "mental"),
    Suggestion(_("Talk your way through"), "social"),
)


class Action(NamedTuple):
    test: Suggestion
    foe: Character | None
    command: Command


def choices(sight: Sight) -> Iterator[Choice]:
    state, board = sight.state, sight.state.board
    if board.drafts:
        yield from pot_choices(sight)
    scene, frank = state.open_scene, None if board.pending else frank_to_act(state, sight.party)
    if scene is None or frank is None:
        return
    key = f"turn {scene.id} {board.round} {frank.id}"
    if frank.sheet.down:
        get_up = Option(_("Pull yourself together"), GetUp(frank.id, board.round), _("It takes your turn."))
        yield Choice(key, _("{name} is in pieces", name=frank.name), (get_up,), frank.seat)
    elif proposal := board.proposal_of(frank.id):
        yield proposal_judgement(sight, proposal, frank.seat)
    else:
        to_go = scene.goal.successes_for(len(turn_order(state, sight.party))) - state.progress.successes
        options = (_option(sight, scene, frank, one, to_go) for one in _actions(sight, scene, frank))
        yield Choice(key, _("What does {name} do?", name=frank.name), tuple(options), frank.seat)


def _actions(sight: Sight, scene: Scene[Plan], frank: Character) -> list[Action]:
    """The plan's, a plain attack on any other enemy, and improvised ones if the goal needs them."""
    state, names, actions = sight.state, Foes(sight.state.cast), []
    standing = [one for one in sight.present if not (one.seat or one.sheet.down)]
    for at, test in enumerate(scene.plan.tests):
        foe = names.named(test.against, scene)
        is_spent = test.buys_time and state.progress.extra_round
        if not is_spent and (not test.against or (foe in standing and not test.foe_acts)):
            actions.append(Action(test, foe, CallSuggested(scene.id, at, frank.id)))
    attacked = [one.foe for one in actions if one.test.attack]
    actions += [
        _unplanned(frank, Suggestion(_("Attack {foe}", foe=foe.name), attack=True), foe)
        for foe in standing
        if foe not in attacked and (foe.id == scene.goal.foe or not is_bystander(state, foe))
    ]
    if all(one.test.attack for one in actions) and not (actions and scene.goal.foe):
        actions += [_unplanned(frank, test, None) for test in IMPROVISED]
    return actions


def _unplanned(frank: Character, test: Suggestion, foe: Character | None) -> Action:
    actor = Entrant(frank.id, stat=test.stat)
    if foe:
        return Action(test, foe, CallTest(actor, "attack", Entrant(foe.id), best_splits=True))
    return Action(test, None, CallTest(actor, what=test.what))


def _option(sight: Sight, scene: Scene[Plan], frank: Character, action: Action, to_go: int) -> Option:
    """A stand-in favours whatever does the greatest share of what is left to do."""
    (test, foe, command), sheet = action, frank.sheet
    trait = sheet.best_trait(test.stat)
    score, bonus = sheet.stats.of(test.stat), 0 if trait is None else sheet.traits[trait].bonus
    against = foe.sheet.stats.of(test.stat) if foe else 0
    note, worth = _prospect(test, score, bonus, against, foe.name if foe else "", sight.state.rules)
    if test.buys_time:
        worth *= len(sight.party.players)  # Everyone gets another turn.
    if foe and test.attack:
        share = worth / foe.sheet.health_left if foe.id == scene.goal.foe else worth / 20
        share *= 1.5 if temperament(frank) == "bold" else 1
    else:
        share = worth / (to_go if to_go > 0 else 20)
    return Option(test.what, command, note, appeal=1 + int((100 * share) ** 3))


@lru_cache(maxsize=512)
def _prospect(
    test: Suggestion, score: int, bonus: int, against: int, foe: str, rules: Rules
) -> tuple[str, float]:
    """A test's terms in words, and its mean damage or successes with a trait's `bonus` and the best splits.

    The words give the chance that the slider will open on: no trait yet, and an even split.
    """
    stakes = stakes_of(test, rules)
    defence = opposed_odds(score + bonus, test.difficulty, against, test.against_difficulty, stakes).best
    bare = defence_odds(score, test.difficulty, against, defence.action, test.against_difficulty, stakes)
    split = bare.splits[even_split(score) - 1]
    dice = joined([ngettext("{count} die", "{count} dice", score), f"+{bonus}" if bonus else ""])
    terms = joined([STATS[test.stat], DIFFICULTY_NAMES[test.difficulty], dice], ", ")
    versus = (_("attack on {foe}") if test.attack else _("against {foe}")).filled(foe=foe) if foe else ""
    odds = _("about {chance}", chance=numeral(percent(1 - split.fail))) if rules.show_odds else ""
    gain = _("buys one more round") if test.buys_time else ""
    return joined([terms, versus, gain, odds], " · "), float(defence.best.mean_damage)
