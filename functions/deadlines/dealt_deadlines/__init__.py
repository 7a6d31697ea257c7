"""Looks at a table, or an errand, when its schedule fires."""
