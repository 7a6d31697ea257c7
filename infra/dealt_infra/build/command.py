"""`python -m dealt_infra.build [deploy]`."""

import argparse
import sys
from pathlib import Path

from dealt_infra.build.builder import ARCHITECTURES, build
from dealt_infra.build.deployment import deploy
from dealt_infra.build.tools import BuildError


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="python -m dealt_infra.build [deploy]",
        description="Build the functions and layers for Lambda.",
        epilog="After `deploy`, any other argument goes to `sam deploy`.",
        allow_abbrev=False,
    )
    parser.add_argument("--architecture", choices=ARCHITECTURES, help="default: arm64")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: .aws-sam/build")
    try:
        if argv[:1] == ["deploy"]:
            options, for_sam = parser.parse_known_args(argv[1:])
            return deploy(for_sam, architecture=options.architecture, out=options.out)
        options = parser.parse_args(argv)
        architecture = options.architecture or "arm64"
        print(f"Built for {architecture} in {build(architecture, options.out).parent}")
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
