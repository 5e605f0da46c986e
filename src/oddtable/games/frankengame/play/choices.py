"""With no GM: what the scene offers the Frank whose turn it is."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from oddtable.core.autoplay import Choice, Option, temperament
from oddtable.core.commands import Command
from oddtable.core.messages import _, joined, ngettext, numeral
from oddtable.core.probability import percent
from oddtable.core.state import Scene
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play.advice import stakes_of
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest, Entrant
from oddtable.games.frankengame.play.healing import GetUp
from oddtable.games.frankengame.play.judging import pot_choices, proposal_judgement
from oddtable.games.frankengame.play.plan import combatants, planned_tests
from oddtable.games.frankengame.play.rounds import frank_to_act
from oddtable.games.frankengame.probability.splits import Matchup, best_play, defence_odds
from oddtable.games.frankengame.rules import even_split
from oddtable.games.frankengame.state import Character, Plan, Sight, Suggestion

IMPROVISED = (
    Suggestion(_("Use brute force"), "physical"),
    Suggestion(_("Think of something"), "mental"),
    Suggestion(_("Talk your way through"), "social"),
)
FAR_OFF = 20
"""A stand-in weighs an action that does nothing for the goal as if this much were left to do."""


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
        to_go = scene.goal.successes_for(len(sight.party_characters)) - state.progress.successes
        options = (_option(sight, scene, frank, one, to_go) for one in _actions(sight, scene, frank))
        yield Choice(key, _("What does {name} do?", name=frank.name), tuple(options), frank.seat)


def _actions(sight: Sight, scene: Scene[Plan], frank: Character) -> list[Action]:
    """The plan's tests, a plain attack on any other enemy, and improvised tests if the goal needs some."""
    standing = [one for one in sight.present if not (one.seat or one.sheet.down)]
    actions = [
        Action(test, foe, CallSuggested(scene.id, at, frank.id))
        for at, test, foe in planned_tests(sight.state)
        if not test.against or (foe in standing and not test.foe_acts)
    ]
    attacked = [one.foe for one in actions if one.test.attack]
    enemies = {*combatants(sight.state), scene.goal.foe}
    for foe in standing:
        if foe.id in enemies and foe not in attacked:
            attack = CallTest(Entrant(frank.id), "attack", Entrant(foe.id), best_splits=True)
            actions.append(Action(Suggestion(_("Attack {foe}", foe=foe.name), attack=True), foe, attack))
    if all(one.test.attack for one in actions) and not (actions and scene.goal.foe):
        actions += [
            Action(one, None, CallTest(Entrant(frank.id, stat=one.stat), what=one.what)) for one in IMPROVISED
        ]
    return actions


def _option(sight: Sight, scene: Scene[Plan], frank: Character, action: Action, to_go: int) -> Option:
    """A stand-in favours whatever does the greatest share of what is left to do."""
    (test, foe, command), sheet = action, frank.sheet
    score, trait = sheet.stats.of(test.stat), sheet.strongest(test.stat)
    against = foe.sheet.stats.of(test.stat) if foe else 0
    note, worth = _prospect(test, score, trait.bonus if trait else 0, against, sight.state.rules)
    if test.buys_time:
        worth *= len(sight.party.players)  # Everyone gets another turn.
    if foe and test.attack:
        share = worth / foe.sheet.health_left if foe.id == scene.goal.foe else worth / FAR_OFF
        share *= 1.5 if temperament(frank) == "bold" else 1
    else:
        share = worth / (to_go if to_go > 0 else FAR_OFF)
    return Option(test.what, command, note, appeal=1 + int((100 * share) ** 3))


@lru_cache(maxsize=512)
def _prospect(test: Suggestion, score: int, bonus: int, against: int, rules: Rules) -> tuple[str, float]:
    """A test's terms in words, and its mean damage or successes with a trait's `bonus` and the best splits.

    The words give the chance that the slider will open on: no trait yet, and an even split.
    """
    bare = Matchup(stakes_of(test, rules), score, test.difficulty, against, test.against_difficulty)
    best = best_play(replace(bare, pool=score + bonus))
    split = defence_odds(bare, best.against_action).splits[even_split(score) - 1]
    terms = test.terms(ngettext("{count} die", "{count} dice", score))
    odds = _("about {chance}", chance=numeral(percent(1 - split.fail))) if rules.show_odds else ""
    trait = _("{bonus:+} if a trait helps", bonus=bonus) if bonus else ""
    return joined([terms, odds, trait], " · "), best.damage / best.cases
