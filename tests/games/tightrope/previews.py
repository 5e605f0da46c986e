"""Each place where Tightrope shows a chance, with the play that it is the chance of."""

from tests.contract.every_roll import Preview, either_way, last
from tests.games.tightrope.play import Walked
from tests.games.tightrope.views import WalkPrompt


def _crosses(table, steps):
    table.gm.walk(dare=table.state.board.dare.id, steps=steps)
    return last(table, Walked).applause > 0


def walk(table, random):
    for player in table.players:
        if isinstance(prompt := player.prompt, WalkPrompt) and prompt.chances:
            at = random.randrange(prompt.nerve)
            return Preview(either_way(prompt.chances[at]), lambda at=at: _crosses(table, at + 1), (min,))
    return None


def dare(table, random):
    if not table.state.cast:
        return None
    walker = random.choice(table.state.cast).id
    boldest = table.gm.ask("dare_odds", character=walker)
    table.gm.call_dare(character=walker)
    return Preview(either_way(boldest.chance), lambda: _crosses(table, boldest.steps), (min,))


PREVIEWS = (walk, dare)
