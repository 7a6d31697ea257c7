"""Decks: built in, published by the operator, or a player's own. The first two are shared.

A table names a version, and a version never changes.
"""
