"""What the table does by itself: it counts, plays freaks, stands in for the Judge and coaches a new one."""

import pytest

from oddtable import Refusal, adventure
from oddtable.games.freaks.game import GAME
from oddtable.table.content import shipped_adventure
from tests.tabletop import Tabletop

STILE = """
game = "freaks"
title = "The stile"
prize = "A rosette"
characters = [{ name = "Bull", skills.body = { Charge = "decent" } }]
endings = [{ title = "Over", good = true }, { title = "Under" }]

[[scenes]]
title = "The field"
lurking = ["Bull"]
goal = { successes = 5, failures = 3 }
temptations = ["It has its back to you."]
setbacks = ["You find a boot."]
outcomes = [{ when = "won", rest = true, ending = "Over" }, { when = "lost", ending = "Under" }]
plan.rolls = [
    { purpose = "Climb", trait = "body", difficulty = "hard" },
    { purpose = "Think", trait = "mind" },
    { purpose = "Charm", trait = "self" },
    { purpose = "Dodge", trait = "coordination", save = true, opponent = "Bull" },
]
"""


def with_no_judge(*friends, file=STILE):
    """The host plays Gerald. The first scene is open, and he has been tempted."""
    table = Tabletop(GAME, *friends, start="no_gm", adventure=file)
    table.host = table.players[0]
    for player, name in zip(table.players, ["Gerald", "Morag Underbridge", "Sybil Hiss"], strict=False):
        player.pick_character(name=name)
    choose(table.host, "Begin")
    return table


def offered(player):
    return [label for choice in player.view.choices for label, _note in choice.options]


def choose(player, label):
    choice = next(one for one in player.view.choices if label in dict(one.options))
    player.choose(key=choice.key, option=list(dict(choice.options)).index(label))
    player.tabletop.autoplay()


def give_in(player):
    player.give_in(request=player.prompt.temptation.id)
    player.tabletop.autoplay()


def roll(player, *faces, **declared):
    player.tabletop.rig(*faces)
    player.roll_action(action=player.prompt.action, **declared)
    player.tabletop.autoplay()


def counts(table):
    return table.state.progress.successes, table.state.progress.failures


@pytest.fixture
def pair():
    """Gerald has given in to his temptation, and it is his turn."""
    table = with_no_judge("Ada")
    give_in(table.host)
    return table


def test_the_table_brings_on_the_foe_and_tempts_a_freak_in_the_scenes_words():
    table = with_no_judge("Ada")
    assert not table.named("Bull").hidden
    temptation = table.host.prompt.temptation
    assert (temptation.quality, temptation.wants) == ("Chases whatever runs", "It has its back to you.")
    assert not offered(table.host)
    table.host.resist(request=temptation.id)
    roll(table.host, 6, 6)
    assert (table.host.sheet.white_stones, counts(table)) == (1, (0, 0))


def test_no_turn_is_offered_while_a_temptation_is_on_its_way():
    table = Tabletop(GAME, "Ada", start="no_gm", adventure=STILE)
    host, ada = table.players
    host.pick_character(name="Gerald")
    ada.pick_character(name="Morag Underbridge")
    host.choose(key=host.view.choices[0].key)
    assert (offered(host), offered(ada)) == ([], [])
    table.autoplay()
    give_in(host)
    assert offered(host) == ["Climb", "Think", "Charm"]


def test_freaks_take_turns_and_what_has_just_worked_is_not_offered(pair):
    assert (offered(pair.host), offered(pair.ada)) == (["Climb", "Think", "Charm"], [])
    choose(pair.host, "Climb")
    roll(pair.host, 6, 6)
    assert (offered(pair.host), offered(pair.ada)) == ([], ["Think", "Charm"])
    choose(pair.ada, "Think")
    roll(pair.ada, 1, 1)
    assert counts(pair) == (1, 1)
    assert "You find a boot." in pair.host.everything_seen


def test_an_offered_roll_can_change_to_another_skill_of_its_trait_only(pair):
    choose(pair.host, "Climb")
    change = {"action": pair.host.prompt.action, "character": pair.host.character.id}
    with pytest.raises(Refusal, match="cannot change to Puppy Eyes"):
        pair.host.change_skill(skill="Puppy Eyes", **change)
    pair.host.change_skill(skill="Dig", **change)
    roll(pair.host, 1, 1)
    assert (pair.host.sheet.skill("Dig").damage, pair.host.sheet.skill("Maul").damage) == (1, 0)


@pytest.mark.parametrize(("faces", "failures"), [((1, 1, 6, 6), 0), ((6, 6, 1, 1), 1)])
def test_trouble_goes_for_the_most_black_stones_and_only_a_failed_save_counts(pair, faces, failures):
    for player, deed in ((pair.host, "Climb"), (pair.ada, "Think")):
        choose(player, deed)
        roll(player, 6, 6)
    assert (pair.host.prompt.purpose, pair.host.prompt.defending) == ("Dodge", True)
    roll(pair.host, *faces)
    assert counts(pair) == (2, failures)


def test_another_player_judges_an_idea_of_ones_own(pair):
    pair.host.propose_action(skill="Dig", purpose="Tunnel under")
    assert not offered(pair.host)
    choose(pair.ada, "Easy")
    assert pair.host.prompt.purpose == "Tunnel under"
    roll(pair.host, 2, 2)
    assert counts(pair) == (1, 0)


def test_players_take_turns_to_judge_claims():
    table = with_no_judge("Ada", "Bo")
    give_in(table.host)
    for judge, other, answer in ((table.ada, table.bo, "Give the stone"), (table.bo, table.ada, "No")):
        table.host.claim_stone(quality="Never leaves one of the pack behind")
        assert answer not in offered(table.host) + offered(other)
        choose(judge, answer)
    assert table.host.sheet.white_stones == 1


def test_someone_alone_is_trusted_with_one_claim_a_scene():
    table = with_no_judge()
    for _ in range(2):
        table.host.claim_stone(quality="Never leaves one of the pack behind")
        table.autoplay()
    assert table.host.sheet.white_stones == 1


def test_a_round_still_ends_if_the_last_freak_to_act_has_left(pair):
    choose(pair.host, "Climb")
    roll(pair.host, 6, 6)
    pair.host.remove_seat(seat=pair.ada.id)
    choose(pair.host, "Think")
    roll(pair.host, 6, 6)
    assert pair.state.progress.rounds == 1


def test_a_good_ending_heals_the_freaks_and_gives_each_the_prize():
    table = with_no_judge("Ada", file=STILE.replace("successes = 5", "successes = 1"))
    give_in(table.host)
    choose(table.host, "Climb")
    roll(table.host, 1, 1)
    assert table.host.sheet.skill("Maul").damage == 1
    choose(table.ada, "Think")
    roll(table.ada, 6, 6)
    assert table.state.progress.ending.title == "Over"
    assert table.host.sheet.skill("Maul").damage == 0
    assert [one.sheet.assets[-1].name for one in table.players] == ["A rosette"] * 2


def test_a_favour_owed_takes_a_turn_in_the_next_scene():
    table = with_no_judge(file=shipped_adventure(GAME, "freaks-introduction"))
    give_in(table.host)
    choose(table.host, "Work out the exact fare")
    roll(table.host, 6, 6, assets=["A discreet vet"])
    assert table.host.prompt.purpose == "Stay in the coat when the bus brakes"
    roll(table.host, 6, 6)
    choose(table.host, "Hold everyone up round a corner")
    roll(table.host, 6, 6)
    choose(table.host, "Go on")
    give_in(table.host)
    choose(table.host, "Someone to loom at a wedding")
    assert table.host.sheet.choose_asset("A discreet vet").owed == 0
    assert (table.state.progress.rounds, counts(table)) == (1, (0, 0))


def test_a_stand_in_spends_on_a_hard_roll_and_not_on_a_sure_one(table):
    table.gm.set_stand_in(seat=table.bo.id)
    unspent = table.bo.sheet.assets
    table.gm.call_action(character=table.gerald, skill="Maul", difficulty="effortless")
    table.autoplay()
    assert (table.state.board.pending, table.bo.sheet.assets) == ((), unspent)
    table.gm.call_action(character=table.gerald, difficulty="legendary")
    table.autoplay()
    assert table.bo.sheet.assets != unspent


def test_each_chapter_of_the_campaign_is_a_game_session_that_ends_with_a_raised_skill():
    table = Tabletop(GAME, start="no_gm", adventure=shipped_adventure(GAME, "freaks-long"), seed=1)
    [host] = table.players
    host.add_stand_in()
    host.set_stand_in()
    table.autoplay()
    assert (table.state.progress.chapter, table.state.board.session) == ("Closing down", 3)
    assert sum(" rises to " in entry.text for entry in host.log) == 4


def test_the_coach_leads_a_new_judge_through_a_scene():
    table = Tabletop(GAME, start="lesson")
    judge, scene = table.gm, table.state.scenes[0].id

    def advises(words):
        assert words in judge.view.story.coaching

    def stand_ins_answer():
        table.rig(6, 6, 6, 6)
        table.autoplay()

    def call_on(freak):
        table.play(judge.seat, judge.ask("cue_odds", cue=1).takers[freak].ways[0].call)
        advises("rolls two dice")
        stand_ins_answer()

    table.autoplay()
    advises("Read the introduction")
    judge.open_scene(scene=scene)
    advises("Open the roll")
    call_on(0)
    advises("Read a temptation")
    table.play(judge.seat, judge.prompt.temptations[0][0])
    advises("Giving in")
    stand_ins_answer()
    for freak in (1, 0):
        advises("each freak in turn")
        call_on(freak)
    advises("Tell them what comes of it")
    judge.finish_scene(scene=scene)
    assert judge.view.story.coaching is None


@pytest.mark.parametrize("players", [2, 5])
def test_the_starter_is_tense_but_winnable(players):
    figures = adventure.simulate("freaks-starter", players=players, runs=40)
    assert 0.45 <= figures.win <= 0.85
    assert max(one.rounds for one in figures.scenes) <= 4
