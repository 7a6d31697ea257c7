"""Both documents, and where they are kept."""

import json
from pathlib import Path

from dealt_docs.handler import ASYNCAPI, OPENAPI
from dealt_infra.contract.asyncapi import asyncapi
from dealt_infra.contract.openapi import openapi
from dealt_infra.contract.subject import Json


def documents(examples: Json) -> dict[Path, Json]:
    return {OPENAPI: openapi(examples["routes"]), ASYNCAPI: asyncapi(examples["frames"])}


def spelled(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"
