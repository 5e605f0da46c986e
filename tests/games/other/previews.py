"""Each place where any other game shows a chance, with the play that it is the chance of."""

from functools import partial

from oddtable.games.other.play.rolling import SavedRollMade
from tests.contract.every_roll import Preview, last


def _band_after(table, command):
    table.gm.send(command)
    return last(table, SavedRollMade).band


def _preview(table, odds, command):
    chances = {one.band: one.chance for one in odds.bands}
    return Preview(chances, partial(_band_after, table, command), (tuple,)) if chances else None


def saved_roll(table, random):
    choices = [(one.id, roll.name) for one in table.state.cast for roll in one.sheet.rolls]
    if not choices:
        return None
    character, roll = random.choice(choices)
    fields = {"character": character, "roll": roll, "bonus": random.randint(-1, 2)}
    return _preview(table, table.gm.ask("roll_odds", **fields), {"type": "roll_saved", **fields})


def called_roll(table, random):
    for call in table.state.board.pending:
        return _preview(
            table, table.gm.ask("call_odds", call=call.id), {"type": "answer_call", "call": call.id}
        )
    return None


PREVIEWS = (saved_roll, called_roll)
