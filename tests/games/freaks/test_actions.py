"""Uncontested and contested actions, and the assets declared for them."""

from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.core.refusal import Forbidden, TooLate
from oddtable.core.visibility import Sight
from oddtable.games.freaks.state import Side

BAROMETER, MASTER, PEARLS = "Brass barometer", "The harbour master", "Jar of black pearls"


def call(table, skill="Weather Magic", **terms):
    table.gm.call_action(character=table.girthinix, skill=skill, **terms)
    return table.state.board.pending[-1].id


def attempt(table, *faces, assets=(), stone="", **terms):
    """Girthinix is called on, declares and rolls. Gives what the log says."""
    action = call(table, **terms)
    table.rig(*faces)
    table.ada.roll_action(action=action, assets=assets, stone=stone)
    return table.bo.last_entry.lines[-1].text


def weather(table):
    return table.ada.sheet.skill("Weather Magic")


def test_an_unskilled_six_manages_an_effortless_task(table):
    assert attempt(table, 2, 4, skill="", difficulty="effortless") == "Girthinix succeeds: 6, needing 5."


def test_an_expert_who_fails_a_legendary_task_then_counts_as_0(table):
    assert attempt(table, 1, 1, difficulty="legendary") == (
        "Girthinix fails with Weather Magic: 2, needing 7. The skill takes 3 damage (+3 → 0)."
    )
    assert "needing 10" in attempt(table, 1, 1, difficulty="legendary")
    assert (weather(table).value, weather(table).damage) == (-1, 4)


def test_a_target_of_2_cannot_fail(table):
    assert "succeeds" in attempt(table, 1, 1, difficulty="effortless")


@pytest.mark.parametrize(("rules", "harmless"), [({}, True), ({"skill_damage": False}, False)])
def test_a_failure_can_be_harmless(sideshow, rules, harmless):
    table = sideshow(**rules)
    assert "fails" in attempt(table, 1, 1, difficulty="legendary", harmless=harmless)
    assert weather(table).damage == 0


def test_eleven_beats_the_mobs_seven_and_hurts_nobody(table):
    told = attempt(table, 5, 6, 3, 3, skill="", against=table.mob, against_skill="self")
    assert told == "A win for Girthinix over The mob: 11 against 7."


@pytest.mark.parametrize(
    ("ties", "told"), [("defender", "A win for The mob"), ("actor", "A win for Girthinix")]
)
def test_seven_against_seven(sideshow, ties, told):
    table = sideshow(ties=ties)
    assert told in attempt(table, 3, 4, 3, 3, skill="", against=table.mob, against_skill="self")


def test_a_called_roll_keeps_its_house_rules(table):
    action = call(table, difficulty="hard")
    table.gm.set_rules(rules={"skill_damage": False})
    table.rig(1, 1)
    table.ada.roll_action(action=action)
    assert weather(table).damage == 1


def test_assets_add_up_and_are_used_even_in_failing(table):
    told = attempt(
        table, 1, 1, skill="", difficulty="legendary", assets=[BAROMETER, BAROMETER, MASTER, PEARLS]
    )
    assert told == "Girthinix fails: 8, needing 10."
    left = {asset.name: asset.uses_left for asset in table.ada.sheet.assets}
    assert (left[BAROMETER], left[MASTER], PEARLS in left) == (1, 0, False)


def test_a_cap_limits_what_assets_add(sideshow):
    table = sideshow(asset_bonus_cap=1)
    assert "fails: 3," in attempt(table, 1, 1, skill="", assets=[MASTER, PEARLS])


@pytest.mark.parametrize(
    ("declared", "why"),
    [
        ({"assets": [BAROMETER] * 4}, "has 3 charges left"),
        ({"assets": [MASTER] * 2}, "once a game session"),
        ({"assets": ["Brass baromter"]}, "Did you mean “Brass barometer”"),
        ({"stone": "Wants a quiet life"}, "Girthinix has none"),
    ],
)
def test_one_cannot_declare_what_one_has_not_got(table, declared, why):
    with pytest.raises(Refusal, match=why):
        table.ada.declare(action=call(table), character=table.girthinix, **declared)


def test_a_stone_is_spent_on_a_quality_of_its_colour(sideshow):
    table = sideshow(stone_bonus=2)
    table.gm.give_stone(character=table.girthinix, quality="Wants a quiet life")
    assert "succeeds: 7," in attempt(table, 2, 3, skill="", stone="Wants a quiet life")
    assert table.ada.sheet.white_stones == 0
    with pytest.raises(Refusal, match="takes a black stone"):
        attempt(table, stone="Heads look like dinner")


def test_the_judge_refuses_an_asset_which_is_kept_and_cannot_be_declared_again(table):
    action = call(table)
    table.ada.declare(action=action, character=table.girthinix, assets=[PEARLS])
    table.gm.send(table.gm.view.board.judge.declarations[0].refusals[0])
    with pytest.raises(Refusal, match="does not fit"):
        table.ada.declare(action=action, character=table.girthinix, assets=[PEARLS])
    table.ada.roll_action(action=action)
    assert table.ada.sheet.choose_asset(PEARLS).uses_left == 1


def test_after_the_dice_the_judge_undoes_and_rules_the_asset_out(table):
    action = call(table)
    table.ada.roll_action(action=action, assets=[PEARLS])
    table.gm.undo()
    table.gm.refuse_asset(action=action, character=table.girthinix, asset=PEARLS)
    with pytest.raises(Refusal, match="does not fit"):
        table.ada.roll_action(action=action, assets=[PEARLS])


def test_two_players_declare_in_turn_and_the_defender_rolls_once(table):
    action = call(table, "Psionics", against=table.gerald, against_skill="Dig")
    with pytest.raises(Refusal, match="actor declares first"):
        table.bo.declare(action=action, character=table.gerald)
    with pytest.raises(Refusal, match="both sides declare"):
        table.ada.roll_action(action=action)
    table.ada.declare(action=action, character=table.girthinix, assets=[BAROMETER])
    with pytest.raises(Forbidden):
        table.ada.roll_action(action=action)
    assert table.bo.prompt.declarations == ("Girthinix declares Brass barometer (1 charge).",)
    assert table.bo.prompt.odds[1].chance == Fraction(721, 1296)
    table.rig(3, 3, 3, 3)
    table.bo.roll_action(action=action, assets=["A discreet vet"])
    assert table.ada.last_entry.lines[-1].text == "A win for Gerald over Girthinix: 10 against 9."
    with pytest.raises(TooLate):
        table.bo.roll_action(action=action)


def test_a_declaration_can_be_taken_back_and_the_defender_then_answers_afresh(table):
    action = call(table, against=table.gerald)
    table.ada.declare(action=action, character=table.girthinix, assets=[PEARLS])
    take_back = table.ada.prompt.take_back
    table.bo.declare(action=action, character=table.gerald, assets=["A discreet vet"])
    with pytest.raises(Forbidden):
        table.bo.send(take_back)
    table.ada.send(take_back)
    assert len(table.state.board.pending[0].undeclared) == 2
    with pytest.raises(TooLate):
        table.ada.send(take_back)


def test_the_result_names_the_deed_and_a_judge_who_rolled_in_the_players_place(table):
    call(table, purpose="Calm the sea")
    assert table.bo.last_entry.aside
    [wait] = table.gm.view.waiting
    table.rig(3, 3)
    table.gm.send(wait.skip)
    assert (wait.skip_label, table.bo.last_entry.text) == (
        "Roll for them",
        "Girthinix succeeds at “Calm the sea” with Weather Magic: 6, needing 4. The Judge rolled for them.",
    )


@pytest.mark.parametrize(
    ("attack", "skills", "defence"),
    [
        ("Maul", {"mind": "save", "body": "save", "coordination": "save"}, "Save vs. surprises"),
        ("Puppy Eyes", {"mind": "save", "self": "save"}, "Save vs. deception"),
        ("Maul", {"body": "Guns", "self": "save"}, "Save vs. deception"),
        ("Maul", {"body": "Guns"}, "Guns"),
        ("Maul", {}, ""),
    ],
)
def test_the_defence_fits_the_attack_unless_the_judge_says_otherwise(table, attack, skills, defence):
    foe = table.add(
        "Pike", skills=[{"name": name, "trait": one, "rank": "expert"} for one, name in skills.items()]
    )
    contest = {"character": table.gerald, "skill": attack, "against": foe}
    assert table.gm.ask("action_odds", **contest).defender.skill == defence
    assert table.gm.ask("action_odds", **contest, against_skill="unskilled").defender.skill == ""


def test_the_odds_of_a_whole_call_are_asked_for_without_making_it(table):
    odds = table.gm.ask("action_odds", character=table.mob, skill="self", purpose="See through it", roll=True)
    assert (odds.success, table.state.board.pending) == (Fraction(13, 18), ())


def test_a_suggested_contest_never_runs_without_its_foe(table):
    roll = {"purpose": "Dodge the bullet", "save": True, "opponent": "Pike"}
    pike = table.add("Sheriff Pike", skills=[{"name": "Guns", "trait": "body", "rank": "expert"}])
    with pytest.raises(Refusal, match=r"called “Pike”.*Sheriff Pike") as refused:
        table.gm.add_scene(title="Showdown", plan={"rolls": [roll]})
    assert refused.value.field == "plan.rolls.0.opponent"
    table.gm.add_scene(title="Showdown", plan={"rolls": [roll | {"opponent": "sheriff pike"}]}, open=True)
    [way] = table.gm.ask("cue_odds", cue=0).takers[0].ways
    assert (way.call.character, way.call.skill, way.call.against) == (pike, "Guns", table.girthinix)
    table.gm.remove_character(character=pike)
    with pytest.raises(Refusal, match="called “sheriff pike”"):
        table.gm.ask("cue_odds", cue=0)


def test_the_odds_show_each_charge_and_the_damage_at_stake(table):
    call(table, difficulty="legendary")
    prompt = table.ada.prompt
    assert (prompt.target, prompt.damage_at_stake) == (7, 3)
    assert (prompt.odds[0].chance, prompt.odds[0].one_more) == (Fraction(7, 12), Fraction(13, 18))
    assert (prompt.odds[-1].chance, prompt.odds[-1].one_more) == (1, None)


def test_hidden_odds_are_the_judges_alone(sideshow):
    table = sideshow(show_odds=False)
    call(table)
    assert table.ada.prompt.odds == ()
    odds = table.gm.ask(
        "action_odds", character=table.girthinix, skill="Weather Magic", difficulty="legendary"
    )
    assert (odds.success, odds.damage_at_stake) == (Fraction(7, 12), 3)


def test_a_hidden_opponent_gives_away_no_name_skill_asset_or_odds(table):
    skills = [{"name": "Garrotte", "trait": "body", "rank": "expert"}]
    rogue = table.add(
        "Rogue", skills=skills, assets=[{"name": "Wire", "kind": "possession", "rank": "decent"}]
    )
    table.gm.call_action(character=rogue, skill="Garrotte", against=table.girthinix, assets=["Wire"])
    action = table.ada.prompt.action
    assert (table.ada.prompt.odds, table.ada.prompt.may_roll) == ((), True)
    seen = table.ada.everything_seen
    table.rig(6, 6, 1, 1)
    table.ada.roll_action(action=action)
    assert table.ada.last_entry.text == "A win for someone over Girthinix."
    assert not any(secret in seen + table.ada.everything_seen for secret in ("Rogue", "Garrotte", "Wire"))
    assert table.named("Rogue").sheet.usable_assets() == ()


@pytest.mark.parametrize("contested", [False, True])
def test_a_roll_among_hidden_characters_is_the_judges_secret(table, contested):
    terms = {"character": table.add("Rogue"), "against": table.add("Spy") if contested else None}
    before = table.ada.last_entry
    for finish in (table.gm.cancel_action, table.gm.roll_action):
        table.gm.call_action(**terms)
        assert (len(table.gm.view.waiting), table.ada.view.waiting) == (1, ())
        finish(action=table.gm.prompt.action)
    table.gm.call_action(**terms, roll=True)
    assert "Rogue" in table.gm.last_entry.text
    assert table.ada.last_entry == before


def test_a_players_board_holds_no_notes_and_nothing_of_a_hidden_side(table):
    rogue = table.add("Rogue", assets=[{"name": "Wire", "kind": "possession", "rank": "decent"}])
    table.gm.note_contact(character=table.girthinix, contact=MASTER, text="Takes bribes.")
    table.gm.call_action(character=table.add("Spy"))
    table.gm.call_action(character=rogue, skill="body", against=table.gerald, assets=["Wire"], purpose="Rob")
    board = Sight(table.state, table.table.party, table.ada.seat).state.board
    [action] = board.pending
    assert (action.actor, action.purpose, board.contact_notes) == (Side(rogue, declared=True), "", ())
    assert action.defender == table.state.board.pending[1].defender


def test_only_someone_hidden_declares_with_the_call(table):
    with pytest.raises(Refusal, match="declares in the open"):
        call(table, assets=[PEARLS])


def test_the_judge_calls_and_rolls_for_their_own_in_one_command(table):
    before = table.gm.prompt
    table.rig(3, 3)
    table.gm.call_action(character=table.mob, skill="self", roll=True)
    assert table.ada.last_entry.text == "The mob succeeds with Save vs. deception: 6, needing 6."
    assert table.gm.prompt == before
    with pytest.raises(Refusal, match="may want to declare"):
        table.gm.call_action(character=table.mob, against=table.gerald, roll=True)


def test_real_dice_are_typed_with_the_actors_first(sideshow):
    table = sideshow(physical_dice=True)
    table.ada.roll_action(action=call(table, "", against=table.mob), faces=[6, 5, 1, 2])
    assert table.ada.last_entry.typed
    assert "11 against 4" in table.ada.last_entry.text


def test_the_judge_takes_over_the_roll_of_a_player_who_has_left(table):
    action = call(table)
    table.gm.remove_seat(seat=table.ada.id)
    assert table.gm.prompt.action == action
    table.gm.roll_action(action=action, assets=[BAROMETER])
    assert table.named("Girthinix").sheet.choose_asset(BAROMETER).used == 1


def test_a_theft_reopens_a_declaration_and_a_lost_skill_calls_the_roll_off(table):
    table.ada.declare(action=call(table), character=table.girthinix, assets=[BAROMETER])
    table.gm.steal_possession(character=table.girthinix, asset=BAROMETER)
    assert not table.ada.prompt.declared
    table.gm.correct(character=table.girthinix, sheet={"skills": []})
    assert table.state.board.pending == ()
