"""Between rolls: damage and healing, assets, stones, game sessions and advancement."""

import msgspec
import pytest

from oddtable import Refusal
from oddtable.core.refusal import Forbidden, TooLate


def test_damage_stops_at_minus_one_and_stays_until_it_is_healed(table):
    who = {"character": table.gerald}
    table.gm.damage_skill(**who, skill="dig", points=9)
    assert table.ada.last_entry.text == "Gerald: Dig takes 3 damage (+2 → −1)."
    table.gm.start_session()
    table.gm.heal_skill(**who, skill="Dig", points=1)
    assert table.bo.sheet.value_of("Dig") == 0
    table.gm.heal_skill(**who)
    assert table.bo.sheet.value_of("Dig") == 2


def test_a_new_game_session_brings_back_charges_and_contacts_but_not_wealth(table):
    for asset in ("Squeaky hedgehog", "A discreet vet", "Buried savings"):
        table.bo.use_asset(character=table.gerald, asset=asset)
        with pytest.raises(Refusal):
            table.bo.use_asset(character=table.gerald, asset=asset)
    table.gm.start_session(number=2)
    with pytest.raises(TooLate):
        table.gm.start_session(number=2)
    assert [asset.uses_left for asset in table.bo.sheet.assets] == [1, 1, 3, 1, 1]


def test_rewards_are_offered_from_the_end_of_the_story_until_the_next_game_session(table):
    for title in ("Dusk", "Dawn"):
        table.gm.add_scene(title=title, open=True)
        table.gm.close_scene()
        assert not table.gm.prompt.over
        table.gm.end_story()
        assert (table.gm.prompt.over, table.ada.view.ended) == (True, True)
        table.gm.start_session()
        assert (table.gm.prompt.over, table.ada.view.ended) == (False, False)


def test_another_adventure_opens_the_next_game_session(table):
    table.gm.add_scene(title="Dusk", open=True)
    table.bo.use_asset(character=table.gerald, asset="A discreet vet")
    table.gm.end_story()
    table.gm.load_adventure(file='game = "freaks"\ntitle = "Two"\nscenes = [{title = "The gate"}]')
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    assert (table.gm.prompt.session, table.gm.prompt.over) == (2, False)
    assert table.bo.sheet.choose_asset("A discreet vet").uses_left == 1


def test_beginning_a_scene_after_a_game_session_starts_the_next(table):
    table.gm.add_scene(title="Dusk")
    table.gm.end_session()
    assert table.gm.prompt.between_scenes
    table.gm.open_scene(scene=table.state.scenes[-1].id)
    assert (table.gm.prompt.session, table.gm.prompt.over) == (2, False)


def test_nobody_spends_anothers_wealth(table):
    with pytest.raises(Forbidden):
        table.ada.use_asset(character=table.gerald, asset="Buried savings")


def test_a_stolen_possession_is_of_no_use_until_it_is_given_back(table):
    trousers = {"character": table.gerald, "asset": "Indestructible trousers"}
    table.gm.steal_possession(**trousers)
    table.gm.start_session()
    with pytest.raises(Refusal, match="stolen"):
        table.bo.use_asset(**trousers)
    table.gm.return_possession(**trousers)
    table.bo.use_asset(**trousers, charges=2)
    assert table.ada.last_entry.text == "Gerald uses 2 charges of Indestructible trousers."


def test_notes_on_a_contact_are_the_judges_secret_and_survive_a_renaming(table):
    table.gm.note_contact(character=table.gerald, contact="A discreet vet", text="Sells silver.")
    assets = msgspec.to_builtins(table.bo.sheet.assets, enc_hook=str)
    assets[0]["name"] = "Doctor Paws"
    table.gm.correct(character=table.gerald, sheet={"assets": assets})
    assert [(note.contact, note.text) for note in table.gm.view.board.judge.contact_notes] == [
        ("Doctor Paws", "Sells silver.")
    ]
    assert "silver" not in table.bo.everything_seen


def test_a_quality_gives_a_stone_its_colour(table):
    table.gm.give_stone(character=table.gerald, quality="Chases whatever runs")
    assert table.ada.last_entry.text == "Gerald earns 1 black stone, and has 1. Chases whatever runs"
    with pytest.raises(Refusal, match="has 0 white stones"):
        table.gm.take_stone(character=table.gerald, quality="Never leaves one of the pack behind")
    table.gm.take_stone(character=table.gerald, quality="Chases whatever runs")
    assert table.bo.sheet.black_stones == 0


def test_a_weakness_rises_to_decent_and_nothing_rises_past_grandmaster(table):
    table.gm.raise_skill(character=table.gerald, skill="Telling Fibs")
    table.gm.raise_asset(character=table.gerald, asset="Indestructible trousers")
    assert table.bo.sheet.skill("Telling Fibs").rank == "decent"
    assert table.bo.sheet.choose_asset("Indestructible trousers").uses_left == 4
    with pytest.raises(Refusal, match="no higher rank"):
        table.gm.raise_asset(character=table.gerald, asset="Indestructible trousers")


def test_new_skills_and_assets_need_names_of_their_own(table):
    table.gm.add_skill(character=table.gerald, name="Howl", trait="self")
    table.gm.add_asset(character=table.gerald, name="Tilly", kind="contact")
    assert (table.bo.sheet.value_of("Howl"), len(table.bo.sheet.assets)) == (1, 7)
    with pytest.raises(Refusal, match="more than once"):
        table.gm.add_skill(character=table.gerald, name="save", trait="self")
