"""The built-in decks and players' own."""
