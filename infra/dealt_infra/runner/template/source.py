"""Finding template.yaml, and putting it through AWS's own SAM translator."""

import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from dealt_infra.runner import process
from dealt_infra.runner.errors import RunnerError

_PACKAGE = Path(__file__).resolve().parents[2]
# Importing the translator takes longer than all the rest of a start, so its output is kept.
_KEPT = Path(__file__).with_name("__pycache__") / "transformed.json"


def find() -> Path:
    """The wheel carries a copy; a checkout has it at its top."""
    for path in (_PACKAGE / "template.yaml", _PACKAGE.parents[1] / "template.yaml"):
        if path.is_file():
            return path
    raise RunnerError("template.yaml is missing from this installation.")


def transformed(path: Path | None = None) -> dict[str, Any]:
    """Plain CloudFormation, with its parameters and conditions still open."""
    template: dict[str, Any] = json.loads(_transformed(path or find()))
    return template


@cache
def _transformed(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path != find():
        return _translate(text)
    inputs = metadata.version("aws-sam-translator") + Path(__file__).read_text("utf-8") + text
    stamp = hashlib.sha256(inputs.encode()).hexdigest()
    with suppress(OSError):
        kept_stamp, _, kept = _KEPT.read_text(encoding="utf-8").partition("\n")
        if kept_stamp == stamp:
            return kept
    fresh = _translate(text)
    with suppress(OSError):
        _KEPT.parent.mkdir(exist_ok=True)
        draft = _KEPT.with_suffix(f".{os.getpid()}")
        draft.write_text(f"{stamp}\n{fresh}", encoding="utf-8")
        draft.replace(_KEPT)
    return fresh


def _translate(text: str) -> str:
    with process.without_aws():
        import boto3
        import yaml
        from samtranslator.model.exceptions import InvalidDocumentException
        from samtranslator.parser.parser import Parser
        from samtranslator.translator.translator import Translator
        from samtranslator.yaml_helper import yaml_parse

        try:
            template = yaml_parse(text)
            _as_if_uploaded(template)
            session = boto3.Session(region_name=process.REGION)
            translator = Translator({}, Parser(), boto_session=session)
            return json.dumps(translator.translate(template, {}))
        except yaml.YAMLError as error:
            raise RunnerError(f"template.yaml is not YAML: {error}") from None
        except InvalidDocumentException as error:
            causes = " ".join(cause.message for cause in error.causes)
            raise RunnerError(f"SAM refuses template.yaml: {causes}") from None


def _as_if_uploaded(template: dict[str, Any]) -> None:
    """`sam deploy` puts the code in S3 before the translator sees the template."""
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        for name in ("CodeUri", "ContentUri"):
            if name in properties:
                properties[name] = f"s3://dealt-local/{properties[name]}"
