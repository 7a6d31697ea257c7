"""A deterministic simulation of the whole stack. docs/reliability.md describes it."""
