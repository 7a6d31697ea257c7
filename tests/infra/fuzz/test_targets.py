"""The fuzz targets on their seeds, and on each seed cut and spliced. No atheris is needed."""

import pytest

from tools.fuzz import targets
from tools.fuzz.seeds import SEEDS, WORDS
from tools.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", sorted(TARGETS | SEEDS))
def test_a_parser_keeps_its_promises_on_the_seeds(name):
    for seed in SEEDS[name]:
        TARGETS[name](seed)
        for place, word in enumerate(WORDS):
            at = len(seed) * place // len(WORDS)
            TARGETS[name](seed[:at])
            TARGETS[name](seed[:at] + word + seed[at:])


def test_a_target_fails_when_its_parser_breaks_a_promise(monkeypatch):
    monkeypatch.setattr(targets, "checked_cursor", lambda cursor: cursor)
    with pytest.raises(AssertionError):
        targets.cursors("ñ".encode())
