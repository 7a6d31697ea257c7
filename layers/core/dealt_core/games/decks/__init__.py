"""Decks, built in or a player's own. A table names a version, and a version never changes."""
