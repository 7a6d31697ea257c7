"""Lambda's event filter patterns."""

from typing import Any

from dealt_infra.runner.errors import RunnerError

_ABSENT = object()


def matches(pattern: dict[str, Any], event: Any) -> bool:
    for name, wanted in pattern.items():
        found = event.get(name, _ABSENT) if isinstance(event, dict) else _ABSENT
        if isinstance(wanted, dict):
            if not matches(wanted, found):
                return False
        elif not any(_fits(choice, found) for choice in wanted):
            return False
    return True


def _fits(choice: Any, found: Any) -> bool:
    match choice:
        case {"exists": wanted}:
            # Only a leaf counts as existing.
            return bool(wanted) == (found is not _ABSENT and not isinstance(found, dict))
        case {"prefix": str(prefix)}:
            return isinstance(found, str) and found.startswith(prefix)
        case {"suffix": str(suffix)}:
            return isinstance(found, str) and found.endswith(suffix)
        case {"anything-but": list(others)}:
            return found is not _ABSENT and found not in others
        case dict():
            raise RunnerError(f"The runner cannot apply the stream filter {choice}.")
    return bool(choice == found)
