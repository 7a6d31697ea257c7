"""Both documents, and where they are kept."""

import json
from pathlib import Path

from dealt_docs.handler import ASYNCAPI, OPENAPI
from tools.contract.asyncapi import asyncapi
from tools.contract.openapi import openapi
from tools.contract.subject import Json


def documents(examples: Json) -> dict[Path, Json]:
    return {OPENAPI: openapi(examples["routes"]), ASYNCAPI: asyncapi(examples["frames"])}


def spelled(document: Json) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"
