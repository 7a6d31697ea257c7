"""The /docs page: both documents as one page of HTML, with no script and no other host."""

from html import escape
from pathlib import Path

from dealt_docs import parts
from dealt_docs.parts import Json, inline, name_of, prose

STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")


def page(http: Json, socket: Json) -> str:
    schemas = {**socket["components"]["schemas"], **http["components"]["schemas"]}
    sections = {
        "Basics": _basics(http),
        **{tag["name"]: _routes(http, tag) for tag in http["tags"]},
        "The socket": _frames(socket),
        "Errors": _errors(http, socket),
        "Types": "".join(_type(name, schemas[name]) for name in sorted(schemas)),
    }
    links = "".join(f'<a href="#{_anchor(title)}">{title}</a>' for title in sections)
    body = "".join(
        f'<section id="{_anchor(title)}"><h2>{title}</h2>{content}</section>'
        for title, content in sections.items()
    )
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>The Dealt API</title><style>{STYLE}</style></head><body>"
        f"<header><h1>The Dealt API</h1><p>Version {http['info']['version']} · "
        '<a href="/openapi.json">OpenAPI</a> · <a href="/asyncapi.json">AsyncAPI</a></p></header>'
        f'<div class="sheet"><nav aria-label="Sections">{links}</nav><main>{body}</main></div>'
        "</body></html>"
    )


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _basics(http: Json) -> str:
    components = http["components"]
    token = components["securitySchemes"]["token"]["description"]
    key = components["parameters"]["IdempotencyKey"]
    return prose(http["info"]["description"]) + parts.fields(
        [
            parts.field("Authorization", "Bearer &lt;token&gt;", token, required=True),
            parts.field(key["name"], "string", key["description"], required=False),
        ]
    )


def _routes(http: Json, tag: Json) -> str:
    return prose(tag["description"]) + "".join(
        parts.entry(
            operation["operationId"],
            badge=method.upper(),
            title=path,
            summary=operation["summary"],
            body=_operation(operation, http["components"]["schemas"]),
        )
        for path, methods in http["paths"].items()
        for method, operation in methods.items()
        if tag["name"] in operation["tags"]
    )


def _operation(operation: Json, schemas: Json) -> str:
    parameters = operation.get("parameters", ())
    facts = [
        f"<code>{operation['operationId']}</code>",
        "needs no token" if "security" in operation else "needs a token",
        *("takes an Idempotency-Key" for parameter in parameters if "$ref" in parameter),
    ]
    html = f'<p class="quiet">{" · ".join(facts)}</p>' + prose(operation.get("description", ""))
    html += parts.fields(
        parts.field(p["name"], f"in the {p['in']}", p["description"], required=p["required"])
        for p in parameters
        if "$ref" not in p
    )
    for kind, content in operation.get("requestBody", {}).get("content", {}).items():
        named = schemas[name_of(content["schema"])] if "$ref" in content["schema"] else {}
        html += f'<h3>Body <span class="quiet">{kind}</span></h3>'
        html += prose(named.get("description", "")) + parts.fields_of(named) + _example(content)
    refusals = []
    for status, answer in operation["responses"].items():
        if "x-codes" in answer:
            codes = (f'<a href="#error-{c}"><code>{c}</code></a>' for c in answer["x-codes"])
            refusals.append(f"<dt>{status}</dt><dd>{' '.join(codes)}</dd>")
            continue
        contents = answer.get("content", {}).values()
        kinds = "".join(parts.type_of(content["schema"]) for content in contents)
        html += f'<h3>{status} <span class="quiet">{inline(answer["description"])}</span> {kinds}'
        html += "</h3>" + "".join(map(_example, contents))
    return f'{html}<h3>Errors</h3><dl class="statuses">{"".join(refusals)}</dl>'


def _example(content: Json) -> str:
    return parts.example(content["example"]) if "example" in content else ""


def _frames(socket: Json) -> str:
    components, html = socket["components"], prose(socket["info"]["description"])
    for operation in socket["operations"].values():
        # AsyncAPI speaks for the server, and this page to the client.
        badge = "Send" if operation["action"] == "receive" else "Hear"
        for name in map(name_of, operation["messages"]):
            message = components["messages"][name]
            body = prose(message.get("description", ""))
            body += parts.fields_of(components["schemas"][name_of(message["payload"])])
            body += "".join(parts.example(seen["payload"]) for seen in message["examples"])
            html += parts.entry(
                f"frame-{name}", badge=badge, title=name, summary=message["summary"], body=body
            )
    return html


def _errors(http: Json, socket: Json) -> str:
    known = {c: found["value"] for c, found in http["components"]["examples"].items()}
    told = {c: (str(problem["status"]), problem["detail"]) for c, problem in known.items()}
    for code, detail in socket["components"]["messages"]["error"]["x-codes"].items():
        told.setdefault(code, ("socket", detail))
    rows = (
        f'<dt id="error-{code}"><code>{code}</code></dt>'
        f'<dd><span class="type">{status}</span> {escape(detail)}</dd>'
        for code, (status, detail) in sorted(told.items(), key=lambda pair: (pair[1][0], pair[0]))
    )
    lead = '<p>Each code, with its status and a sample <a href="#Problem">detail</a>.</p>'
    return lead + parts.fields(rows)


def _type(name: str, schema: Json) -> str:
    values = " ".join(f"<code>{escape(str(value))}</code>" for value in schema.get("enum", ()))
    return (
        f'<article id="{name}"><h3>{name}</h3>{prose(schema.get("description", ""))}'
        f"{f'<p>{values}</p>' if values else parts.fields_of(schema)}</article>"
    )
