"""Commands and events, a file for each part of play."""
