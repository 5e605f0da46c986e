"""Tightrope, a tiny game that shows how to add one. Walkers choose how far to go, and a low die is a fall."""

__all__ = []  # It has no verbs for the command line.
