"""Dealt's tables, from the lobby to the rematch."""
