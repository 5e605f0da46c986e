"""What a defender is told. Dumpling has Physical 3 and a trait of Physical +3; Lefty has Physical 3."""

import pytest

from oddtable.games import frankengame
from oddtable.games.frankengame.game import GAME
from oddtable.web.drawing import draw
from oddtable.web.rendering import macro
from tests.tabletop import Tabletop


def seated(**rules):
    table = Tabletop(GAME, "Ada", "Bo", rules=rules)
    table.ada.pick_character(name="Dumpling")
    table.bo.pick_character(name="Lefty Lefty")
    return table


def attacked(hidden, action):
    table = seated(physical_dice=True)
    wolf = {"character": table.add("Wolf", hidden=hidden, stats={"physical": 5}), "action": action}
    table.gm.call_test(
        kind="attack", actor=wolf, opponent={"character": table.bo.character.id}, best_splits=True
    )
    return table


@pytest.mark.parametrize("hidden", [False, True])
def test_a_defender_learns_nothing_of_a_split_that_the_gm_has_given(hidden):
    tables = [attacked(hidden, action) for action in (None, 1, 3, 5)]
    assert len({table.bo.everything_seen for table in tables}) == 1
    assert len({macro(GAME, "prompt.html", "split")(table.bo.prompt) for table in tables}) == 1
    assert tables[1].bo.prompt.faces[0] == "8 faces: their 5 rolled one by one, your 3 quality"


def test_their_odds_and_star_expect_the_best_reply_and_the_given_split_is_rolled():
    table, odds = attacked(hidden=False, action=1), frankengame.odds(pool=5, against=3)
    slider = table.bo.prompt.slider
    assert slider.odds == tuple(defence.best for defence in odds.defences)
    assert slider.odds[slider.best].mean_damage == min(split.mean_damage for split in slider.odds)
    table.bo.defend(test=table.bo.prompt.pool.test, action=0, faces=[6, 6, 6, 1, 1, 1, 1, 1])
    assert "Wolf hits Lefty Lefty: a typical success, 4 damage" in table.bo.last_entry.text


def test_a_defenders_odds_allow_for_a_trait_that_may_still_be_added():
    table = seated()
    ada, bo = ({"character": player.character.id} for player in table.players)
    table.gm.call_test(kind="attack", actor=ada, opponent=bo)
    before, about = table.bo.prompt, {"test": table.bo.prompt.pool.test, **ada}
    assert before.slider.odds == tuple(one.best for one in frankengame.odds(pool=6, against=3).defences)
    assert before.may_add == table.ada.sheet.traits[0]
    assert table.gm.view.waiting[0].skip.action == before.slider.best

    table.ada.claim_trait(**about, trait=0)
    assert (table.bo.prompt.slider, table.bo.prompt.may_add) == (before.slider, None)

    table.gm.refuse_trait(**about)
    bare = frankengame.odds(pool=3, against=3)
    assert table.bo.prompt.slider.odds == tuple(one.best for one in bare.defences)


@pytest.mark.parametrize(("rules", "start"), [({}, 0), ({"ties": "opponent"}, 1)])
def test_a_defence_never_starts_on_one_action_die_that_could_not_block(rules, start):
    table = seated(**rules)
    ada, bo = ({"character": player.character.id} for player in table.players)
    table.gm.correct(**bo, sheet={"stats": {"physical": 2}})
    table.gm.call_test(kind="attack", actor=ada, opponent=bo)
    assert table.bo.prompt.slider.start == start


def test_a_turn_can_be_ended_only_by_someone_who_has_one_left():
    table = seated()
    table.add("Miller", hidden=False)
    table.ada.send(table.ada.prompt.end_turn)
    assert table.ada.prompt.end_turn is None
    table.gm.correct(character=table.bo.character.id, sheet={"health": 0})
    assert "End my turn" not in macro(GAME, "board.html", "board")(table.bo.view.board)
    assert "End my turn" not in macro(GAME, "prompt.html", "down")(table.bo.prompt)


def test_a_proposal_cannot_be_confirmed_while_its_foe_is_busy_and_goes_when_they_fall():
    table = seated()
    rat = table.add("Rat", hidden=False, health=1)
    table.bo.propose_test(stat="physical", kind="attack", against=rat)
    assert [(one.seat, one.cancel) for one in table.gm.view.waiting] == [(None, None)]
    attack = {"actor": {"character": table.ada.character.id}, "opponent": {"character": rat, "action": 0}}
    table.gm.call_test(kind="attack", **attack)
    forecast = table.gm.ask("proposal_odds", proposal=table.bo.prompt.proposal)
    assert forecast.obstacle == "Rat is in a test already. Finish it or call it off first."
    table.rig(6, 6, 6)
    table.ada.roll_test(test=table.ada.prompt.pool.test, action=3)
    assert (table.named("Rat").sheet.health, table.gm.prompt.proposals) == (0, ())


def test_a_gm_with_two_pools_to_split_is_shown_both():
    table = seated()
    for name in ("Wolf", "Bear"):
        table.gm.call_test(actor={"character": table.add(name, stats={"physical": 3})})
    html = draw((macro(GAME, "prompt.html", "gm"), table.gm.prompt)).html
    assert html.count('data-command="roll_test"') == 2
