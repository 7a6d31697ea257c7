"""The version of what is stored. docs/storage.md says how to raise it."""

FORMAT = 3


class NewerFormat(Exception):
    """A later release wrote this item. Misreading or overwriting it would lose what it added."""
