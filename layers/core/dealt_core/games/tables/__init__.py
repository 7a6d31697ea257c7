"""Dealt's tables in the store: load, settle, apply a rule, and write if unchanged."""
