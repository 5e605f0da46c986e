"""Making a freak at the table, in a file, and by interview."""

from random import Random

import pytest

from oddtable import Refusal
from oddtable.core.toml_files import write_toml
from oddtable.games.freaks.game import GAME
from oddtable.games.freaks.sheet_file import FreakFile
from oddtable.table.game_files import read_sheet, sheet_file
from tests.tabletop import Tabletop


@pytest.fixture
def ada():
    ada = Tabletop(GAME, "Ada").ada
    ada.describe_freak(name="Grub", monster="Ghoul", monstrous=["Peckish"], redeeming=["Polite"])
    ada.rank_traits(primary="body", minor="self")
    ada.name_skills(trait="mind", save="decent", skills={"proficient": ["Anatomy", "Hexes"]})
    ada.name_skills(trait="body", save="expert", skills={"proficient": ["Dig", "Gnaw"], "decent": ["Stomp"]})
    return ada


def test_filling_every_slot_makes_a_legal_freak(ada):
    with pytest.raises(Refusal, match="Name your Coordination skills first"):
        ada.choose_assets(assets=[])
    ada.name_skills(trait="coordination", save="decent", skills={"proficient": ["Lurk", "Scuttle"]})
    ada.name_skills(trait="self", save="weakness", skills={"decent": ["Beg", "Loom"]})
    assets = [
        {"name": f"Thing {at}", "kind": "wealth", "rank": one} for at, one in enumerate(ada.prompt.slots)
    ]
    with pytest.raises(Refusal, match="1 decent too few"):
        ada.choose_assets(assets=assets[:5])
    ada.choose_assets(assets=assets)
    assert list(ada.sheet.departures(GAME.rules())) == []


def test_a_name_in_use_is_refused_at_the_first_step():
    table = Tabletop(GAME, "Ada", "Bo")
    table.bo.pick_character(name="Gerald")
    with pytest.raises(Refusal, match="is called Gerald"):
        table.ada.describe_freak(name="gerald", monster="Ghoul", monstrous=["Peckish"], redeeming=["Polite"])


def test_a_skill_of_the_wrong_rank_is_refused_with_the_rule(ada):
    with pytest.raises(Refusal, match="The minor trait has exactly 2 decent and 1 weakness"):
        ada.name_skills(trait="self", save="decent", skills={"decent": ["Beg", "Loom"]})


def test_changing_the_primary_trait_reopens_only_the_slots_that_changed(ada):
    ada.rank_traits(primary="coordination", minor="self")
    assert ada.prompt.step == "body"
    assert ada.prompt.draft.skill("Hexes")


def test_a_file_as_typed_reads_the_same_as_a_clean_one(sheets):
    clean = read_sheet(GAME, (sheets / "girthinix.toml").read_bytes(), new_under=GAME.rules())
    typed = (sheets / "girthinix-capitals.toml").read_text().replace("save =", '" Save" =')
    assert read_sheet(GAME, "\ufeff" + typed.replace("\n", "\r\n")) == clean


def test_an_illegal_file_has_all_its_faults_named(sheets):
    with pytest.raises(Refusal) as refusal:
        read_sheet(GAME, (sheets / "girthinix-two-faults.toml").read_bytes(), new_under=GAME.rules())
    skills, assets = str(refusal.value).splitlines()
    assert "Coordination has 1 expert too many (Skulk) and 1 proficient too few" in skills
    assert "six assets" in assets


def test_a_veteran_comes_back_from_a_file_hurt_robbed_and_advanced(table):
    who = {"character": table.gerald}
    table.gm.damage_skill(**who, skill="Save vs. surprises")
    table.gm.steal_possession(**who, asset="Moon almanac")
    table.gm.use_asset(**who, asset="A discreet vet")
    table.gm.raise_skill(**who, skill="Maul")
    table.gm.give_stone(**who, quality="Chases whatever runs")
    veteran = read_sheet(GAME, write_toml(sheet_file(GAME, table.bo.sheet)))
    assert veteran == table.bo.sheet
    assert len(list(veteran.departures(GAME.rules()))) == 5


class Babbler:
    """Answers at random, and often repeats itself."""

    def __init__(self, seed):
        self.random = Random(seed)

    def say(self, text):
        pass

    def text(self, question, *, limit, required=True):
        return self.random.choice(["save", *"abcdefghijklmnop", *([] if required else [""] * 9)])

    def choice(self, question, choices):
        return self.random.choice(choices)


@pytest.mark.parametrize("seed", range(20))
def test_any_interview_makes_a_legal_freak(seed):
    assert list(FreakFile.interview(Babbler(seed), GAME.rules()).to_sheet().departures(GAME.rules())) == []
