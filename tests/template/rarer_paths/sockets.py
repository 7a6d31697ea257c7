"""One socket too many, and two strangers who are paired by a frame."""

from tests.support.crapette import Phone
from tests.support.faults import EVERY_TIME, failing
from tests.support.player import Player


def walk(stack):
    ana, bea = Player(stack), Player(stack)
    for _ in range(21):
        ana.connect()

    with failing(stack, "Query", "ThrottlingException", times=EVERY_TIME):
        searches = [each.ok("POST", "/v1/matches", {"opponent": "anyone"}) for each in (ana, bea)]
    Phone(bea, searches[1]["id"])
