"""The starter adventure is tense but winnable, by the exact odds."""

from itertools import combinations
from math import comb
from statistics import mean

from oddtable.games.freaks.game import GAME
from oddtable.table.content import ready_made
from tests.tabletop import Tabletop


def chances_at(table, cue):
    """A suggested roll with each freak's best skill for it, unhurt and with no assets."""
    takers = table.gm.ask("cue_odds", cue=cue).takers
    return {taker.name: max(way.chance for way in taker.ways) for taker in takers}


def three_before_three(chance):
    return sum(comb(5, wins) * chance**wins * (1 - chance) ** (5 - wins) for wins in (3, 4, 5))


def chances_of_winning():
    """For every party of two to five, if each suggested roll goes to whoever is best at it, equally often."""
    table = Tabletop(GAME, start="now")
    for sheet in ready_made(GAME):
        table.join(sheet.name).pick_character(name=sheet.name)
    freaks = [player.character.name for player in table.players]
    scenes = []
    for scene in table.state.scenes:
        table.gm.open_scene(scene=scene.id)
        scenes.append([chances_at(table, cue) for cue in range(len(scene.plan.rolls))])
    for party in (party for size in range(2, 6) for party in combinations(freaks, size)):
        mob, bedroom, lane, fight, _ = (
            three_before_three(mean(float(max(roll[one] for one in party)) for roll in rolls))
            for rolls in scenes
        )
        in_time = mob * bedroom + mob * lane + bedroom * lane - 2 * mob * bedroom * lane
        yield in_time * fight


def test_with_no_assets_every_party_might_win_and_might_lose():
    chances = list(chances_of_winning())
    assert 0.25 < min(chances) < max(chances) < 0.75
    assert 0.5 < mean(chances) < 0.65
