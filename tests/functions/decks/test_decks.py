"""The routes under /v1/decks, and what becomes of a deck that tables were dealt from."""

import subprocess
import sys
from dataclasses import replace

import pytest

from dealt_core.games.decks import builtin, own, withdrawn
from dealt_core.platform import store
from dealt_core.players import budgets, rate_limits
from dealt_decks import quotas
from dealt_rules.dealt.timing import ENDED_KEPT
from tests.support.deck_files import xlsx
from tests.support.faults import failing, just_before
from tests.support.player import Player

DAY = 24 * 3600
FILE = "Reto;Intensidad\r\n" + "".join(f"Canción {n};Suave\r\n" for n in range(5))


def deck_of(word="Canta", size=5, intensity="suave"):
    cards = [{"text": f"{word} {n}", "intensity": intensity} for n in range(size)]
    return {"name": "Mi mazo", "cards": cards, "audience": "everyone"}


def made(player, deck=None):
    return "/v1/decks/" + player.ok("POST", "/v1/decks", deck or deck_of())["id"]


def upload(player, body, query="name=Importado", kind="application/octet-stream", **options):
    headers = {"Content-Type": kind}
    return player.post(f"/v1/decks/import?{query}", body=body, headers=headers, **options)


def dealt(deck, host, *guests, term="night"):
    lobby = host.ok("POST", "/v1/tables", {"deck": deck.rpartition("/")[2], "term": term})
    for guest in guests:
        guest.ok("POST", "/v1/tables/join", {"link": lobby["invite"]["link"]})
    host.ok("POST", f"/v1/tables/{lobby['id']}/start")
    return f"/v1/tables/{lobby['id']}"


def hand(player, table):
    own.edition.cache_clear()  # as a new instance would find it
    return [card["text"] for card in player.ok("GET", table)["hand"]]


def line_of(player, deck):
    return next((d for d in player.ok("GET", "/v1/decks")["items"] if d["id"] == deck), None)


def deck_items(stack):
    return sorted(i["kind"]["S"] for i in stack.items() if "DECK#" in i["pk"]["S"] + i["sk"]["S"])


@pytest.fixture
def ana(stack):
    return Player(stack)


@pytest.fixture
def bea(stack):
    return Player(stack, "Bea", locale="en", limit="picante", adult=True)


def test_the_list_has_the_built_in_decks_in_your_language_and_then_only_your_own(ana, bea):
    mine = made(ana).rpartition("/")[2]
    listed = ana.ok("GET", "/v1/decks")
    assert [line["id"] for line in listed["items"]] == [*builtin.CURRENT, mine]
    assert listed["items"][-1] == {
        "id": mine,
        "name": "Mi mazo",
        "size": 5,
        "about": None,
        "own": True,
        "withdrawn": False,
        "audience": "everyone",
        "overruled": False,
    }
    assert listed["cursor"] is None
    piso = line_of(bea, "piso")
    assert (piso["name"], piso["about"]) == ("Flatmates", builtin.current("piso").about["en"])
    assert piso["own"] is False


def test_a_built_in_deck_is_read_in_your_language_and_up_to_your_limit(ana, bea):
    piso = builtin.current("piso")
    for player, language, levels in ((ana, "es", {"suave"}), (bea, "en", {"suave", "picante"})):
        view = player.ok("GET", "/v1/decks/piso")
        readable = [
            piso.texts[dare.id][language] for dare in piso.dares if dare.intensity in levels
        ]
        assert [card["text"] for card in view["cards"]] == readable
        assert view["size"] == len(piso.dares)


def test_a_withdrawn_dare_is_neither_shown_nor_counted(stack, ana):
    before = ana.ok("GET", "/v1/decks/piso")
    with stack.acting_as():
        store.write(*withdrawn.changing("piso", 1, 1, withdrawn=True))
    assert ana.ok("GET", "/v1/decks/piso")["cards"] == before["cards"][1:]
    assert line_of(ana, "piso")["size"] == before["size"] - 1


def test_you_read_all_of_your_own_deck_whatever_your_limit(ana):
    deck = deck_of("<b>Ñ</b> 👩‍👩‍👧", intensity="infernal")
    assert ana.ok("GET", made(ana, deck))["cards"] == deck["cards"]


def test_a_deck_as_heavy_as_a_body_may_be_is_kept_whole(ana):
    texts = [f"{n:04}" + "👍🏽" * 190 for n in range(2000)]
    path = "/v1/decks/" + upload(ana, "\n".join(texts), "name=Pesado&intensity=suave").json["id"]
    assert [card["text"] for card in ana.ok("GET", path)["cards"]] == texts


def test_nobody_else_can_read_replace_or_delete_it(ana, bea):
    path = made(ana)
    replies = [bea.get(path), bea.put(path, deck_of("Otro")), bea.delete(path)]
    replies += [ana.put("/v1/decks/piso", deck_of()), ana.delete("/v1/decks/piso")]
    replies += [ana.get("/v1/decks/%C3%B1"), ana.get("/v1/decks/" + "x" * 2000)]
    assert {(reply.status, reply.json["code"]) for reply in replies} == {(404, "not_found")}
    assert ana.ok("GET", path)["cards"] == deck_of()["cards"]


@pytest.mark.parametrize(
    ("deck", "field"),
    [
        (deck_of(size=4), "cards"),
        (deck_of(size=2001), "cards"),
        (deck_of("x" * 279), "cards.0.text"),
        (deck_of(intensity="fuerte"), "cards.0.intensity"),
        (deck_of() | {"name": " "}, "name"),
    ],
)
def test_a_bad_deck_is_refused_by_its_field(stack, ana, deck, field):
    reply = ana.post("/v1/decks", deck)
    assert (reply.status, reply.json["field"]) == (422, field)
    assert deck_items(stack) == []


@pytest.mark.parametrize(
    ("encoding", "kind"),
    [("utf-8", "text/csv"), ("cp1252", "application/octet-stream"), ("utf-16", "application/csv")],
)
def test_an_imported_file_is_a_deck_like_any_other(ana, encoding, kind):
    reply = upload(ana, FILE.encode(encoding), "name=%20A%C3%B1o,%20nuevo%2C+ya&intensity=", kind)
    assert (reply.status, reply.json["name"], reply.json["size"]) == (201, "Año, nuevo, ya", 5)
    assert ana.ok("GET", f"/v1/decks/{reply.json['id']}")["cards"] == deck_of("Canción")["cards"]


def test_a_bad_row_is_told_in_the_players_language_and_nothing_is_stored(stack, ana, bea):
    for player, told in ((ana, "Línea 7: «fuerte»"), (bea, "Line 7: “fuerte”")):
        problem = upload(player, FILE + "Salta;fuerte").json
        assert (problem["status"], problem["line"]) == (422, 7)
        assert problem["detail"].startswith(told)
    assert deck_items(stack) == []


def test_a_file_damaged_by_being_sent_as_text_is_refused_with_the_fix(ana):
    reply = upload(ana, FILE.encode("cp1252"), kind="text/csv")
    assert reply.status == 422
    assert "application/octet-stream" in reply.json["detail"]


@pytest.mark.parametrize(
    ("query", "field"), [("", "name"), ("name=%20", "name"), ("name=A&intensity=hot", "intensity")]
)
def test_an_import_needs_a_name_and_a_real_default_intensity(ana, query, field):
    assert upload(ana, FILE, query).json["field"] == field


def test_a_preview_stores_nothing_and_its_questions_can_be_answered(stack, bea):
    rows = "".join(f"{n};Sing {n};{'Very hard' if n % 2 else 'easy'}\n" for n in range(5))
    file = f"Ours\nid;dare;difficulty\n{rows}5;{'x' * 281};easy\n"
    before = stack.items()
    seen = upload(bea, file, "preview=true")
    assert (seen.status, stack.items()) == (200, before)
    card = {"text": "Sing 1", "intensity": None, "level": "Very hard", "line": 4, "adult": False}
    assert (len(seen.json["cards"]), seen.json["cards"][1]) == (5, card)
    assert seen.json["unknown_levels"] == ["easy", "Very hard"]
    assert [(line["line"], line["reason"], line["detail"]) for line in seen.json["skipped"]] == [
        (1, "title", "A title"),
        (2, "header", "The header"),
        (2, "column", "A column that was not read"),
        (8, "fault", "Line 8: the dare has more than 280 characters."),
    ]
    assert seen.json["columns"][1] == {"number": 2, "name": "dare", "sample": "Sing 0"}
    assert seen.json["refusal"] == upload(bea, file).json["detail"]

    mended, answers = file.replace("x" * 281, "Dance"), "levels=easy:suave,very+hard:intenso"
    assert upload(bea, mended, f"preview=true&{answers}").json["refusal"] is None
    stored = upload(bea, mended, f"name=Ours&column=dare&{answers}").json
    assert stored["skipped"] == seen.json["skipped"][:3]
    assert seen.json["skipped"][3]["text"] == "x" * 281
    deck = stored["id"]
    cards = bea.ok("GET", f"/v1/decks/{deck}")["cards"]
    assert [card["intensity"] for card in cards] == ["suave", "intenso"] * 2 + ["suave"] * 2


def test_the_preview_and_the_answer_name_the_encoding_and_another_can_be_asked_for(ana):
    file = FILE.encode("mac_roman")
    seen = upload(ana, file, "preview=true").json
    assert (seen["encoding"], seen["cards"][0]["text"]) == ("macintosh", "Canción 0")
    assert upload(ana, file).json["encoding"] == "macintosh"
    assert upload(ana, file, "name=A&encoding=macintosh").status == 201
    other = upload(ana, file, "preview=true&encoding=windows-1252").json
    assert (other["encoding"], other["cards"][0]["text"]) == ("windows-1252", "Canci—n 0")
    assert upload(ana, file, "name=A&encoding=klingon").json["field"] == "encoding"


def test_only_an_import_loads_the_libraries_that_read_files():
    program = (
        "import sys, dealt_decks.handler;"
        "print({'chardet', 'markdown_it', 'python_calamine'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_workbooks_count_against_a_days_reading_even_when_refused(ana, monkeypatch):
    monkeypatch.setattr(quotas, "READ", replace(quotas.READ, most=2 * quotas.WORKBOOK))
    good = xlsx(A=[[f"Canta {n}", "suave"] for n in range(5)])
    sent = (good, "name=A"), (good[:200], "preview=true"), (good, "preview=true"), (FILE, "name=B")
    assert [upload(ana, *each).status for each in sent] == [201, 422, 429, 201]


def test_a_repeated_key_makes_one_deck(stack, ana):
    for key, send in (
        ("a", lambda key: ana.post("/v1/decks", deck_of(), key=key)),
        ("b", lambda key: upload(ana, FILE, key=key)),
    ):
        first, again = send(key), send(key)
        assert (again.status, again.json) == (201, first.json)
    assert upload(ana, FILE + "Otro;suave", key="b").json["code"] == "idempotency_key_reused"
    assert deck_items(stack).count("deck") == 2


def test_a_write_that_lands_and_times_out_is_not_made_twice(stack, ana):
    def lands():
        return failing(stack, "TransactWriteItems", landed=True, function="DecksFunction")

    with lands():
        path = made(ana)
    with lands():
        ana.ok("PUT", path, deck_of("Otro"))
    assert deck_items(stack) == ["deck", "deck_page", "owned_deck"]
    with lands():
        assert ana.delete(path).status == 204
    assert deck_items(stack) == []


def test_a_player_keeps_only_so_many_decks_even_if_two_arrive_at_once(stack, ana, monkeypatch):
    monkeypatch.setattr(own, "MOST_DECKS", 2)
    first = made(ana)
    with just_before(stack, "TransactWriteItems", lambda: made(ana)):
        reply = upload(ana, FILE)
    assert (reply.status, reply.json["code"]) == (409, "too_many")
    ana.ok("PUT", first, deck_of("Otro"))
    ana.ok("DELETE", first)
    assert upload(ana, FILE).status == 201


def test_uploads_of_every_kind_share_one_rate_limit(stack, ana, monkeypatch):
    monkeypatch.setattr(rate_limits, "UPLOADS", rate_limits.Limit("upload", 3, 3600))
    path = made(ana)
    ana.ok("PUT", path, deck_of())
    upload(ana, FILE)
    for reply in (ana.post("/v1/decks", deck_of()), ana.put(path, deck_of()), upload(ana, FILE)):
        assert (reply.status, reply.headers["Retry-After"]) == (429, "3600")
    stack.advance(3600)
    assert upload(ana, FILE).status == 201


def test_the_bytes_stored_and_fetched_in_a_day_are_bounded(stack, ana, monkeypatch):
    monkeypatch.setattr(quotas, "STORED", replace(quotas.STORED, most=130))
    monkeypatch.setattr(quotas, "READ", replace(quotas.READ, most=100))
    heavy = deck_of("x" * 270, size=150)  # 43 KB
    path, small = made(ana, heavy), made(ana)
    assert [ana.put(path, heavy).status for _ in range(2)] == [200, 429]
    assert [ana.get(path).status for _ in range(3)] == [200, 200, 429]
    assert (ana.get(small).status, ana.put(small, deck_of()).status) == (200, 200)
    stack.advance(DAY)
    assert (ana.get(path).status, ana.put(path, heavy).status) == (200, 200)


def test_a_deck_can_be_closed_to_children_or_deleted_past_every_limit(ana, monkeypatch):
    path = made(ana)
    monkeypatch.setattr(budgets, "WRITE_UNITS", replace(budgets.WRITE_UNITS, most=1))
    monkeypatch.setattr(rate_limits, "UPLOADS", replace(rate_limits.UPLOADS, most=1))
    for _ in range(2):
        assert ana.ok("PATCH", path, {"audience": "adults"})["audience"] == "adults"
    assert ana.patch(path, {"audience": "everyone"}).status == 429
    assert ana.delete(path).status == 204


def test_the_list_is_paged_with_the_shared_decks_counted(ana, monkeypatch):
    monkeypatch.setattr("dealt_decks.queries.PAGE_SIZE", 8)
    mine = {made(ana).rpartition("/")[2] for _ in range(11)}
    pages = [ana.ok("GET", "/v1/decks")]
    while pages[-1]["cursor"]:
        pages.append(ana.ok("GET", f"/v1/decks?cursor={pages[-1]['cursor']}"))
    assert [len(page["items"]) for page in pages] == [8, 8, 1]
    assert {line["id"] for page in pages for line in page["items"]} == {*builtin.CURRENT, *mine}


def test_the_owner_is_told_which_dares_are_kept_for_adults(ana):
    deck = deck_of()
    deck["cards"][3]["text"] = "Bebe un chupito de tequila"
    saved = ana.ok("POST", "/v1/decks", deck)
    view = ana.ok("GET", f"/v1/decks/{saved['id']}")
    assert (saved["adult_cards"], view["adult_cards"], view["cards"]) == ([3], [3], deck["cards"])


def test_an_unused_version_goes_at_once_without_waiting_for_the_outbox(make_stack):
    stack = make_stack(deliver=False)
    ana = Player(stack)
    path = made(ana)
    ana.ok("PUT", path, deck_of("Otro"))
    assert deck_items(stack).count("deck_page") == 1
    ana.ok("DELETE", path)
    assert "deck_page" not in deck_items(stack)


def test_two_replacements_at_once_leave_one_whole_deck(stack, ana):
    path = made(ana)
    with just_before(stack, "TransactWriteItems", lambda: ana.ok("PUT", path, deck_of("Uno"))):
        ana.ok("PUT", path, deck_of("Dos", size=6))
    assert ana.ok("GET", path)["cards"] == deck_of("Dos", size=6)["cards"]
    assert deck_items(stack) == ["deck", "deck_page", "owned_deck"]


def test_a_deck_replaced_while_a_table_starts_deals_the_new_version(stack, ana, bea):
    path = made(ana)
    lobby = ana.ok("POST", "/v1/tables", {"deck": path.rpartition("/")[2], "term": "night"})
    bea.ok("POST", "/v1/tables/join", {"link": lobby["invite"]["link"]})
    with just_before(stack, "TransactWriteItems", lambda: ana.ok("PUT", path, deck_of("Nuevo"))):
        ana.ok("POST", f"/v1/tables/{lobby['id']}/start")
    assert sorted(hand(bea, f"/v1/tables/{lobby['id']}")) == [f"Nuevo {n}" for n in range(5)]


@pytest.mark.parametrize("how", ["left", "blocked"])
def test_a_rematch_without_the_owner_deals_nothing_that_they_wrote_since(stack, ana, bea, how):
    path, cai = made(ana), Player(stack, "Cai")
    table = dealt(path, ana, bea, cai)
    before = {card["text"] for card in ana.ok("GET", path)["cards"]}
    link = ana.ok("GET", table)["invite"]["link"]
    ana.ok("POST", f"{table}/leave")
    if how == "blocked":  # she is now the last to have sat down, and so the one left out
        ana.ok("POST", "/v1/tables/join", {"link": link})
        ana.ok("PUT", f"/v1/me/blocks/{bea.id}")
    ana.ok("PUT", path, deck_of("Privado"))
    for _ in range(2):
        stack.advance(3 * DAY)
        table = f"/v1/tables/{bea.ok('POST', f'{table}/rematch')['id']}"
        own.edition.cache_clear()
        assert set(hand(bea, table)) & before == set(hand(bea, table)) != set()
    ana.ok("DELETE", path)
    stack.advance(3 * DAY)
    assert bea.post(f"{table}/rematch").json["code"] == "deck_deleted"


def test_a_lobby_without_its_decks_owner_starts_only_with_another_deck(stack, ana, bea):
    lobby = ana.ok("POST", "/v1/tables", {"deck": made(ana).rpartition("/")[2], "term": "night"})
    table = f"/v1/tables/{lobby['id']}"
    for player in (bea, Player(stack, "Cai")):
        player.ok("POST", "/v1/tables/join", {"link": lobby["invite"]["link"]})
    ana.ok("POST", f"{table}/leave")
    refused = bea.post(f"{table}/start")
    assert (refused.status, refused.json["code"]) == (409, "deck_owner_gone")
    bea.ok("PATCH", table, {"deck": "amigos"})
    bea.ok("POST", f"{table}/start")
    stack.advance(DAY)
    assert bea.post(f"{table}/again", {"deck": lobby["deck"]}).status == 422


def test_the_largest_deck_plays_at_a_table_of_ten_and_outlives_its_deletion(stack, ana):
    texts = [f"{n:04} " + "ñ€" * 137 + "." for n in range(2000)]
    file = "\n".join(texts).encode()
    assert {len(text) for text in texts} == {280}
    path = (
        "/v1/decks/" + upload(ana, file, "name=Enorme&intensity=suave&audience=everyone").json["id"]
    )
    assert [card["text"] for card in ana.ok("GET", path)["cards"]] == texts
    pages = deck_items(stack).count("deck_page")
    assert pages > 1

    players = [ana, *(Player(stack, f"Friend {n}") for n in range(9))]
    table = dealt(path, *players, term="month")
    hands = [hand(player, table) for player in players]
    assert len({text for cards in hands for text in cards} & set(texts)) == 150

    ana.ok("PUT", path, deck_of("Nuevo"))
    assert [hand(player, table) for player in players] == hands
    assert all(text.startswith("Nuevo") for text in hand(ana, dealt(path, *players[:2])))
    ana.ok("DELETE", path)
    assert ana.get(path).status == 404

    stack.advance(30 * DAY)
    assert players[1].post(f"{table}/rematch").json["code"] == "deck_deleted"
    stack.advance(ENDED_KEPT.total_seconds() - DAY)
    assert len(set(hand(ana, table)) & set(texts)) == 15
    assert deck_items(stack) == ["deck_hold"] + ["deck_page"] * pages + ["deleted_deck"]

    stack.advance(30 * DAY)
    assert ana.get(table).status == 404
    assert deck_items(stack) == ["deleted_deck"]
    stack.advance(own.LONGEST_HOLD.total_seconds())
    assert deck_items(stack) == []
