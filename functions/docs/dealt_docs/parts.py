"""The pieces that the page is made of: prose, types, lists of fields and examples."""

import json
import re
from collections.abc import Iterable
from html import escape
from typing import Any

Json = dict[str, Any]

_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*")(:)?')


def inline(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def prose(text: str) -> str:
    return "".join(f"<p>{inline(paragraph)}</p>" for paragraph in text.split("\n\n") if paragraph)


def name_of(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def type_of(schema: Json) -> str:
    if "$ref" in schema:
        return f'<a href="#{name_of(schema)}">{name_of(schema)}</a>'
    if "anyOf" in schema:
        return " or ".join(type_of(part) for part in schema["anyOf"])
    if "const" in schema or "enum" in schema:
        values = schema.get("enum") or [schema["const"]]
        return " or ".join(f"<code>{escape(json.dumps(value))}</code>" for value in values)
    if schema.get("type") == "array":
        return f"list of {type_of(schema['items'])}{_bounds(schema, 'minItems', 'maxItems')}"
    plain = schema.get("format") or schema.get("type", "anything")
    return escape(plain) + _bounds(schema, "minimum", "maximum")


def field(name: str, kind: str, meaning: str, *, required: bool) -> str:
    optional = "" if required else ' <span class="quiet">optional</span>'
    return (
        f"<dt><code>{escape(name)}</code>{optional}</dt>"
        f'<dd><span class="type">{kind}</span> {inline(meaning)}</dd>'
    )


def fields(rows: Iterable[str]) -> str:
    listed = "".join(rows)
    return f'<dl class="fields">{listed}</dl>' if listed else ""


def fields_of(schema: Json) -> str:
    required = schema.get("required", ())
    return fields(
        field(name, type_of(part), part.get("description", ""), required=name in required)
        for name, part in schema.get("properties", {}).items()
    )


def example(value: object) -> str:
    if isinstance(value, str):
        return f'<pre tabindex="0">{escape(value)}</pre>'
    text = escape(json.dumps(value, ensure_ascii=False, indent=2), quote=False)
    return f'<pre tabindex="0">{_JSON_STRING.sub(_coloured, text)}</pre>'


def entry(anchor: str, *, badge: str, title: str, summary: str, body: str) -> str:
    """One route or frame, folded. A link to what is inside a fold opens it."""
    return (
        f'<details><summary><span class="badge {badge.lower()}">{badge}</span>'
        f'<code class="path">{escape(title).replace("/", "<wbr>/")}</code>'
        f'<span class="what">{inline(summary)}</span></summary>'
        f'<div class="body" id="{anchor}">{body}</div></details>'
    )


def _bounds(schema: Json, low: str, high: str) -> str:
    return f", {schema[low]} to {schema[high]}" if low in schema and high in schema else ""


def _coloured(found: re.Match[str]) -> str:
    return f"<b>{found[1]}</b>:" if found[2] else f"<i>{found[1]}</i>"
