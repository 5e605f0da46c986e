"""Favours owed to contacts (F10), fights (F6), and what a player asks of the Judge before a roll."""

from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.core.refusal import TooLate
from oddtable.games.freaks.sheet_file import FreakFile

VET, TROUSERS = "A discreet vet", "Indestructible trousers"


def owed(table):
    return table.bo.sheet.choose_asset(VET).owed


def damage(table, character):
    return {one.name: one.damage for one in table.state.character(character).sheet.skills if one.damage}


def test_each_use_of_a_contact_leaves_a_favour_until_it_is_called_in(table):
    table.bo.use_asset(character=table.gerald, asset=VET)
    table.gm.start_session()
    table.gm.call_action(character=table.gerald)
    table.bo.roll_action(action=table.bo.prompt.action, assets=[VET, TROUSERS])
    assert {one.name: one.owed for one in table.bo.sheet.assets if one.owed} == {VET: 2}
    assert FreakFile.from_sheet(table.bo.sheet).to_sheet() == table.bo.sheet

    table.gm.call_in_favour(character=table.gerald, contact=VET, wants="Hold this badger.")
    assert (owed(table), table.ada.last_entry.lines[0].text) == (
        1,
        "A discreet vet calls in a favour from Gerald.",
    )
    table.gm.call_in_favour(character=table.gerald, contact=VET)
    with pytest.raises(TooLate, match="owes A discreet vet nothing"):
        table.gm.call_in_favour(character=table.gerald, contact=VET)


def test_a_contact_who_was_declared_for_a_cancelled_roll_is_owed_nothing(table):
    table.gm.call_action(character=table.gerald)
    action = table.bo.prompt.action
    table.bo.declare(action=action, character=table.gerald, assets=[VET])
    table.gm.cancel_action(action=action)
    assert owed(table) == 0


def maul_the_mob(table, faces, **call):
    table.gm.call_action(character=table.gerald, skill="Maul", against=table.mob, **call)
    table.rig(*faces)
    table.bo.roll_action(action=table.bo.prompt.action)
    return damage(table, table.gerald), damage(table, table.mob)


@pytest.mark.parametrize(
    ("faces", "hurt"),
    [
        ((4, 4, 4, 4), ({}, {"Save vs. deception": 1})),  # 11 against 9
        ((1, 1, 6, 6), ({"Maul": 1}, {})),
        ((3, 3, 4, 4), ({"Maul": 1}, {})),  # 9 against 9, and a tie goes to the defender
    ],
)
def test_a_fight_deals_one_damage_to_the_skill_that_the_loser_used(table, faces, hurt):
    assert maul_the_mob(table, faces, fight=True) == hurt


def test_another_contest_deals_none(table):
    assert maul_the_mob(table, (1, 1, 6, 6)) == ({}, {})


def test_a_fight_cannot_damage_no_skill_or_one_at_its_lowest(table):
    assert maul_the_mob(table, (6, 6, 1, 1), fight=True, against_skill="unskilled") == ({}, {})
    table.gm.damage_skill(character=table.gerald, skill="Maul", points=4)
    assert maul_the_mob(table, (1, 1, 6, 6), fight=True) == ({"Maul": 4}, {})


def test_a_fight_needs_a_defender(table):
    with pytest.raises(Refusal, match="Say whom it is against"):
        table.gm.call_action(character=table.gerald, fight=True)


@pytest.mark.parametrize("save", [False, True])
def test_a_scene_can_suggest_a_fight(table, save):
    roll = {"purpose": "Brawl", "trait": "body", "save": save, "opponent": "The mob", "fight": True}
    table.gm.add_scene(title="The inn", cast=[table.mob], plan={"rolls": [roll]}, open=True)
    assert {way.call.fight for one in table.gm.ask("cue_odds", cue=0).takers for way in one.ways} == {True}


def test_the_judge_answers_a_proposed_roll_with_a_difficulty(table):
    table.bo.propose_action(skill="Maul", purpose="Open the door")
    (asked,) = table.gm.prompt.asked
    ruling = asked.rulings[-1]
    assert (ruling.call.difficulty, ruling.chance) == ("legendary", Fraction(21, 36))
    table.gm.send(ruling.call)
    assert (table.bo.prompt.purpose, table.bo.prompt.target) == ("Open the door", 7)
    assert not table.gm.prompt.asked


def test_a_proposed_contest_replaces_the_last_proposal_and_goes_with_its_foe(table):
    table.bo.propose_action(skill="Maul")
    table.bo.propose_action(skill="Maul", against=table.mob)
    (asked,) = table.gm.prompt.asked
    assert asked.told == "Gerald asks to roll Maul against The mob (Save vs. deception)."
    assert [one.call.fight for one in asked.rulings] == [False, True]
    table.gm.remove_character(character=table.mob)
    assert table.bo.prompt.proposed is None


def test_a_proposal_ends_with_its_scene(table):
    table.gm.add_scene(title="Dusk", open=True)
    table.bo.propose_action(skill="Maul")
    table.gm.close_scene()
    assert (table.bo.prompt.proposed, table.gm.prompt.asked) == (None, ())


def test_nobody_proposes_a_roll_against_someone_hidden(table):
    with pytest.raises(Refusal, match="no such character"):
        table.bo.propose_action(against=table.add("Lurker"))


def test_the_judge_can_say_yes_to_assets_until_they_are_chosen_again(table):
    table.gm.call_action(character=table.gerald)
    side = {"action": table.bo.prompt.action, "character": table.gerald}
    table.bo.declare(**side, assets=[TROUSERS])
    table.gm.send(table.gm.view.board.judge.declarations[0].allowance)
    assert table.bo.prompt.allowed
    assert not table.gm.view.board.judge.declarations

    table.bo.take_back(**side)
    table.bo.declare(**side, assets=[VET])
    assert not table.bo.prompt.allowed


def test_a_name_in_another_players_unfinished_freak_is_refused_until_they_leave(table):
    cy, di = table.join("Cy"), table.join("Di")
    grub = {"name": "Grub", "monster": "Ghoul", "monstrous": ["Bites"], "redeeming": ["Knits"]}
    cy.describe_freak(**grub)
    with pytest.raises(Refusal, match="called Grub") as refused:
        di.describe_freak(**grub | {"name": "grub"})
    assert refused.value.field == "name"
    table.gm.remove_seat(seat=cy.id)
    di.describe_freak(**grub)
    assert di.prompt.step == "traits"
