"""Cutting a socket that floods. The gateway's throttles are shared by every match in play.

Each instance counts only the frames that reach it, which costs no call. A flood keeps many
instances busy with one socket, so each of them soon sees more than any real client sends.
"""

WINDOW_MILLIS = 30_000
MOST_FRAMES = 300  # in a window, since the socket's last play that stood
MOST_SOCKETS = 10_000

_counts: dict[str, tuple[int, int]] = {}  # by connection: when its window began, and its frames


def is_flooding(connection: str, arrived: int) -> bool:
    """Counts this frame."""
    if len(_counts) >= MOST_SOCKETS:
        _counts.clear()
    began, frames = _counts.get(connection, (arrived, 0))
    if arrived - began >= WINDOW_MILLIS:
        began, frames = arrived, 0
    _counts[connection] = began, frames + 1
    return frames >= MOST_FRAMES


def forgive(connection: str) -> None:
    _counts.pop(connection, None)
