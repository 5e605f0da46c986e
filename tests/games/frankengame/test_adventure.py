"""The starter adventure is tense but winnable, by the exact odds."""

from collections import Counter
from itertools import combinations

import pytest

from oddtable.games import frankengame
from oddtable.games.frankengame.game import GAME
from oddtable.games.frankengame.rules import damage_of, health_after
from oddtable.table.content import inspiration, ready_made
from tests.tabletop import Tabletop


def chance_of_downing(party, foe, health, rounds):
    """Every Frank makes the suggested attack each round, with their best trait and the best split."""
    left = Counter({health: 1.0})
    for frank in party * rounds:
        bonus = max((trait.bonus for trait in frank.traits if trait.stat == "physical"), default=0)
        terms = {"difficulty": "easy", "against": foe.stats.physical, "against_difficulty": "difficult"}
        split = frankengame.odds(pool=frank.stats.physical + bonus, **terms).best.best
        blows = [(0, split.fail), *((damage_of(r, GAME.rules()), p) for r, p in enumerate(split.ranks))]
        before, left = left, Counter()
        for now, chance in before.items():
            for damage, more in blows:
                left[health_after(now, damage)] += chance * float(more)
    return left[0]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_any_party_of_ready_made_franks_races_the_clock_and_wins_by_jamming_it(size):
    table = Tabletop(GAME, start="now")
    for frank in ready_made(GAME)[:size]:
        table.join(frank.name).pick_character(name=frank.name)
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    stock, repossessor = table.named("The Stock").sheet, table.named("The Repossessor").sheet
    for party in combinations(ready_made(GAME), size):
        assert chance_of_downing(party, stock, stock.health, rounds=3) > 0.85
        assert 0.45 < chance_of_downing(party, repossessor, repossessor.health, rounds=3) < 0.85
        assert chance_of_downing(party, repossessor, repossessor.health, rounds=4) > 0.85


def test_every_suggested_test_can_be_called():
    table = Tabletop(GAME, "Ada", start="now")
    table.ada.pick_character(name="Dumpling")
    for scene in table.state.scenes:
        table.gm.open_scene(scene=scene.id)
        for at, suggestion in enumerate(scene.plan.tests):
            table.gm.call_suggested(scene=scene.id, suggestion=at, character=table.ada.character.id)
            assert table.ada.prompt.slider.opposing == suggestion.foe_acts
            table.gm.undo()


def test_there_is_plenty_of_inspiration():
    assert min(len(set(ideas)) for ideas in inspiration(GAME).values()) >= 20
