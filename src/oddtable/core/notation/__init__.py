"""Dice notation, such as 4d6kh3+1: reading it, rolling it, and its exact odds."""
