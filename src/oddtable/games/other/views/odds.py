"""The odds of a saved roll, by total and by band."""

from fractions import Fraction

from oddtable.core.notation.odds import distribution
from oddtable.core.notation.questions import DiceChart, NotationOdds, dice_chart
from oddtable.core.values import Id, Name, Value
from oddtable.games.other.play.rolling import chosen
from oddtable.games.other.rules import Attempt, Band, Tone, band_of
from oddtable.games.other.sheet import Amount
from oddtable.games.other.state import Sight


class BandChance(Value):
    band: Band
    chance: Fraction


class Odds(Value):
    """`tones` has that of the band in which each column of the chart lies."""

    bands: tuple[BandChance, ...]
    chart: DiceChart
    tones: tuple[Tone, ...]


class RollOdds(NotationOdds):
    """The odds of one of a character's saved rolls."""

    character: Id
    roll: Name
    bonus: Amount = 0

    def within(self, steps: int, sight: Sight) -> Odds:
        return _odds(chosen(sight, self.character, self.roll), self.bonus, steps)


class CallOdds(NotationOdds):
    """The odds of a roll that was called for."""

    call: Id
    bonus: Amount | None = None

    def within(self, steps: int, sight: Sight) -> Odds:
        call = sight.state.board.roll(self.call)
        return _odds(call.attempt, call.bonus if self.bonus is None else self.bonus, steps)


def _odds(attempt: Attempt, bonus: int, steps: int) -> Odds:
    notation, bands = attempt.notation(bonus), attempt.bands
    ends = [end for band in bands for end in (band.lowest, band.highest) if end is not None]
    odds = distribution(notation.expression, ends, steps)
    chart = dice_chart(notation, odds)
    spans = ((band_of(bands, column.lowest), column.highest) for column in chart.histogram.columns)
    return Odds(
        tuple(BandChance(band, odds.chance(band.lowest, band.highest)) for band in bands),
        chart,
        tuple(band.tone if band and band.holds(highest) else "plain" for band, highest in spans),
    )
