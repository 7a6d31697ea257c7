"""The first half of `make rehearse`."""

import asyncio

import pytest

from tools.rehearsal import emulator, scenes
from tools.rehearsal.deployed import Deployed

pytestmark = [pytest.mark.xdist_group("artifact"), pytest.mark.timeout(900)]


def test_the_build_deploys_to_ministack_and_both_games_play_there(runnable, tmp_path, capsys):
    with emulator.running(tmp_path) as aws:
        asyncio.run(scenes.first_deployment(Deployed(aws, "dealt"), runnable))
    told = capsys.readouterr().out
    assert all(step in told for step in ("SES", "steals", "has no cards left", "has a schedule"))
