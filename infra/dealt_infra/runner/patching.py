"""Changing a library. Each change has a test in tests/infra/runner/test_patches.py."""

from typing import Any

from dealt_infra.runner.errors import RunnerError


def patch(owner: object, name: str, value: object) -> Any:
    """Gives what was there. Plain assignment would not notice a renamed attribute."""
    if not hasattr(owner, name):
        library = getattr(owner, "__name__", owner)
        raise RunnerError(f"{library} has no {name} to patch. Install the pinned version.")
    original = getattr(owner, name)
    setattr(owner, name, value)
    return original
