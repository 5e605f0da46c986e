"""Whole pages, to open or to print."""
