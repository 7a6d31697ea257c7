"""Tickets for the socket."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictBool

from dealt_core.delivery import connections
from dealt_core.http.auth import authenticate
from dealt_core.http.fields import Body
from dealt_core.platform.settings import env
from dealt_matches.common import about

router = APIGatewayHttpRouter()


class TicketRequest(Body):
    matches: StrictBool = Field(False, description="Send this socket `match_notice` frames too.")


@dataclass(frozen=True)
class SocketTicket:
    url: str


@router.post(
    "/v1/tickets",
    status_code=201,
    **about("create_ticket", "Get a URL for one connection within 60 seconds"),
)
def create(body: TicketRequest) -> SocketTicket:
    caller = authenticate()  # no command: a ticket is spent once, so a repeat gets a new one
    ticket = connections.issue_ticket(caller.id, caller.token, matches=body.matches)
    return SocketTicket(f"{env.socket_url}?ticket={ticket}")
