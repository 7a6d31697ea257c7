import html
import re
from urllib.parse import urlsplit

import pytest

from tests.support.faults import failing
from tests.support.player import Player

GENERAL = "Dealt · Crapette"


def invite(host, game="tables"):
    body = {"deck": "piso", "term": "night"} if game == "tables" else {"opponent": "friend"}
    return urlsplit(host.ok("POST", f"/v1/{game}", body)["invite"]["link"]).path


def title(stack, path):
    page = stack.request("GET", path)
    assert page.status == 200
    return html.unescape(re.search(r'"og:title" content="([^"<>]*)"', page.text)[1])


@pytest.mark.parametrize(
    ("game", "locale", "wanted"),
    [
        ("tables", "es", "Ana te invita a jugar a Dealt"),
        ("matches", "en", "Ana challenges you to Quick Crapette"),
    ],
)
def test_a_chat_is_shown_the_host_and_the_game_in_the_hosts_language(stack, game, locale, wanted):
    path = invite(Player(stack, "Ana", locale=locale), game)
    assert title(stack, path) == title(stack, f"{path}/") == wanted
    assert title(stack, path[:-1] + ("1" if path.endswith("0") else "0")) == GENERAL
    picture = re.search(r'"og:image" content="([^"]+)"', stack.request("GET", path).text)[1]
    assert stack.request("GET", urlsplit(picture).path).headers["Content-Type"] == "image/png"


def test_the_page_of_a_running_table_holds_no_dare(stack):
    ana = Player(stack, "Ana")
    path = invite(ana)
    before = stack.request("GET", path).text
    table = Player(stack, "Bea").ok("POST", "/v1/tables/join", {"link": path})
    assert ana.ok("POST", f"/v1/tables/{table['id']}/start")["hand"]
    assert stack.request("GET", path).text == before


def test_a_name_stays_text_and_loses_its_links(stack):
    marked, linked = (Player(stack, name, locale="en") for name in ('"><b>{host}', "Go evil.com"))
    assert title(stack, invite(marked)) == '"><b>{host} invites you to play Dealt'
    assert re.fullmatch(r"Go \W+ invites you to play Dealt", title(stack, invite(linked)))


def test_one_who_has_deleted_their_account_is_not_named(stack):
    ana = Player(stack, "Ana")
    paths = invite(ana), invite(ana, "matches")
    ana.ok("DELETE", "/v1/me")
    assert [title(stack, path) for path in paths] == [GENERAL] * 2


def test_an_invite_opens_when_the_store_does_not_answer(stack):
    path = invite(Player(stack, "Ana"))
    with failing(stack, "BatchGetItem", "ThrottlingException", times=99):
        assert title(stack, path) == GENERAL
    assert path[3:] not in str(stack.logs)
