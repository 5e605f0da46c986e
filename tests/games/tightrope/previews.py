"""Each place where Tightrope shows a chance, with the play that it is the chance of."""

from functools import partial

from tests.contract.every_roll import Preview, either_way, last
from tests.games.tightrope.play import Walked
from tests.games.tightrope.views import WalkPrompt


def _crosses(table, dare, steps):
    table.gm.walk(dare=dare, steps=steps)
    return last(table, Walked).applause > 0


def walk(table, random):
    for player in table.players:
        if isinstance(prompt := player.prompt, WalkPrompt) and prompt.chances:
            at = random.randrange(prompt.nerve)
            return Preview(
                either_way(prompt.chances[at]), partial(_crosses, table, prompt.dare, at + 1), (min,)
            )
    return None


PREVIEWS = (walk,)
