"""Looks at a table, or an outbox job, when its schedule fires."""
