"""Exact odds, as pure numbers."""
