"""Finding template.yaml, and putting it through AWS's own SAM translator."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from dealt_infra.runner import process
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.template.resolver import check_parameters

_PACKAGE = Path(__file__).resolve().parents[2]
# Importing the translator takes longer than all the rest of a start, so its output is kept.
_KEPT = Path(__file__).with_name("__pycache__")


def find() -> Path:
    """The wheel carries a copy; a checkout has it at its top."""
    for path in (_PACKAGE / "template.yaml", _PACKAGE.parents[1] / "template.yaml"):
        if path.is_file():
            return path
    raise RunnerError("template.yaml is missing from this installation.")


def transformed(
    parameters: Mapping[str, str] | None = None, path: Path | None = None
) -> dict[str, Any]:
    """Plain CloudFormation. The translator fills in a few parameters, and leaves the rest open."""
    values = dict(parameters or {})
    try:
        text = (path or find()).read_text(encoding="utf-8")
    except (OSError, UnicodeError) as error:
        raise RunnerError(f"Cannot read the template: {error}") from None
    template: dict[str, Any] = json.loads((_translate if path else _kept)(text, values))
    return template


def _kept(text: str, parameters: dict[str, str]) -> str:
    file = _KEPT / f"template.{_digest(json.dumps(parameters, sort_keys=True))}.json"
    this_module = Path(__file__).read_text(encoding="utf-8")
    stamp = _digest(metadata.version("aws-sam-translator") + this_module + text)
    with suppress(OSError):
        kept_stamp, _, kept = file.read_text(encoding="utf-8").partition("\n")
        if kept_stamp == stamp:
            return kept
    fresh = _translate(text, parameters)
    with suppress(OSError):
        _KEPT.mkdir(exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_text(f"{stamp}\n{fresh}", encoding="utf-8")
        draft.replace(file)
    return fresh


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _translate(text: str, parameters: dict[str, str]) -> str:
    with process.without_aws():
        import boto3
        import yaml
        from samtranslator.model.exceptions import InvalidDocumentException
        from samtranslator.parser.parser import Parser
        from samtranslator.translator.translator import Translator
        from samtranslator.yaml_helper import yaml_parse

        try:
            template = yaml_parse(text)
            if not isinstance(template, dict) or "Resources" not in template:
                raise RunnerError("The template has no Resources.")
            check_parameters(template.get("Parameters", {}), parameters)
            _as_if_uploaded(template)
            session = boto3.Session(region_name=process.REGION)
            translator = Translator({}, Parser(), boto_session=session)
            try:
                return json.dumps(translator.translate(template, parameters))
            finally:
                translator.metrics.publish()  # to nowhere, but it warns if this is left undone
        except yaml.YAMLError as error:
            raise RunnerError(f"The template is not YAML: {error}") from None
        except InvalidDocumentException as error:
            causes = " ".join(cause.message for cause in error.causes)
            raise RunnerError(f"SAM refuses the template: {causes}") from None


def _as_if_uploaded(template: dict[str, Any]) -> None:
    """`sam deploy` puts the code in S3 before the translator sees the template."""
    for resource in template["Resources"].values():
        properties = resource.get("Properties", {})
        for name in ("CodeUri", "ContentUri"):
            if name in properties:
                properties[name] = f"s3://dealt-local/{properties[name]}"
