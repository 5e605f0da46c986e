"""No two qualities, skills or assets of a sheet can be taken for one another."""

import pytest

from oddtable import Refusal
from oddtable.games.freaks.play.advancement import SkillAdded
from oddtable.games.freaks.sheet import Skill


@pytest.fixture
def biter(table):
    table.gm.add_skill(character=table.mob, name="Bite", trait="body")
    table.gm.add_asset(character=table.mob, name="Bite", kind="possession")
    return table.mob


@pytest.mark.parametrize("name", ["Bite", "bite", " BITE ", "Bi\u200bte"])
def test_the_judge_cannot_add_a_lookalike(table, biter, name):
    with pytest.raises(Refusal, match="is among The mob’s skills more than once"):
        table.gm.add_skill(character=biter, name=name, trait="mind")
    with pytest.raises(Refusal, match="is among The mob’s assets more than once"):
        table.gm.add_asset(character=biter, name=name, kind="contact")


def test_a_player_cannot_make_or_bring_one(table, sheets):
    cy = table.join("Cy")
    with pytest.raises(Refusal, match="qualities more than once"):
        cy.describe_freak(name="Grub", monster="Ghoul", monstrous=["Bites"], redeeming=["bites"])
    cy.describe_freak(name="Grub", monster="Ghoul", monstrous=["Bites"], redeeming=["Says sorry"])
    cy.rank_traits(primary="body", minor="self")
    with pytest.raises(Refusal, match="skills more than once"):
        cy.name_skills(trait="mind", save="decent", skills={"proficient": ["Bite", "bite"]})
    file = 'game = "freaks"\nname = "Grub"\n[skills.body]\nBite = "decent"\nbite = "expert"\n'
    with pytest.raises(Refusal, match="skills more than once"):
        cy.import_character(file=file)


def test_names_that_a_reader_can_tell_apart_are_allowed(table):
    for name in ("C++", "C#"):
        table.gm.add_skill(character=table.mob, name=name, trait="mind")
    assert [skill.name for skill in table.named("The mob").sheet.skills_of("mind")] == ["C++", "C#"]


def test_a_lookalike_that_was_once_accepted_still_replays(table, biter):
    state = SkillAdded(biter, Skill("bite", "mind", "expert")).evolve(table.state)
    assert [skill.name for skill in state.character(biter).sheet.skills] == [
        "bite",
        "Bite",
        "Save vs. deception",
    ]
