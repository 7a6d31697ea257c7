"""How tables, matches, decks and invites are stored and changed."""
