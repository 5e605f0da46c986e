"""A table's own Powers and Influences are used wherever the default ones would be."""

from tests.games.friction.tables import gathered


def test_the_blank_sheet_lists_the_tables_own_powers_and_influences(server):
    gm = server.open_table("friction", rules={"powers": ["Hacking", "Kung fu"], "influences": ["Bribery"]})
    page = server.http.get(f"/t/{gm.table}/sheet", headers={"authorization": f"Bearer {gm.token}"}).text
    assert "Power: Hacking or Kung fu<" in page
    assert "Influence: Bribery<" in page


def test_a_correction_leaves_the_tables_own_spelling_alone():
    table = gathered(powers=["MELEE"])
    table.gm.correct(character=table.ada.character.id, sheet={"resource": 3})
    assert (table.ada.sheet.power.name, table.ada.sheet.resource) == ("MELEE", 3)
