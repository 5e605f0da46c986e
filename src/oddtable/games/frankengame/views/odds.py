"""The odds that the GM asks for: of a test before it is called, and of a fight to the finish."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import ClassVar

from oddtable.core.commands import Question, Sender
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Value
from oddtable.games.frankengame.house_rules import Rules
from oddtable.games.frankengame.play.advice import expected_split, with_best_splits
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest, Entrant
from oddtable.games.frankengame.play.proposals import ConfirmTest, Terms
from oddtable.games.frankengame.play.sides import must_be_standing, why_busy
from oddtable.games.frankengame.probability.duels import Fighter, duel_odds
from oddtable.games.frankengame.probability.splits import Split
from oddtable.games.frankengame.rules import DUEL_HEALTH_LIMIT, Difficulty
from oddtable.games.frankengame.sheet import Stat
from oddtable.games.frankengame.state import Character, Kind, Sight, Test
from oddtable.games.frankengame.views.log import faces_words


class Forecast(Value):
    """How a test goes with the splits that are given, and the best ones for the rest.

    `acted` warns that the actor has had their turn. It is here so that no roll redraws the GM's forms.
    `faces` says which real dice to type, if the call itself would roll. An `obstacle` stops the call for now.
    """

    actor: str
    acted: bool
    pool: int
    against: int | None
    attack: bool
    split: Split
    faces: str
    obstacle: str | None


class GmQuestion(Question):
    by: ClassVar[Sender] = "gm"


class CallOdds(GmQuestion):
    """The odds of a test that the GM is about to call."""

    actor: Entrant
    kind: Kind = "action"
    opponent: Entrant | None = None
    best_splits: bool = False

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        return _forecast_of(
            sight, CallTest(self.actor, self.kind, self.opponent, best_splits=self.best_splits)
        )


class SuggestionOdds(GmQuestion):
    """The odds of one of the open scene's suggested tests, for one Frank."""

    scene: Id
    suggestion: int
    character: Id

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        return _forecast_of(
            sight, CallSuggested(self.scene, self.suggestion, self.character).call(sight.state)
        )


class ProposalOdds(GmQuestion):
    """The odds of a proposed test, were it confirmed like this."""

    proposal: Id
    terms: Terms = Terms()

    def calculation(self, sight: Sight) -> Callable[[], Forecast]:
        return _forecast_of(sight, ConfirmTest(self.proposal, self.terms).call(sight.state))


def _forecast_of(sight: Sight, call: CallTest) -> Callable[[], Forecast]:
    actor = call.actor.who(sight, "actor")
    opponent = call.opponent.who(sight, "opponent") if call.opponent else None
    test = call.test("", sight.state.rules, actor, opponent)
    obstacle = why_busy(sight.state, actor) or (why_busy(sight.state, opponent) if opponent else None)
    return partial(_forecast, test, actor, obstacle, acted=actor.id in sight.state.board.acted)


def _forecast(test: Test, actor: Character, obstacle: str | None, *, acted: bool) -> Forecast:
    test = with_best_splits(test, actor.sheet.traits)
    return Forecast(
        actor=actor.name,
        acted=acted,
        pool=test.actor.pool,
        against=test.opponent.pool if test.opponent else None,
        attack=test.attack,
        split=expected_split(test, actor.sheet.traits),
        faces=faces_words(test, "the actor’s", "the opponent’s") if test.rules.physical_dice else "",
        obstacle=obstacle,
    )


class Contender(Value):
    name: str
    fighter: Fighter


class Fight(Value):
    """`win` is the chance of victory for whoever attacks first."""

    first: Contender
    second: Contender
    win: Fraction


class FightOdds(GmQuestion):
    """Who would win a fight to the finish, from the Health that each has now."""

    slow: ClassVar[bool] = True

    first: Id
    second: Id
    stat: Stat = "physical"
    with_traits: bool = False
    first_difficulty: Difficulty = "normal"
    second_difficulty: Difficulty = "normal"

    def calculation(self, sight: Sight) -> Callable[[], Fight]:
        if self.first == self.second:
            raise Refusal("It takes two to fight. Choose someone else.", "second")
        first = self._contender(sight, self.first, self.first_difficulty, "first")
        second = self._contender(sight, self.second, self.second_difficulty, "second")
        return partial(_fight, first, second, sight.state.rules)

    def _contender(self, sight: Sight, character_id: str, difficulty: Difficulty, field: str) -> Contender:
        sheet = sight.known(character_id, field).sheet
        must_be_standing(sheet, field)
        if sheet.health_left > DUEL_HEALTH_LIMIT:
            raise Refusal(f"A fight can be worked out for at most {DUEL_HEALTH_LIMIT} Health a side.", field)
        bonuses = (trait.bonus for trait in sheet.traits if self.with_traits and trait.stat == self.stat)
        pool = sheet.stats.of(self.stat) + max(bonuses, default=0)
        return Contender(sheet.name, Fighter(pool, sheet.health_left, difficulty))


def _fight(first: Contender, second: Contender, rules: Rules) -> Fight:
    return Fight(first, second, duel_odds(first.fighter, second.fighter, rules).win)
