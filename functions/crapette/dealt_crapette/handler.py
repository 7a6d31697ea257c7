"""Every route of the socket. Players wait for its cold start, so it imports little."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any

from dealt_core import clock
from dealt_core.games.matches.broadcast import drop
from dealt_core.platform import logs, sockets
from dealt_core.platform.problems import Problem, as_problem
from dealt_core.platform.retries import RetryableError
from dealt_core.players import connections
from dealt_core.workflows.sockets import make_room
from dealt_crapette import actions, echoes, floods, frames
from dealt_crapette.sender import Sender


def lambda_handler(event: dict[str, Any], context: object) -> dict[str, int]:
    request = event["requestContext"]
    logs.correlate(request["requestId"])
    connection, status = request["connectionId"], int(HTTPStatus.OK)
    try:
        if request["eventType"] == "MESSAGE":
            _take(event.get("body") or "", Sender(connection), _arrival(request))
        elif request["eventType"] == "DISCONNECT":
            drop(connection, as_of=_arrival(request))
        else:
            floods.forgive(connection)
            ticket = (event.get("queryStringParameters") or {}).get("ticket", "")
            if not (player := connections.redeem(ticket, connection)):
                raise Problem("unauthorized")
            with suppress(RetryableError):  # the ticket is spent, and their next socket tries again
                if not make_room(player, connection):
                    raise Problem("rate_limited")
    except Exception as error:
        status = _refusal(error).status
    return {"statusCode": status}


def _arrival(request: dict[str, Any]) -> int:
    """When the event reached the gateway, which is before any cold start or outage."""
    return min(int(request["requestTimeEpoch"]), clock.millis())


def _take(text: str, sender: Sender, arrived: int) -> None:
    if floods.is_flooding(sender.connection, arrived):
        logs.logger.info("flood cut")
        sockets.close(sender.connection)
        return
    match = ""
    try:
        frame = frames.read(text, arrived)
        match = frame.match
        if frame.action is frames.Action.PING:
            sockets.post(sender.connection, {"type": "pong"})
        elif frame.action is frames.Action.ECHO:
            echoes.take_echo(frame, sender.connection, match)
        else:
            actions.carry_out(frame, sender)
            if frame.action is frames.Action.PLAY and not sender.refused:
                floods.forgive(sender.connection)
    except Exception as error:
        sender.refuse(_refusal(error), match=match)


def _refusal(error: Exception) -> Problem:
    problem = as_problem(error)
    logs.logger.info("refused", code=problem.code)
    return problem
