"""Commands and events."""
