import pytest

from dealt_core.players import budgets, rate_limits
from dealt_core.players.emails import owner_of
from dealt_core.players.mail_codes import TRIES
from tests.functions.players.scenes import (
    HOUR,
    MINUTE,
    items_with,
    look,
    of_kind,
    other_than,
    refusal,
    running,
)
from tests.support.crowd import at_once
from tests.support.faults import failing, just_before
from tests.support.player import Player, mailed_code

EMAIL, ANA = "/v1/me/email", "ana@example.com"
WRONG = (422, "invalid", "code")


def asked(player, address=ANA):
    assert player.post(EMAIL, {"email": address}).status == 202
    return mailed_code(player.stack, address)


def confirm(player, code, **options):
    return player.post(f"{EMAIL}/confirm", {"code": code}, **options)


def email_of(player):
    return player.ok("GET", "/v1/me")["email"]


def test_a_guest_who_confirms_an_address_in_mid_game_keeps_their_hand(stack):
    ana = Player(stack)
    table = running(ana, Player(stack, "Bea"))
    code = asked(ana)
    assert email_of(ana) is None

    assert confirm(ana, code).json == ana.profile | {"email": ANA}
    assert look(ana, table)["hand"] == table["hand"]


def test_an_address_is_kept_in_one_spelling(stack):
    ana = Player(stack)
    ana.ok("POST", EMAIL, {"email": " Ana@Ñandú.ES "})
    code = mailed_code(stack, "ana@xn--and-6ma2c.es")

    assert confirm(ana, f" {code[:3]} {code[3:]}\n").json["email"] == "ana@xn--and-6ma2c.es"
    with stack.acting_as():
        assert (owner_of("ANA@ñandú.es"), owner_of(ANA), owner_of("?")) == (ana.id, None, None)


def test_what_is_no_address_is_refused_and_mails_nothing(stack):
    ana = Player(stack)
    bad = ["", "ana", "ana@", "a@b.es, c@d.es", "a@b.es\r\nBcc: c@d.es", "ñ@b.es", "\ud800@b.es", 7]

    for address in (*bad, "a" * 5000 + "@b.es"):
        assert refusal(ana.post(EMAIL, {"email": address})) == (422, "invalid", "email")
    assert stack.mail == []


def test_a_code_is_neither_stored_nor_logged(stack):
    code = asked(Player(stack))

    assert items_with(stack, f'"{code}"') == []
    assert ANA not in str(stack.logs)
    assert f'"{code}"' not in str(stack.logs).replace("'", '"')


def test_a_code_works_once_and_only_for_the_player_who_asked(stack):
    ana = Player(stack)
    code = asked(ana)

    assert refusal(confirm(Player(stack, "Eva"), code)) == WRONG
    assert confirm(ana, code).status == 200
    assert refusal(confirm(ana, code)) == WRONG


@pytest.mark.parametrize(("seconds", "status"), [(15 * MINUTE - 1, 200), (15 * MINUTE, 422)])
def test_a_code_lasts_fifteen_minutes_even_if_it_is_still_stored(stack, seconds, status):
    ana = Player(stack)
    code = asked(ana)
    stack.removes_expired = False

    stack.advance(seconds)

    assert of_kind(stack, "mail_code")
    assert confirm(ana, code).status == status


@pytest.mark.parametrize(("wrong", "status"), [(4, 200), (5, 422)])
def test_a_code_has_five_tries(stack, wrong, status):
    ana = Player(stack)
    code = asked(ana)

    for number in range(1, wrong + 1):
        assert refusal(confirm(ana, other_than(code, number))) == WRONG

    assert confirm(ana, code).status == status


def test_a_burst_of_guesses_gets_five_tries_too(stack):
    ana = Player(stack)
    code = asked(ana)

    def burst():
        at_once(lambda n=n: confirm(ana, other_than(code, n)) for n in range(1, 13))

    # The right guess has read the code, with all its tries left, before the others arrive.
    with just_before(stack, "UpdateItem", burst):
        assert refusal(confirm(ana, code)) == WRONG
    assert len(of_kind(stack, "mail_code")[0]["tried"]["SS"]) == TRIES


def test_a_try_that_lands_and_times_out_counts_once(stack):
    ana = Player(stack)
    code = asked(ana)
    for number in range(1, TRIES):
        confirm(ana, other_than(code, number))

    with failing(stack, "UpdateItem", landed=True):
        assert confirm(ana, code).status == 200


def test_one_idempotency_key_makes_one_try_of_one_guess_but_not_of_several(stack):
    ana = Player(stack)
    code = asked(ana)

    for number in (1, 1, 1, 2, 3, 4):
        confirm(ana, other_than(code, number), key="k")
    assert len(of_kind(stack, "mail_code")[0]["tried"]["SS"]) == 4
    confirm(ana, other_than(code, 5), key="k")

    assert refusal(confirm(ana, code, key="k")) == WRONG


def test_asking_again_replaces_the_code_and_its_address(stack):
    ana = Player(stack)
    first, second = asked(ana, "typo@example.com"), asked(ana)

    assert refusal(confirm(ana, first)) == WRONG
    assert confirm(ana, second).json["email"] == ANA


def test_tags_on_an_address_do_not_make_endless_inboxes(stack):
    most = rate_limits.MAILS_TO_MAILBOX_DAILY.most
    asks = [Player(stack).post(EMAIL, {"email": f"ana+{n}@example.com"}) for n in range(most + 1)]
    assert [reply.status for reply in asks] == [202] * most + [429]


def test_one_network_cannot_flood_an_inbox_or_use_up_its_codes(stack):
    def ask():
        return Player(stack).post(EMAIL, {"email": ANA}, ip="198.51.100.7")

    hourly, daily = rate_limits.MAILS_TO_INBOX.most, rate_limits.MAILS_TO_INBOX_DAILY.most
    replies = at_once([ask] * (hourly + 3))
    assert sorted(reply.status for reply in replies) == [202] * hourly + [429] * 3

    for _ in range(3):
        stack.advance(HOUR)
        replies = [ask() for _ in range(hourly)]
    assert len(stack.mail) == daily
    assert replies[0].headers["Retry-After"] == str(21 * HOUR)
    Player(stack).confirm_email(ANA)


def test_one_player_cannot_mail_many_inboxes(stack):
    ana, most = Player(stack), rate_limits.MAILS.most

    replies = [ana.post(EMAIL, {"email": f"n{n}@example.com"}) for n in range(most + 1)]

    assert [reply.status for reply in replies] == [202] * most + [429]


def test_a_retry_neither_mails_nor_spends_twice(stack):
    ana = Player(stack)

    with failing(stack, "TransactWriteItems", landed=True):
        assert ana.post(EMAIL, {"email": ANA}, key="k").status == 202
    assert ana.post(EMAIL, {"email": ANA}, key="k").status == 202

    assert len(stack.mail) == 1
    used = {(tally["sk"]["S"], tally["used"]["N"]) for tally in of_kind(stack, "tally")}
    one_change = str(budgets.UNITS_FOR_FOLLOWING_UP + 2)
    assert {times for _, times in used - {("TALLY#write-units", one_change)}} == {"1"}
    with failing(stack, "TransactWriteItems", landed=True):
        assert confirm(ana, mailed_code(stack, ANA), key="c").status == 200
    assert confirm(ana, mailed_code(stack, ANA), key="c").json["email"] == ANA


def test_while_ses_is_busy_so_are_we_and_the_same_key_then_mails_a_code(stack):
    ana = Player(stack)

    with failing(stack, "SendEmail", "TooManyRequestsException"):
        reply = ana.post(EMAIL, {"email": ANA}, key="k")
    assert (refusal(reply), reply.headers["Retry-After"]) == ((503, "busy"), "30")
    stack.troubles.clear()

    assert ana.post(EMAIL, {"email": ANA}, key="k").status == 202
    assert confirm(ana, mailed_code(stack, ANA)).status == 200


def test_an_address_that_ses_will_never_take_is_refused(stack):
    ana = Player(stack)

    with failing(stack, "SendEmail", "MessageRejected"):
        assert refusal(ana.post(EMAIL, {"email": ANA})) == (422, "invalid", "email")


def test_a_taken_address_is_told_only_after_its_code_and_loses_nothing(stack):
    ana, eva = Player(stack), Player(stack, "Eva")
    ana.confirm_email(ANA)
    eva.confirm_email("eva@example.com")
    code = asked(eva)

    assert refusal(confirm(eva, other_than(code))) == WRONG
    assert refusal(confirm(eva, code)) == (409, "email_in_use")
    assert (email_of(ana), email_of(eva)) == (ANA, "eva@example.com")


def test_of_two_who_confirm_one_address_together_one_has_it(stack):
    ana, eva = Player(stack), Player(stack, "Eva")
    anas, evas = asked(ana), asked(eva)

    with just_before(stack, "TransactWriteItems", lambda: confirm(ana, anas)):
        assert refusal(confirm(eva, evas)) == (409, "email_in_use")

    assert (email_of(ana), email_of(eva)) == (ANA, None)


def test_changing_or_removing_an_address_frees_it(stack):
    ana, bea, eva = (Player(stack, name) for name in ("Ana", "Bea", "Eva"))
    ana.confirm_email(ANA)

    ana.confirm_email("new@example.com")
    bea.confirm_email(ANA)
    waiting = asked(bea, "later@example.com")
    assert bea.delete(EMAIL).status == 204
    eva.confirm_email(ANA)

    assert refusal(confirm(bea, waiting)) == WRONG
    assert [email_of(player) for player in (ana, bea, eva)] == ["new@example.com", None, ANA]
    assert len(of_kind(stack, "email_owner")) == 2


def test_each_mail_switch_moves_alone_and_confirming_an_address_moves_none(stack):
    ana = Player(stack)
    ana.confirm_email(ANA)
    ana.ok("PATCH", "/v1/me", {"summaries": False})

    ana.confirm_email("new@example.com")

    changed = {"email": "new@example.com", "summaries": False, "card_mail": True}
    assert ana.ok("GET", "/v1/me") == ana.profile | changed
