"""A page's live connection, and the regions that it keeps up to date."""
