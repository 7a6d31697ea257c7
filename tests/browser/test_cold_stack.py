"""A returning player on a stack that has gone cold."""

from tools.bench import waits


def test_a_new_card_waits_for_one_cold_start_and_nothing_else_waits(browser, shared_server):
    met = waits.cold_starts_in_a_row(browser, shared_server.url)

    assert met == waits.ColdStartsInARow(to_last_known_table=0, to_new_card=1, to_accept=0)
