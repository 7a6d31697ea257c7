"""Wrong codes, lost phones, bounces and throttles."""

from tests.support.crapette import Phone, playing
from tests.support.faults import failing, lose_endpoint
from tests.support.player import Player
from tests.support.tables import DAY, Table, sign_up


def walk(stack):
    ana, bea = sign_up(stack, 2)

    for _ in range(2):  # a second wrong code adds to a tally
        ana.post("/v1/tables/join", {"code": "DLT·0000"})
        ana.post("/v1/matches/join", {"code": "0000"})

    # Strangers, who look for each other again at each sync.
    search = Phone(ana, ana.ok("POST", "/v1/matches", {"opponent": "anyone"})["id"])
    search.wake()
    bea.ok("POST", "/v1/matches", {"opponent": "anyone"})

    # A summary that SES refuses at first, and then bounces; a phone that is gone.
    ana.confirm_email("bounce@simulator.amazonses.com")
    bea.confirm_email("bea@example.com")
    bea.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "gone"})
    stack.sns.disable("gone")
    ana.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "lost"})
    lose_endpoint(stack, ana)
    Table(ana, bea)
    with failing(stack, "SendEmail", "TooManyRequestsException"):
        stack.advance(3 * DAY)

    # Leaving in mid-match, with the function doing the outbox jobs, and then with the outbox.
    leaver, _ = playing(stack)
    leaver.player.ok("POST", "/v1/me/devices", {"platform": "fcm", "token": "phone"})
    leaver.player.ok("POST", "/v1/sign-out")
    other = Player(stack)
    other.connect()
    with failing(stack, "Query", "ThrottlingException", times=99, function="PlayersFunction"):
        other.ok("POST", "/v1/sign-out")
