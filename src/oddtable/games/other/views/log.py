"""The log's line for a saved roll."""

from oddtable.core.events import Line
from oddtable.core.messages import _, joined
from oddtable.core.notation.rolling import RolledDice
from oddtable.games.other.rules import Band


def roll_line(name: str, roll: str, result: RolledDice, band: Band | None) -> Line:
    sentence = _("{name} rolls {roll}: {total}, {band}.") if band else _("{name} rolls {roll}: {total}.")
    text = sentence.filled(name=name, roll=roll, total=result.total, band=band.name if band else "")
    dice = _("The roll is {dice}.", dice=result.dice)
    return Line(
        joined([text, result.counted]),
        result.label,
        result.throws,
        joined(
            [dice, result.working, _("{label}: {value}", label=band.name, value=band.totals) if band else ""]
        ),
        band.tone if band else "plain",
        result.total,
    )
