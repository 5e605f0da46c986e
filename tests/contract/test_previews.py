"""Every chance that a seat is shown is exactly that of the roll which follows."""

from importlib import import_module

import pytest

from oddtable import Refusal
from tests.contract.every_roll import chances_by_playing
from tests.contract.random_play import NAMES, Evening, rehearsal

SAMPLES = 8
MOST_EVENINGS = 100


@pytest.mark.parametrize(
    ("name", "preview_of"),
    [(name, one) for name in NAMES for one in import_module(f"tests.games.{name}.previews").PREVIEWS],
)
def test_a_preview_equals_the_rolls_own_arithmetic(name, preview_of):
    checked = 0
    for seed in range(MOST_EVENINGS):
        checked += checks_one(Evening(name, seed), preview_of)
        if checked == SAMPLES:
            break
    assert checked == SAMPLES


def checks_one(evening, preview_of):
    """Plays on until such a preview is on show, with some doubt in it, and holds it to the roll."""
    table = evening.table
    evening.vary_house_rules()
    table.gm.set_rules(rules={"show_odds": True})
    for step, _ in enumerate(evening.steps(120)):
        with rehearsal(table):
            try:
                preview = preview_of(table, evening.random) if step > 25 else None
            except Refusal:
                continue
            if preview and max(preview.chances.values()) < 1:
                shown = {outcome: chance for outcome, chance in preview.chances.items() if chance}
                assert shown == chances_by_playing(table, preview)
                return True
    return False
