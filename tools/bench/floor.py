"""The floor: a handler that makes a play's one write and two posts, and does nothing else.

It is one more route of the runner that is being measured, and makes its calls the same way.
"""

import json
from pathlib import Path
from typing import Any

from dealt_core import clock
from dealt_core.games.matches import quick_play
from dealt_core.platform import aws
from dealt_core.platform.settings import env
from dealt_rules.crapette.cards import Move

# As long as a view in the middle of a round.
FRAME = json.dumps({"type": "match", "match": {"id": "floor", "filling": "x" * 1250}}).encode()


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, int]:
    frame, mine = json.loads(event["body"]), event["requestContext"]["connectionId"]
    moves, now = [Move(**move) for move in frame["moves"]], clock.millis()
    item = quick_play.write(
        frame["match"], quick_play.Heard(mine, now), moves, round=frame["round"]
    )
    gateway = aws.client(aws.GATEWAY, env.socket_endpoint)
    for connection in (*(item["hands"]["M"].keys() - {mine}), mine):
        gateway.post_to_connection(ConnectionId=connection, Data=FRAME)
    return {"statusCode": 200}


def template_in(folder: Path) -> Path:
    """The product's template, with the floor on the route `floor`."""
    from samtranslator.yaml_helper import yaml_parse

    from dealt_infra.runner.template import source

    template = yaml_parse(source.find().read_text(encoding="utf-8"))
    resources = template["Resources"]
    for original in ("CrapetteFunction", "SocketIntegration", "SocketPlayRoute"):
        text = json.dumps(resources[original])
        for name in ("CrapetteFunction", "SocketIntegration"):
            text = text.replace(name, f"Floor{name}")
        resources[f"Floor{original}"] = json.loads(text)
    resources["FloorCrapetteFunction"]["Properties"]["Handler"] = f"{__name__}.lambda_handler"
    resources["FloorSocketPlayRoute"]["Properties"]["RouteKey"] = "floor"
    path = folder / "template.yaml"
    path.write_text(json.dumps(template), encoding="utf-8")
    return path
