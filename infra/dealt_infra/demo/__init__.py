"""`dealt demo`: both games, played through the public API alone and told in the terminal."""
