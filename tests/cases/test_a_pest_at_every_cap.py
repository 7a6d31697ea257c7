"""One player does all that the limits allow. It costs the others no call, and nothing times out."""

from collections import Counter
from unittest.mock import patch

from dealt_core.games.decks import own
from dealt_core.games.matches import open_matches
from dealt_core.games.tables import open_tables
from dealt_core.notifications.devices import MOST_DEVICES
from dealt_core.players.connections import MOST_SOCKETS
from dealt_tables import talk
from tests.support.admin import own_deck
from tests.support.player import Player
from tests.support.tables import DAY, Table, kinds, sign_up
from tools.bench.usage import wait_ms

FCM = {"FcmApplicationArn": "arn:aws:sns:us-east-1:000000000000:app/GCM/dealt"}


def until_refused(request, most):
    statuses = [request(number).status for number in range(most)]
    assert statuses[-1] in (409, 429), "nothing stopped it"
    assert statuses[0] < 300


def at_the_modelled_waits(stack):
    """A function that runs out of time is a trouble, which fails the test."""

    def wait(call, make):
        stack.clock.sleep(wait_ms(call) / 1000)
        return make()

    stack.cloud.interceptor = wait


def pester(pest, victim, card):
    report, lobby = {"reason": "No"}, {"deck": "piso", "term": "night"}
    until_refused(lambda _: pest.post(f"/v1/players/{victim.id}/report", report), 22)
    for number in range(14):  # the day's last is kept for when it is dearest
        pest.ok("PATCH", "/v1/me", {"name": f"Pest {number}"})
    with patch.object(talk, "NOTES", talk.Limit("note", 60, 3600)):  # the real one takes too long
        until_refused(lambda _: pest.post(f"{card}/notes", {"text": "Again"}), 62)
    until_refused(lambda _: pest.put(f"/v1/me/blocks/{Player(pest.stack).id}"), 62)
    until_refused(lambda _: pest.post("/v1/tables", lobby), open_tables.MOST_OPEN + 1)
    until_refused(lambda _: pest.post("/v1/matches", {}), open_matches.MOST_OPEN + 1)
    until_refused(lambda _: pest.post("/v1/decks", own_deck(*"abcde")), own.MOST_DECKS + 1)
    for _ in range(MOST_SOCKETS + 5):
        pest.connect()
    for number in range(MOST_DEVICES + 5):
        pest.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": f"phone-{number}"})
    until_refused(lambda n: pest.patch("/v1/me", {"name": f"Pest {n}"}), 2)


def calls_of_the_victim(stack, *, pestered):
    ana, bea, pest = sign_up(stack, 3)
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "anas-phone"})
    table = Table(ana, bea, pest)
    talked_of = table.serve(ana, bea)
    at_the_modelled_waits(stack)
    if pestered:
        pester(pest, ana, talked_of)
        held = Counter(i["kind"]["S"] for i in stack.items() if i["pk"]["S"].endswith(pest.id))
        assert (held["socket"], held["device"]) == (MOST_SOCKETS, MOST_DEVICES)
    counts = []

    def counted(request):
        stack.calls.clear()
        answer = request()
        counts.append(sum(call.function != "OutboxFunction" for call in stack.calls))
        return answer

    card = counted(lambda: table.serve(bea, ana))
    outbox = [call.operation for call in stack.calls if call.function == "OutboxFunction"]
    counts.append(outbox.index("Publish"))  # before Ana's push
    counted(lambda: ana.ok("POST", f"{card}/accept"))
    for path in ("/v1/tables", "/v1/me/notices", "/v1/me/export", table.path):
        counted(lambda path=path: ana.ok("GET", path))
    counted(lambda: ana.ok("PATCH", "/v1/me", {"name": "Anita"}))
    counted(lambda: ana.ok("PUT", f"/v1/me/blocks/{pest.id}"))
    assert pest.ok("GET", "/v1/me/export")["tables"]
    pest.ok("DELETE", "/v1/me")
    stack.advance(3 * DAY)
    assert [item for item in stack.items() if item["pk"]["S"].endswith(pest.id)] == []
    return counts, kinds(ana)


def test_the_others_requests_and_notices_take_no_more_calls(make_stack):
    alone = calls_of_the_victim(make_stack(parameters=FCM), pestered=False)
    assert calls_of_the_victim(make_stack(parameters=FCM), pestered=True) == alone
