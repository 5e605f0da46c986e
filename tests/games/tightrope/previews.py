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


def dare(table, random):
    free = [one.id for one in table.state.cast if not table.state.board.roll_of(one.id)]
    if not free:
        return None
    walker = random.choice(free)
    boldest = table.gm.ask("dare_odds", character=walker)
    table.gm.call_dare(character=walker)
    dare_id = table.state.board.roll_of(walker).id
    return Preview(either_way(boldest.chance), partial(_crosses, table, dare_id, boldest.steps), (min,))


PREVIEWS = (walk, dare)
