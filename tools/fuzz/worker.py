"""Runs one target under libFuzzer. Its arguments are the target's name, then libFuzzer's own."""

import sys

import atheris

OURS = ["dealt_core", "dealt_rules", "dealt_decks", "dealt_crapette", "dealt_players"]


def main() -> None:
    with atheris.instrument_imports(include=OURS):
        from tools.contract.openapi import apps
        from tools.fuzz.targets import TARGETS

        apps()
    atheris.Setup(sys.argv[1:], TARGETS[sys.argv[1]])
    atheris.Fuzz()


if __name__ == "__main__":
    main()
