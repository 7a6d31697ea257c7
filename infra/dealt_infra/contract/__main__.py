"""`python -m dealt_infra.contract` rewrites the documents that the docs function serves."""

import argparse
import json
from pathlib import Path

from dealt_infra.contract.documents import EXAMPLES, documents, spelled
from dealt_infra.contract.schemas import ContractError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m dealt_infra.contract", description=__doc__)
    parser.add_argument(
        "--examples", action="store_true", help="first play both games, to record new examples"
    )
    if parser.parse_args().examples:
        from dealt_infra.contract.tour import record

        _write(EXAMPLES, spelled(record()))
    try:
        for path, document in documents(json.loads(EXAMPLES.read_bytes())).items():
            _write(path, spelled(document))
    except ContractError as error:
        raise SystemExit(str(error)) from None


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")
    print(f"wrote {path}")


if __name__ == "__main__":
    main()
