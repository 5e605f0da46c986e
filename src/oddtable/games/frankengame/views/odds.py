"""The odds that the GM asks for: of a test before it is called, and of a fight to the finish."""

from fractions import Fraction
from typing import ClassVar

from oddtable.core.commands import Question, Sender
from oddtable.core.messages import _
from oddtable.core.refusal import Refusal
from oddtable.core.values import Id, Value
from oddtable.games.frankengame.play.advice import expected_split, with_best_splits
from oddtable.games.frankengame.play.calling import CallSuggested, CallTest
from oddtable.games.frankengame.play.confirming import ConfirmTest
from oddtable.games.frankengame.probability.duels import Fighter, duel_odds
from oddtable.games.frankengame.probability.splits import Split
from oddtable.games.frankengame.rules import DUEL_HEALTH_LIMIT, Difficulty, Stat
from oddtable.games.frankengame.state import Sight
from oddtable.games.frankengame.views.split import ACTORS, OPPONENTS, faces_words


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


class CallOdds(CallTest, Question):
    """The odds of a test that the GM is about to call."""

    def answer(self, sight: Sight) -> Forecast:
        return _forecast(sight, self)


class SuggestionOdds(CallSuggested, Question):
    """The odds of one of the open scene's suggested tests, for one Frank."""

    def answer(self, sight: Sight) -> Forecast:
        return _forecast(sight, self.call(sight.state))


class ProposalOdds(ConfirmTest, Question):
    """The odds of a proposed test, were it confirmed like this."""

    def answer(self, sight: Sight) -> Forecast:
        return _forecast(sight, self.call(sight.state))


def _forecast(sight: Sight, call: CallTest) -> Forecast:
    state, actor = sight.state, call.actor.who(sight, "actor")
    opponent = call.opponent.who(sight, "opponent") if call.opponent else None
    test = with_best_splits(call.test("", state, actor, opponent), state)
    return Forecast(
        actor=actor.name,
        acted=actor.id in state.board.acted,
        pool=test.actor.pool,
        against=test.opponent.pool if test.opponent else None,
        attack=test.attack,
        split=expected_split(test, state),
        faces=faces_words(test, ACTORS, OPPONENTS) if test.rules.physical_dice else "",
        obstacle=state.board.why_busy(actor, opponent),
    )


class Contender(Value):
    name: str
    fighter: Fighter


class Fight(Value):
    """`win` is the chance of victory for whoever attacks first."""

    first: Contender
    second: Contender
    win: Fraction


class FightOdds(Question):
    """Who would win a fight to the finish, from the Health that each has now."""

    by: ClassVar[Sender] = "gm"
    slow: ClassVar[bool] = True

    first: Id
    second: Id
    stat: Stat = "physical"
    with_traits: bool = False
    first_difficulty: Difficulty = "normal"
    second_difficulty: Difficulty = "normal"

    def answer(self, sight: Sight) -> Fight:
        if self.first == self.second:
            raise Refusal(_("It takes two to fight. Choose someone else."), "second")
        first = self._contender(sight, self.first, self.first_difficulty, "first")
        second = self._contender(sight, self.second, self.second_difficulty, "second")
        return Fight(first, second, duel_odds(first.fighter, second.fighter, sight.state.rules).win)

    def _contender(self, sight: Sight, character_id: str, difficulty: Difficulty, field: str) -> Contender:
        sheet = sight.known(character_id, field).sheet
        sheet.must_be_standing(field)
        if sheet.health_left > DUEL_HEALTH_LIMIT:
            fault = _("A fight can be worked out for at most {limit} Health a side.", limit=DUEL_HEALTH_LIMIT)
            raise Refusal(fault, field)
        trait = sheet.strongest(self.stat) if self.with_traits else None
        pool = sheet.stats.of(self.stat) + (trait.bonus if trait else 0)
        return Contender(sheet.name, Fighter(pool, sheet.health_left, difficulty))
