import re
from datetime import UTC, datetime
from email.header import decode_header
from html import unescape

import pytest

from tests.support.faults import EVERY_TIME, failing
from tests.support.mail import summaries
from tests.support.player import Player
from tests.support.tables import DAY, HOUR, Table, kinds

ANA, BEA = "ana@example.com", "bea@example.com"
ONE_CLICK = {
    "body": "List-Unsubscribe=One-Click",
    "headers": {"Content-Type": "application/x-www-form-urlencoded"},
}


@pytest.fixture
def ana(stack):
    player = Player(stack, "Ana", locale="es", time_zone="Europe/Madrid")
    player.confirm_email(ANA)
    return player


def play_a_night(stack, *players):
    table = Table(*players, Player(stack, "Zoe"), term="night")
    stack.advance(12 * HOUR + 60)
    return table


def stop_link(mail):
    return mail["headers"]["List-Unsubscribe"].strip("<>")


def test_a_weekend_across_madrids_clock_change_lasts_60_hours_in_each_readers_time(stack, ana):
    bea = Player(stack, "Bea", locale="en", time_zone="America/Mexico_City")
    bea.confirm_email(BEA)
    stack.advance((datetime(2027, 3, 26, 19, tzinfo=UTC) - stack.now).total_seconds())
    assert Table(ana, bea).view()["ends_at"] == "2027-03-29T07:00:00Z"
    stack.advance(3 * DAY)
    for part in ("text", "html"):
        assert "lunes 29 de marzo de 2027 a las 09:00 (Madrid)" in summaries(stack, ANA)[0][part]
        assert "Monday 29 March 2027 at 01:00 (Mexico City)" in summaries(stack, BEA)[0][part]


def test_the_summary_tells_who_served_fulfilled_and_refused(stack, ana):
    bea = Player(stack, "Bea")
    table = Table(ana, bea, term="night", name="El piso")
    card = table.serve(ana, bea)
    bea.ok("POST", f"{card}/accept")
    bea.ok("POST", f"{card}/fulfil")
    table.serve(bea, ana)
    stack.advance(DAY)
    (mail,) = summaries(stack, ANA)
    assert mail["subject"] == "El piso: el resumen de la mesa"
    for line in (
        "Quien más sirvió: Ana y Bea (1 reto)",
        "Quien más cumplió: Bea (1 reto)",
        "- Bea: servidos 1, cumplidos 1, negados 0",
        "1 reto sin respuesta",
        "el mejor momento de cada cual",
    ):
        assert line in mail["text"]
    assert "se negó" not in mail["text"]


@pytest.mark.parametrize("name", ["Íñigo", "👩‍👩‍👧‍👦", "<b>x</b>", '"&amp;" {actor} {0}'])
def test_names_stay_text_in_mail_and_pushes(stack, ana, name):
    ana.ok("POST", "/v1/me/devices", {"platform": "apns", "token": "ab" * 32})
    bea = Player(stack, name)
    Table(ana, bea, term="night", name=name).serve(bea, ana)
    assert stack.pushes[-1]["payload"]["aps"]["alert"] == {
        "title": name,
        "body": f"{name} te ha servido un reto.",
    }
    stack.advance(DAY)
    (mail,) = summaries(stack, ANA)
    assert mail["subject"].startswith(name)
    assert f"sirvió: {name} (" in mail["text"]
    assert "<b>" not in mail["html"]
    assert unescape(mail["html"]).count(name) == 4


def test_a_name_that_looks_like_an_encoded_header_stays_as_typed(stack, ana):
    Table(ana, Player(stack), term="night", name="=?utf-8?q?a=0ABcc:_b?=")
    stack.advance(DAY)
    subject = summaries(stack, ANA)[0]["subject"]
    assert decode_header(subject) == [(subject, None)]
    assert subject.replace("\u2060", "").startswith("=?utf-8?q?a=0ABcc:_b?=")


def test_only_a_confirmed_address_of_a_seated_player_gets_a_summary(stack, ana):
    bea = Player(stack)
    bea.ok("POST", "/v1/me/email", {"email": BEA})
    table = Table(bea, ana)
    ana.ok("POST", f"{table.path}/leave")
    stack.advance(3 * DAY)
    assert (summaries(stack, ANA), summaries(stack, BEA), kinds(bea)[-1]) == ([], [], "ended")


def test_a_scanner_that_opens_every_link_changes_nothing(stack, ana):
    play_a_night(stack, ana)
    before = stack.items()
    links = {link for m in stack.mail for link in re.findall(r'http://[^\s"<>#]+', str(m["html"]))}
    assert stop_link(summaries(stack, ANA)[0]) in links
    assert {stack.request("GET", link).status for link in links} == {200}
    assert stack.items() == before


def test_one_click_stops_summaries_and_the_same_page_starts_them_again(stack, ana):
    play_a_night(stack, ana)
    (mail,) = summaries(stack, ANA)
    assert mail["headers"]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert "Volver a recibirlos" in stack.request("POST", stop_link(mail), **ONE_CLICK).text
    play_a_night(stack, ana)
    assert (len(summaries(stack, ANA)), ana.ok("GET", "/v1/me")["summaries"]) == (1, False)
    stack.request("POST", stop_link(mail), body="summaries=on")
    play_a_night(stack, ana)
    assert len(summaries(stack, ANA)) == 2


def test_a_made_up_link_or_one_from_an_old_address_stops_nothing(stack, ana):
    play_a_night(stack, ana)
    link = stop_link(summaries(stack, ANA)[0])
    assert stack.request("POST", link[:-32] + "0" * 32, **ONE_CLICK).status == 404
    ana.confirm_email(BEA)
    assert stack.request("POST", link, **ONE_CLICK).status == 404
    assert ana.ok("GET", "/v1/me")["summaries"] is True


@pytest.mark.parametrize("kind", ["bounce", "complaint"])
def test_a_bounce_or_a_complaint_stops_further_mail(stack, kind):
    address, player = f"{kind}@simulator.amazonses.com", Player(stack)
    player.confirm_email(address)
    play_a_night(stack, player)
    player.ok("POST", "/v1/sign-in", {"email": address})
    assert len(stack.mail) == 1


def test_while_ses_refuses_the_table_ends_and_the_summary_follows_once(stack, ana):
    with failing(stack, "SendEmail", "TooManyRequestsException", times=EVERY_TIME):
        table = play_a_night(stack, ana)
        stack.advance(600)
        assert (table.view()["status"], kinds(ana)[-1]) == ("ended", "ended")
    assert summaries(stack, ANA) == []
    stack.advance(DAY)
    assert len(summaries(stack, ANA)) == 1


def test_a_summary_that_ses_rejects_is_not_tried_again_and_holds_up_no_other(stack, ana):
    bea = Player(stack)
    bea.confirm_email(BEA)
    bea.ok("PATCH", "/v1/me", {"card_mail": False})
    with failing(stack, "SendEmail", "MessageRejected"):
        play_a_night(stack, ana, bea)
    stack.advance(DAY)
    assert len(summaries(stack, ANA) + summaries(stack, BEA)) == 1
    assert "never take" in stack.troubles.pop()


def test_one_id_follows_a_request_through_the_logs_to_its_email(stack, ana):
    table = Table(ana, Player(stack), term="night", start=False)
    request = ana.post(f"{table.path}/start").headers["X-Request-Id"]
    stack.advance(DAY)
    traced = [
        (n["service"], n["message"]) for n in stack.logs if n.get("correlation_id") == request
    ]
    assert {("tables", "answered"), ("deadlines", "looked"), ("outbox", "mail sent")} <= set(traced)


def test_namesakes_are_told_apart_and_right_to_left_names_keep_their_order(stack, ana):
    other, noa, omar = (Player(stack, name) for name in ("ANA", "נועה", "عمر"))
    table = Table(ana, other, noa, omar, term="night")
    for sender in (other, noa, omar):
        table.serve(sender, ana)
    stack.advance(DAY)
    (mail,) = summaries(stack, ANA)
    for part in ("text", "html"):
        assert "ANA (2), \u2068נועה\u2069 y \u2068عمر\u2069" in mail[part]
