"""A rematch that is dealt while a change to a profile is on its way to the old table."""

from tests.support.faults import intercepting
from tests.support.tables import DAY, Table, sign_up


def test_a_rematch_takes_names_and_ages_from_the_profiles(stack):
    ana, bea = sign_up(stack, 2, adult=True, limit="infernal")
    table = Table(ana, bea, term="night")
    stack.advance(DAY)
    stack.deliver, rematches = False, []

    def rematch_once_her_tables_are_listed(call, make):
        listed = make()
        rematches.append(ana.ok("POST", f"{table.path}/rematch")["id"])
        return listed

    with intercepting(stack, "Query", rematch_once_her_tables_are_listed):
        bea.ok("PATCH", "/v1/me", {"name": "Beatriz", "adult": False})

    view = bea.ok("GET", f"/v1/tables/{rematches[0]}")
    assert (view["players"][1]["name"], view["players"][1]["limit"]) == ("Beatriz", "suave")
    assert {card["intensity"] for card in view["hand"]} == {"suave"}
