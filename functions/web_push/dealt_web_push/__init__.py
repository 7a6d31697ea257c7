"""Sends one web push. Each has an invocation of its own, so a slow service delays no other."""
