"""Any other game: sheets, saved rolls and bands of results that the GM sets up at the table."""
