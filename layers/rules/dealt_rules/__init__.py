"""The rules of both games: pure functions over immutable state, on the standard library alone."""
