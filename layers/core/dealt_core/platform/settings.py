"""The environment variables that template.yaml gives the functions."""

import os


def required(name: str) -> str:
    try:
        return os.environ[name]
    except KeyError:
        raise RuntimeError(f"{name} is not set; template.yaml gives it to a function") from None


def optional(name: str) -> str | None:
    """An empty template parameter means that its feature is off."""
    return os.environ.get(name) or None
