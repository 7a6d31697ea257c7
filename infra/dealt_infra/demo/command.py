"""`dealt demo [--url URL]`, which is also the smoke test after a deployment."""

import argparse
import asyncio
import io
import sys
from contextlib import ExitStack

import aiohttp

from dealt_infra.demo.client import PATIENCE_SECONDS, Api, DemoFailed, Player, expect
from dealt_infra.demo.match import play_match
from dealt_infra.demo.table import play_table
from dealt_infra.temporary_server import own_stack


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="dealt demo", description="Play a table of Dealt and a match of Quick Crapette."
    )
    parser.add_argument(
        "--url",
        help="a running stack; without it the demo starts its own. "
        "On a runner with no --public-url, the demo moves the clock on by 60 hours.",
    )
    url = parser.parse_args(argv).url
    if url is not None and not url.startswith(("http://", "https://")):
        parser.error("--url must start with https:// or http://")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        with ExitStack() as running:
            asyncio.run(_demo((url or running.enter_context(own_stack())).rstrip("/")))
    except (DemoFailed, aiohttp.ClientError, OSError) as failure:
        # A failed handshake's own text quotes the URL, ticket and all.
        refused = isinstance(failure, aiohttp.ClientResponseError)
        cause = f"the socket was refused: {getattr(failure, 'status', '')}" if refused else failure
        print(f"\nThe demo failed: {str(cause) or 'no answer in time'}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


async def _demo(url: str) -> None:
    timeout = aiohttp.ClientTimeout(sock_connect=10, sock_read=PATIENCE_SECONDS)
    async with aiohttp.ClientSession(timeout=timeout) as session:
        api = Api(session, url)
        can_leap = await api.is_local()
        players: list[Player] = []
        try:
            for name in ("Ana", "Bea", "Cai"):
                players.append(await api.sign_up(name, time_zone="Europe/Madrid"))
            print("== Dealt ==\n")
            await play_table(api, players, can_leap=can_leap)
            print("\n== Quick Crapette ==\n")
            await play_match(*players[:2])
        finally:
            left = [player.id for player in players if not await _deleted(player)]
            for player_id in left:
                print(f"An account is left. Run: dealt admin delete {player_id}", file=sys.stderr)
        expect(not left, "its accounts could not all be deleted")
        print("\nBoth games work. The demo's three accounts have been deleted.")


async def _deleted(player: Player) -> bool:
    try:
        await player.delete_account()
    except (DemoFailed, aiohttp.ClientError, OSError):
        return False
    return True
