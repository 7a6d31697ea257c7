"""Deploy to ministack and play. Then deploy an earlier release, upgrade it, play on, go back."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from dealt_infra.build.tools import BuildError, checkout, run
from dealt_infra.demo.client import DemoFailed
from tools.artifact import Artifact, build_for_this_machine
from tools.rehearsal import emulator, scenes
from tools.rehearsal.deployed import Deployed

RELEASED = "9a8abfb"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.rehearsal", description=__doc__)
    parser.add_argument(
        "--earlier", default=RELEASED, metavar="COMMIT", help=f"to upgrade from; default {RELEASED}"
    )
    commit = parser.parse_args().earlier
    try:
        with TemporaryDirectory(prefix="dealt-rehearsal-") as folder:
            _rehearse(Path(folder), commit)
    except (BuildError, DemoFailed, aiohttp.ClientError, OSError) as failure:
        raise SystemExit(f"\nThe rehearsal failed: {failure}") from None
    print("\nThe deployment, the upgrade and the way back all work on ministack.")


def _rehearse(folder: Path, commit: str) -> None:
    print(f"Building {commit} and the present release", flush=True)
    earlier, present = _built(commit, folder), build_for_this_machine(folder / "present")
    with emulator.running(folder) as aws:
        try:
            asyncio.run(scenes.first_deployment(Deployed(aws, "first"), present))
            asyncio.run(
                scenes.upgrade(Deployed(aws, "upgraded"), earlier, present, folder / "sources")
            )
        except Exception:
            print("The end of ministack's log:", *aws.log.read_text().splitlines()[-30:], sep="\n")
            raise


def _built(commit: str, folder: Path) -> Artifact:
    sources, archive = folder / "sources", folder / "sources.tar"
    sources.mkdir()
    export = ("archive", f"--output={archive}", "--end-of-options", commit)
    run(f"find {commit} in git's history", "git", "-C", checkout(), *export)
    run(f"unpack {commit}", "tar", "-xf", archive, "-C", sources)
    return build_for_this_machine(folder / "earlier", sources=sources)


if __name__ == "__main__":
    main()
