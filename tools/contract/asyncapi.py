"""The AsyncAPI document, from the types that the socket's function reads and sends."""

from importlib.metadata import version

from dealt_core.notifications.inbox import AccountNotice, MatchNotice, Notice
from dealt_crapette.frames import LAST_ROUND, LONGEST_WAIT, MOST_MOVES, Action
from dealt_rules.crapette.cards import DECK, Move
from dealt_rules.crapette.state import QUICKEST_PACE, USUAL_PACE
from dealt_rules.crapette.view import MatchView
from tools.contract import enums, errors
from tools.contract.schemas import Catalogue
from tools.contract.subject import Json, ref
from tools.contract.subjects.matches import FRAMES, SOCKET_API

ERROR_CODES = (
    *("too_late", "not_playing", "not_your_card", "not_adjacent", "cannot_claim", "cannot_take"),
    *("already_started", "only_watching", "sent_away"),
    *("replaced", "not_found", "invalid", "unauthorized", "busy", "newer_format", "internal"),
)

_CHANNEL = {"$ref": "#/channels/socket"}
_MATCH = {"type": "string", "description": "The match's id."}
_PLAY: Json = {
    "round": {"type": "integer", "minimum": 0, "maximum": LAST_ROUND},
    "moves": {"type": "array", "items": ref("Move"), "minItems": 1, "maxItems": MOST_MOVES},
}
_PROBE: Json = {"probe": {"type": "string", "description": "Opaque: send it back as it came."}}
_TIMING: Json = {
    "probe": {"type": "string", "description": "The latest that came, if it has not gone back."},
    "waited_ms": {
        "type": "integer",
        "minimum": 0,
        "maximum": LONGEST_WAIT,
        "description": "How long ago that probe came.",
    },
}
_MAY_CARRY: dict[Action, Json] = dict.fromkeys(Action, _TIMING) | {
    Action.PING: {},
    Action.ECHO: {},
    Action.SYNC: {
        "pace_ms": {
            "type": "integer",
            "minimum": QUICKEST_PACE,
            "maximum": USUAL_PACE,
            "description": "The longest that this connection will go between frames once you are"
            " ready. With a shorter pace, a lost connection is noticed sooner.",
        },
        "beat": {"type": "boolean", "description": "Ignored: every seat beats."},
        "retake": {"type": "boolean", "description": "Take the seat from a newer connection."},
        **_TIMING,
    },
}
_TIME = {"type": "string", "format": "date-time"}
_HEARD: Json = {
    "match": _MATCH,
    "version": {"type": "integer"},
    "now": _TIME,
    "wake_at": {"anyOf": [_TIME, {"type": "null"}], "description": "It replaces your view's."},
    "round_trips_ms": {
        "type": "array",
        "items": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        "description": "Each player's `round_trip_ms`, as it stands now.",
    },
    **_PROBE,
}
_ERROR = {
    "code": {"type": "string", "enum": list(ERROR_CODES)},
    "detail": {"type": "string", "description": "In the player's language."},
}
_ERROR_MAY_HAVE = {
    "match": _MATCH,
    "move": ref("Move"),
    "field": {"type": "string", "description": "With `invalid`: `moves.0.card`."},
}


def asyncapi(examples: Json) -> Json:
    """`examples` has a frame of each kind, as `tour` records it."""
    catalogue = Catalogue()
    catalogue.add_type(Move)
    received = {
        action.value: _frame("action", action, _carried_by(action), _MAY_CARRY.get(action))
        for action in Action
    }
    sent = {
        "match": _frame("type", "match", {"match": catalogue.add_type(MatchView)}, _PROBE),
        "error": _frame("type", "error", _ERROR, _ERROR_MAY_HAVE),
        "notice": _frame("type", "notice", {"notice": catalogue.add_type(Notice)}),
        "account_notice": _frame(
            "type", "account_notice", {"notice": catalogue.add_type(AccountNotice)}
        ),
        "match_notice": _frame("type", "match_notice", {"notice": catalogue.add_type(MatchNotice)}),
        "table": _frame(
            "type", "table", {"id": {"type": "string"}, "version": {"type": "integer"}}
        ),
        "heard": _frame("type", "heard", _HEARD),
        "probe": _frame("type", "probe", {"match": _MATCH, **_PROBE}),
        "pong": _frame("type", "pong", {}),
    }
    catalogue.add({_schema_name(name): frame for name, frame in (received | sent).items()})
    schemas = enums.opened(catalogue.described(), [_PLAY])
    for card in schemas["Move"]["properties"].values():
        card["enum"] = list(DECK)
    messages = {name: _message(name, examples.get(name)) for name in received | sent}
    messages["error"]["x-codes"] = {code: errors.sample(code)["detail"] for code in ERROR_CODES}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Dealt's socket",
            "version": version("dealt"),
            "description": SOCKET_API,
        },
        "defaultContentType": "application/json",
        "servers": {"gateway": _SERVER},
        "channels": {
            "socket": {
                "address": None,
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
                "bindings": {"ws": {"method": "GET", "query": _QUERY}},
            }
        },
        "operations": {
            "fromClient": _operation("receive", "What a client sends.", list(received)),
            "toClient": _operation("send", "What the server sends.", list(sent)),
        },
        "components": {"messages": messages, "schemas": schemas},
    }


_SERVER = {
    "description": "Never build this address: use the `url` of a ticket as it is.",
    "protocol": "wss",
    "host": "{host}",
    "pathname": "/live",
    "variables": {"host": {"description": "The WebSocket API's host."}},
}
_QUERY = {"type": "object", "properties": {"ticket": {"type": "string"}}, "required": ["ticket"]}


def _carried_by(action: Action) -> Json:
    if action is Action.PING:
        return {}
    return {"match": _MATCH, **{Action.PLAY: _PLAY, Action.ECHO: _PROBE}.get(action, {})}


def _frame(routed_on: str, name: str, fields: Json, optional: Json | None = None) -> Json:
    required = {routed_on: {"type": "string", "const": str(name)}, **fields}
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def _schema_name(message: str) -> str:
    return f"{message.title().replace('_', '')}Frame"


def _message(name: str, example: Json | None) -> Json:
    summary, *description = FRAMES[name]
    return {
        "name": name,
        "summary": summary,
        **({"description": description[0]} if description else {}),
        "payload": ref(_schema_name(name)),
        "examples": [{"payload": example}] if example else [],
    }


def _operation(action: str, summary: str, messages: list[str]) -> Json:
    return {
        "action": action,
        "summary": summary,
        "channel": _CHANNEL,
        "messages": [{"$ref": f"{_CHANNEL['$ref']}/messages/{name}"} for name in messages],
    }
