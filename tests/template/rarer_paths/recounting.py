"""A move at a table whose notes must be counted again."""

from dealt_core.games.tables import operating
from tests.support.tables import Table, sign_up


def walk(stack):
    ana, bea = sign_up(stack, 2)
    table = Table(ana, bea)
    card = table.serve(ana, bea)
    note = ana.ok("POST", f"{card}/notes", {"text": "Ha"})["id"]
    with stack.acting_as():
        operating.remove_note(table.id, note)
    assert bea.ok("POST", f"{card}/accept")["cards"][0]["notes"] == 0
