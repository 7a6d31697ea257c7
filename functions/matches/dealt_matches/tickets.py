"""Tickets for the socket."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.auth import authenticate
from dealt_core.platform.settings import env
from dealt_core.players import connections
from dealt_matches.common import about

router = APIGatewayHttpRouter()


@dataclass(frozen=True)
class SocketTicket:
    url: str


@router.post(
    "/v1/tickets",
    status_code=201,
    **about("create_ticket", "Get a URL for one connection within 60 seconds"),
)
def create() -> SocketTicket:
    caller = authenticate()  # no command: a ticket is spent once, so a repeat gets a new one
    ticket = connections.issue_ticket(caller.id, caller.token)
    return SocketTicket(f"{env.socket_url}?ticket={ticket}")
