"""`oddtable dice`: any dice, in the notation of the table's free rolls."""

from typing import Annotated

from cyclopts import App, Parameter

from oddtable import dice as library
from oddtable.cli.options import HOW_TO_LIST, OPTIONS, Json
from oddtable.cli.terminal import escape_controls
from oddtable.core.messages import _, joined
from oddtable.core.notation.histogram import histogram
from oddtable.core.notation.odds import distribution
from oddtable.core.notation.parser import parse
from oddtable.core.notation.words import meaning
from oddtable.core.printout import Chart, Printout
from oddtable.core.probability import percent
from oddtable.core.refusal import Refusal
from oddtable.core.terms import shorten
from oddtable.core.values import to_json

NOTATION = """Notation. Put it in quotes, since a shell has its own uses for ! > < * ( and #.
  4d6kh3 2d20kl1 4d6dl1   keep or drop the highest or lowest
  3d6!                    each top face rolls another die
  2d6ro1 2d6r1            roll a 1 again once, or until it is not
  5d6>=5                  count successes
  4dF d% d66              Fate dice; a hundred; tens and units
  (1d4+1)*2 to climb      arithmetic, brackets and a label"""

Dice = Annotated[str, Parameter(help="The dice, such as 2d6+1.")]
TypedFaces = Annotated[
    str | None,
    Parameter(
        help="Faces in place of a roll, in the order rolled.", metavar="N,N,...", allow_leading_hyphen=True
    ),
]

app = App(name="dice", help=library.__doc__, help_epilogue=NOTATION, group_parameters=OPTIONS)


@app.command
def roll(dice: Dice, /, *, faces: TypedFaces = None, json: Json = False) -> None:
    """Roll any dice."""
    result = library.roll(dice, faces=None if faces is None else _numbers(faces))
    if json:
        print(to_json(result), flush=True)
    else:
        _show(_rolled(result))


@app.command
def odds(dice: Dice, /, *, json: Json = False) -> None:
    """The exact chance of each total of any dice, and their mean."""
    if json:
        print(to_json(library.odds(dice)), flush=True)
    else:
        _show(_charted(dice))


def _numbers(typed: str) -> list[int]:
    try:
        return [int(face) for face in typed.split(",")] if typed.strip() else []
    except ValueError:
        raise Refusal(f"--faces takes whole numbers, not “{shorten(typed)}”.\n{HOW_TO_LIST}") from None


def _rolled(result: library.Roll) -> Printout:
    yield from result.throws
    outcome = _("{dice} ({label}): {total}.") if result.label else _("{dice}: {total}.")
    label = escape_controls(result.label)
    yield joined([outcome.filled(dice=result.dice, label=label, total=result.total), result.meaning])


def _charted(dice: str) -> Printout:
    notation = parse(dice)
    chart = histogram(distribution(notation.expression))
    rows = tuple((column.totals, column.chance, percent(column.at_least, 1)) for column in chart.columns)
    yield Chart((_("Total"), _("Chance"), _("At least")), rows, tallest=chart.tallest)
    yield joined([chart.summary, meaning(notation)])


def _show(printout: Printout) -> None:
    from oddtable.cli.printing import show  # Scripts do not pay for loading Rich.

    show(printout)
