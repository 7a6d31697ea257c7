"""Accounts: what the players' routes, the outbox and the operator all do to them."""
