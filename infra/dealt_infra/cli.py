"""The `dealt` command."""

import argparse
import sys
from importlib import import_module, metadata

# Imported only when asked for: `serve` must set its dummy credentials before anything reads them.
COMMANDS = {
    "serve": ("dealt_infra.runner.command", "run the whole stack on this machine"),
    "demo": ("dealt_infra.demo.command", "play both games through the API, and tell the story"),
    "admin": ("dealt_infra.admin.command", "look after a local or a deployed stack"),
    "backup": ("dealt_infra.backups.backup", "copy the data of `dealt serve`, while it runs"),
    "restore": ("dealt_infra.backups.restore", "put such a copy back"),
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="dealt", description="Dealt and Quick Crapette.")
    parser.add_argument("--version", action="version", version=metadata.version("dealt"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, summary) in COMMANDS.items():
        commands.add_parser(name, help=summary)
    command = parser.parse_args(argv[:1]).command
    status: int = import_module(COMMANDS[command][0]).main(argv[1:])
    return status
