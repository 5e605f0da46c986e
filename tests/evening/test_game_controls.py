"""The games' pages keep their odds true, ask before throwing work away, and offer nothing in vain."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP

LURKER = {
    "name": "Lurker",
    "skills": [{"name": "Pounce", "trait": "body", "rank": "decent"}],
    "assets": [{"name": "Spy", "kind": "contact", "rank": "expert"}],
}


def with_players(server, game, *names, **rules):
    """The GM's seat, and those of players with ready-made characters."""
    gm = server.open_table(game, rules=rules)
    players = [gm.seat(name) for name in names]
    for player in players:
        player.send("pick_character", name=player.view["ready_made"][0]["name"])
    return gm, *players


def test_the_judges_odds_follow_a_hidden_foes_assets_and_no_call_is_offered_on_a_busy_one(room, sit):
    gm, ada, _ = with_players(room.server, "freaks", "Ada", "Bo")
    gm.send("add_character", sheet=LURKER)
    lurker, judge = gm.view["cast"][-1]["id"], sit(room, gm, "Judge", LAPTOP)
    judge.choose("Lurker")
    judge.choose("Pounce")
    judge.sees("72%", "#prompt .any-roll")
    judge.tick("Spy")
    judge.sees("97%", "#prompt .any-roll")
    judge.sees("With Pounce (+1) and +3 from assets", "#prompt")

    gm.send("call_action", character=ada.view["character"], against=lurker)
    judge.sees("A roll is already waiting for Lurker", "#prompt")
    expect(judge.prompt.get_by_role("button", name="Call for the roll")).to_be_hidden()
    room.review("busy-foe", judge)
    judge.tap("Call off the roll")
    expect(judge.prompt.get_by_role("button", name="Call for the roll")).to_be_visible()


def test_a_suggested_contest_counts_the_ticked_assets_and_waits_for_its_foe(room, sit):
    gm, *_ = with_players(room.server, "freaks", "Ada", "Bo")
    gm.send("add_character", sheet=LURKER)
    roll = {"purpose": "Slip past", "opponent": "Lurker", "opponent_skill": "Pounce"}
    gm.send("add_scene", title="The alley", plan={"rolls": [roll]}, open=True)
    judge = sit(room, gm, "Judge", LAPTOP)
    cue = judge.prompt.locator(".cue")
    judge.unfold("Slip past")
    judge.sees("Unskilled 34%", "#prompt .cue")
    judge.tick("Spy", within=cue)
    judge.sees("Unskilled 10%", "#prompt .cue")
    room.review("cue", judge)
    judge.tap("Unskilled", within=cue)

    judge.unfold("Slip past")
    judge.sees("A roll is already waiting for Lurker", "#prompt .cue")
    expect(cue.get_by_role("button")).to_have_count(0)
    judge.tap("Roll for them")
    judge.reads("Spy")


@pytest.mark.parametrize("show_odds", [True, False])
def test_no_challenge_is_offered_to_a_rival_who_is_in_another_quarrel(room, sit, show_odds):
    _, ada, bo, cy = with_players(room.server, "friction", "Ada", "Bo", "Cy", show_odds=show_odds)
    bystander = sit(room, cy, "Cy")
    bystander.unfold("Pick a quarrel")
    bystander.press(bystander.prompt.locator("[name=approach]").first)
    challenge = bystander.prompt.get_by_role("button", name="Challenge them")
    ada.send("pick_quarrel", rival=bo.view["character"], approach="power", what="Mine!")
    bystander.sees("is in another quarrel", "#prompt")
    expect(challenge).to_be_hidden()
    room.review(f"busy-rival-{show_odds}", bystander)
    ada.send("drop_quarrel", quarrel=bo.view["prompt"]["quarrel"])
    expect(challenge).to_be_visible()


def test_a_rolled_scene_is_called_off_only_by_name_and_after_a_question(room, sit):
    gm, ada, bo = with_players(room.server, "friction", "Ada", "Bo", secret_weight=True)
    gm.send("roll_struggle")
    gm.send("add_scene", title="The gate", open=True)
    scene = gm.view["prompt"]["scene"]
    for player in (ada, bo):
        player.send("act", scene=scene, approach="power", what="I push.")
    gm.send("remove_seat", seat=bo.id)
    gm.send("correct_scene", scene=scene, successes=20)
    ada.send("tick_done", scene=scene)
    host, player, asked = sit(room, gm, "GM", LAPTOP), sit(room, ada, "Ada"), []
    player.sees("How much is left is the GM’s secret", "#board")
    player.sees("gone", "#board")
    player.sees("The GM’s correction", "#board")
    host.sees("to resolve the scene", "#waiting")
    expect(host.page.locator("#waiting").get_by_role("button")).to_have_count(0)
    player.page.locator("#board .struggle").scroll_into_view_if_needed()
    room.review("secret-struggle", player)

    host.page.on("dialog", lambda dialog: asked.append(dialog.message))
    host.unfold("call it off")
    host.tap("Call the scene off")
    host.reads("The scene is called off")
    assert ["rolls are thrown away" in question for question in asked] == [True]


def test_a_defender_is_told_of_the_trait_that_their_odds_allow_for(room, sit):
    gm = room.server.open_table("frankengame", rules={"physical_dice": True})
    ada, bo = gm.seat("Ada"), gm.seat("Bo")
    ada.send("pick_character", name="Dumpling")
    bo.send("pick_character", name="Lefty Lefty")
    defender = sit(room, bo, "Bo")
    defender.sees("End my turn", "#prompt")
    room.review("idle", defender)
    actor, opponent = ({"character": one.view["character"]} for one in (ada, bo))
    gm.send("call_test", kind="attack", actor=actor, opponent=opponent)
    defender.sees("(Physical +3). The odds allow for it.", "#prompt")
    room.review("may-add", defender)
    gm.send("correct", **opponent, sheet={"health": 0})
    defender.sees("is in pieces", "#prompt")
    expect(defender.page.get_by_role("button", name="End my turn")).to_have_count(0)
