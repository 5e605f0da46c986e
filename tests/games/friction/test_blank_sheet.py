def test_the_blank_sheet_lists_the_tables_own_powers_and_influences(server):
    gm = server.open_table("friction", rules={"powers": ["Hacking", "Kung fu"], "influences": ["Bribery"]})
    page = server.http.get(f"/t/{gm.table}/sheet", headers={"authorization": f"Bearer {gm.token}"}).text
    assert "Power: Hacking or Kung fu<" in page
    assert "Influence: Bribery<" in page
