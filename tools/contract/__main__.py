"""`make contract` rewrites the template's routes, and the OpenAPI and AsyncAPI documents."""

import argparse
import json
from pathlib import Path

from dealt_infra.runner.template import source
from tools.contract import examples
from tools.contract.documents import documents, spelled
from tools.contract.schemas import ContractError
from tools.contract.template_routes import with_routes
from tools.contract.tour import record


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.contract", description=__doc__)
    parser.add_argument(
        "--examples", action="store_true", help="record every example anew, even those that fit"
    )
    try:
        _write(source.find(), with_routes(source.find().read_text(encoding="utf-8")))
        _write_documents(all_examples=parser.parse_args().examples)
    except ContractError as error:
        raise SystemExit(str(error)) from None


def _write_documents(*, all_examples: bool) -> None:
    kept = json.loads(examples.EXAMPLES.read_bytes())
    written = documents(kept)
    if (stale := examples.stale(kept, *written.values())) or all_examples:
        kept = record() if all_examples else examples.renewed(kept, record(), stale)
        written = documents(kept)
        if stale := examples.stale(kept, *written.values()):
            raise ContractError(f"The tour gives no example that fits: {sorted(stale)}")
    for path, document in {examples.EXAMPLES: kept, **written}.items():
        _write(path, spelled(document))


def _write(path: Path, text: str) -> None:
    if path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"wrote {path}")


if __name__ == "__main__":
    main()
