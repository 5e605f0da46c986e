"""Claiming stones (F5), temptation and the stories that end a game session (F9)."""

from fractions import Fraction

import pytest

from oddtable import Refusal
from oddtable.core.refusal import Forbidden, TooLate

CHASES, LOYAL = "Chases whatever runs", "Never leaves one of the pack behind"


def stones(player):
    return player.sheet.black_stones, player.sheet.white_stones


def tempt(table, **wants):
    table.gm.tempt(character=table.gerald, quality=CHASES, **wants)
    return table.bo.prompt.temptation.id


def resist(table, *faces, **spending):
    table.bo.resist(request=tempt(table))
    table.rig(*faces)
    table.bo.roll_action(action=table.bo.prompt.action, **spending)


def claim(table, quality):
    table.bo.claim_stone(quality=quality)
    return table.gm.prompt.asked[-1].request.id


def geralds_story(table):
    return table.ada.view.board.stories[1]


def test_a_claim_earns_its_stone_only_when_the_judge_says_yes(table):
    black, white = claim(table, CHASES), claim(table, LOYAL)
    assert stones(table.bo) == (0, 0)
    with pytest.raises(Forbidden):
        table.bo.grant_claim(request=white)
    table.gm.grant_claim(request=white)
    table.gm.drop_request(request=black)
    assert stones(table.bo) == (0, 1)
    assert table.bo.last_entry.text == "The Judge gives Gerald no stone this time."


def test_a_second_tap_neither_claims_nor_grants_twice(table):
    request = claim(table, CHASES)
    with pytest.raises(TooLate):
        table.bo.claim_stone(quality=CHASES)
    table.gm.grant_claim(request=request)
    with pytest.raises(TooLate):
        table.gm.grant_claim(request=request)
    assert stones(table.bo) == (1, 0)


def test_a_stone_adds_two_unless_the_table_says_otherwise(table):
    table.gm.give_stone(character=table.gerald, quality=CHASES)
    table.gm.call_action(character=table.gerald)
    table.rig(2, 3)
    table.bo.roll_action(action=table.bo.prompt.action, stone=CHASES)
    assert table.bo.last_entry.lines[-1].text == "Gerald succeeds: 7, needing 7."
    assert stones(table.bo) == (0, 0)


def test_giving_in_takes_a_black_stone(table):
    request = tempt(table, wants="The postman has broken into a trot.")
    assert table.ada.last_entry.lines[0].text == "Gerald is tempted: “Chases whatever runs”."
    table.bo.give_in(request=request)
    assert stones(table.bo) == (1, 0)
    assert not table.gm.view.waiting


@pytest.mark.parametrize(("faces", "after"), [((3, 3), (0, 1)), ((2, 3), (0, 0))])
def test_resisting_is_a_harmless_medium_roll_of_the_self_save(table, faces, after):
    assert table.bo.sheet.value_of("Save vs. deception") == 1
    resist(table, *faces)
    assert stones(table.bo) == after
    assert not any(skill.damage for skill in table.bo.sheet.skills)
    assert ("gives in to “Chases whatever runs” after all" in table.bo.last_entry.text) == (after == (0, 0))


def test_the_chance_of_resisting_is_shown_unless_odds_are_hidden(table):
    tempt(table)
    assert table.bo.prompt.chance == Fraction(26, 36)
    table.gm.set_rules(rules={"show_odds": False})
    assert table.bo.prompt.chance is None


def test_a_temptation_is_monstrous_and_only_its_freak_answers_it(table):
    with pytest.raises(Refusal, match="Only a monstrous quality tempts"):
        table.gm.tempt(character=table.gerald, quality=LOYAL)
    request = tempt(table)
    with pytest.raises(TooLate, match="already being tempted"):
        tempt(table)
    with pytest.raises(Forbidden):
        table.ada.give_in(request=request)
    with pytest.raises(Forbidden, match="Give in, or resist"):
        table.bo.drop_request(request=request)


@pytest.mark.parametrize("command", ["remove_character", "give_character"])
def test_requests_go_with_their_quality_or_their_players_freak(table, command):
    tempt(table)
    claim(table, LOYAL)
    table.gm.correct(character=table.gerald, sheet={"monstrous": ["Howls"]})
    assert [one.quality for one in table.state.board.requests] == [LOYAL]
    table.gm.send({"type": command, "character": table.gerald})
    assert not table.state.board.requests


def test_a_story_is_told_by_the_stones_earned_even_if_spent(table):
    table.bo.give_in(request=tempt(table))
    table.bo.give_in(request=tempt(table))
    resist(table, 2, 2, stone=CHASES)
    table.gm.end_session()
    story = geralds_story(table)
    assert stones(table.bo) == (1, 1)
    assert (story.black, story.white, story.verdict) == (2, 1, "Gerald struggled, and the monster won.")
    assert story.deeds == ("Gave in: “Chases whatever runs” (×2).", "Resisted: “Chases whatever runs”.")


@pytest.mark.parametrize(
    ("qualities", "verdict"),
    [
        ([], "Gerald kept both natures behind the curtain."),
        ([CHASES], "Gerald was all monster."),
        ([LOYAL], "Gerald rose above the monster."),
        ([CHASES, LOYAL], "Gerald was torn clean in two."),
        ([LOYAL, CHASES, LOYAL], "Gerald stumbled, and the better self won."),
    ],
)
@pytest.mark.parametrize("ending", ["end_session", "end_story", "start_session"])
def test_every_way_to_end_a_game_session_tells_the_stories(table, qualities, verdict, ending):
    for quality in qualities:
        table.gm.give_stone(character=table.gerald, quality=quality)
    table.gm.send({"type": ending})
    assert table.ada.last_entry.lines[0].quote.splitlines()[1].startswith(verdict)


def test_a_stone_taken_back_or_earned_last_time_is_no_part_of_the_story(table):
    table.gm.give_stone(character=table.gerald, quality=CHASES)
    table.gm.start_session()
    table.gm.give_stone(character=table.gerald, quality=LOYAL, stones=2)
    table.gm.take_stone(character=table.gerald, quality=LOYAL)
    table.gm.end_session()
    assert (geralds_story(table).black, geralds_story(table).white) == (0, 1)


@pytest.mark.parametrize("ending", ["end_session", "end_story"])
def test_the_end_settles_what_is_open_and_the_next_game_session_plays_on(table, ending):
    claim(table, LOYAL)
    tempt(table)
    table.gm.call_action(character=table.girthinix)
    table.gm.send({"type": ending})
    assert not table.gm.view.waiting
    table.gm.start_session()
    assert (table.bo.view.ended, table.bo.view.board.stories) == (False, ())
    assert table.bo.prompt.sheet.usable_assets()


def test_with_no_bonus_stones_only_keep_count(sideshow):
    table = sideshow(stone_bonus=0)
    table.gm.give_stone(character=table.gerald, quality=CHASES)
    table.gm.call_action(character=table.gerald)
    with pytest.raises(Refusal, match="Stones only keep count"):
        table.bo.roll_action(action=table.bo.prompt.action, stone=CHASES)
