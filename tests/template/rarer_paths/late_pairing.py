"""Two strangers who are paired by a frame, since they could not be when they began to search."""

from tests.support.crapette import Phone
from tests.support.tables import sign_up


def walk(stack):
    stack.advance(600)  # so that nobody else is searching
    ana, bea = sign_up(stack, 2)
    ana.ok("PUT", f"/v1/me/blocks/{bea.id}")
    searches = [player.ok("POST", "/v1/matches", {"opponent": "anyone"}) for player in (ana, bea)]
    ana.ok("DELETE", f"/v1/me/blocks/{bea.id}")
    assert len(Phone(bea, searches[1]["id"]).view["players"]) == 2
