"""What would break a client that was written against a released OpenAPI or AsyncAPI document.

A client ignores fields and values that it does not know, so an answer may gain either, and a
union may gain a kind of object. It may lose none, and gain no null.
"""

from tools.contract.openapi import routes

_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def http_breaks(old, new):
    schemas, present = _Schemas(old, new), dict(routes(new))
    yield from schemas.names_lost()
    for route, was in routes(old):
        if route not in present:
            yield f"{route} is gone"
        else:
            yield from (f"{route}: {one}" for one in _operation(was, present[route], schemas))


def socket_breaks(old, new):
    schemas = _Schemas(old, new)
    yield from schemas.names_lost()
    for name, operation in old["operations"].items():
        for reference in operation["messages"]:
            frame = reference["$ref"].rpartition("/")[2]
            if reference not in new["operations"][name]["messages"]:
                yield f"the frame {frame} is gone"
                continue
            was, now = (document["components"]["messages"][frame] for document in (old, new))
            sent = operation["action"] == "receive"
            yield from schemas.breaks(was["payload"], now["payload"], frame, sent=sent)
            yield from _codes_lost(was, now, frame)


def _operation(was, now, schemas):
    if was["operationId"] != now["operationId"]:
        yield "its operationId changed"
    if was.get("security") == [] and now.get("security") != []:
        yield "it needs a token"
    before, after = schemas.parameters(was, now)
    yield from (f"the parameter {name} is gone" for name in before.keys() - after.keys())
    for name, parameter in after.items():
        if parameter.get("required") and not before.get(name, {}).get("required"):
            yield f"the parameter {name} is required"
        if name in before:
            yield from schemas.breaks(before[name]["schema"], parameter["schema"], name, sent=True)
    body = now.get("requestBody", {})
    if body.get("required") and not was.get("requestBody", {}).get("required"):
        yield "it needs a body"
    yield from _content(was.get("requestBody", {}), body, "body", schemas, sent=True)
    for status, answer in was["responses"].items():
        if status not in now["responses"]:
            yield f"the answer {status} is gone"
            continue
        yield from _codes_lost(answer, now["responses"][status], status)
        yield from _content(answer, now["responses"][status], status, schemas, sent=False)


def _content(was, now, where, schemas, *, sent):
    for kind, content in was.get("content", {}).items():
        if kind not in now.get("content", {}):
            yield f"{where} is no longer {kind}"
        else:
            schema = now["content"][kind]["schema"]
            yield from schemas.breaks(content["schema"], schema, where, sent=sent)


def _codes_lost(was, now, where):
    lost = (code for code in was.get("x-codes", ()) if code not in now.get("x-codes", ()))
    return [f"{where} no longer has the code {code}" for code in lost]


class _Schemas:
    def __init__(self, old, new):
        self._old, self._new = old, new

    def names_lost(self):
        """A generated client names its types after them."""
        before, after = (document["components"]["schemas"] for document in (self._old, self._new))
        return [f"the type {name} is gone" for name in before if name not in after]

    def parameters(self, was, now):
        for operation, document in ((was, self._old), (now, self._new)):
            found = (_followed(one, document) for one in operation.get("parameters", ()))
            yield {one["name"]: one for one in found}

    def breaks(self, old, new, where, *, sent):
        """`sent` is for what the client sends, which must still be accepted."""
        olds, news = _choices(old, self._old), _choices(new, self._new)
        if not sent and "any" not in map(_type, olds):
            for kind in sorted(set(map(_type, news)) - set(map(_type, olds))):
                yield f"{where} may now be {kind}"
        for was in olds:
            wider = {_type(was), "any"} | ({"number"} if _type(was) == "integer" else set())
            tries = [list(self._one(was, n, where, sent)) for n in news if _type(n) in wider]
            if tries:
                yield from min(tries, key=len)
            elif sent:
                yield f"{where} may no longer be {_type(was)}"

    def _one(self, was, now, where, sent):
        before, after = _values(was), _values(now)
        if after is not None and (before is not None or sent):
            lost = [v for v in before if v not in after] if before else ["any value"]
            yield from (f"{where} may no longer be {value}" for value in lost)
        if sent:
            yield from (f"{where} has a tighter {bound}" for bound in _tighter(was, now))
        elif was.get("format") not in (None, now.get("format")):
            yield f"{where} is no longer a {was['format']}"
        if "items" in was:
            yield from self.breaks(was["items"], now.get("items", {}), f"{where}[]", sent=sent)
        required, still = set(was.get("required", ())), set(now.get("required", ()))
        for name in sorted(still - required if sent else required - still):
            yield f"{where}.{name} {'is required' if sent else 'may be missing'}"
        for name, part in was.get("properties", {}).items():
            if name not in now.get("properties", {}):
                yield f"{where}.{name} is gone"
            else:
                yield from self.breaks(part, now["properties"][name], f"{where}.{name}", sent=sent)


def _tighter(was, now):
    for bounds, sign in ((_LOWER, 1), (_UPPER, -1)):
        for bound in bounds:
            if bound in now and (bound not in was or sign * now[bound] > sign * was[bound]):
                yield bound
    yield from (
        rule for rule in ("pattern", "format") if now.get(rule) not in (None, was.get(rule))
    )


def _followed(part, document):
    if "$ref" not in part:
        return part
    _, _, group, name = part["$ref"].split("/")
    return document["components"][group][name]


def _choices(schema, document):
    schema = _followed(schema, document)
    parts = schema.get("anyOf") or schema.get("oneOf")
    return [one for part in parts for one in _choices(part, document)] if parts else [schema]


def _type(schema):
    return schema.get("type", "any")


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")
