"""A client that a public generator makes of the OpenAPI document, as one in any language is."""

import subprocess
import sys
from importlib import import_module

import pytest

from dealt_docs.handler import OPENAPI


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "config.json").write_text('{"post_hooks": []}')  # they only format the code
    options = ["--meta=none", "--fail-on-warning", "--config=config.json"]
    generate = [sys.executable, "-m", "openapi_python_client", "generate", *options]
    ran = subprocess.run(
        [*generate, f"--path={OPENAPI}", "--output-path=dealt_client"],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("dealt_client")


@pytest.fixture
def models(generated):
    return import_module("dealt_client.models")


def test_it_plays_a_table_and_every_answer_has_its_type(generated, models, shared_server):
    def call(route, *parts, **given):
        return import_module(f"dealt_client.api.{route}").sync(*parts, **given)

    def sign_up(name):
        where = {"base_url": shared_server.url, "httpx_args": {"trust_env": False}}
        made = call(
            "players.sign_up", client=generated.Client(**where), body=models.NewPlayer(name)
        )
        return made.player.id, generated.AuthenticatedClient(token=made.token, **where)

    (_, ana), (bea_id, bea), (_, cris) = map(sign_up, ("Ana", "Bea", "Cris"))
    new = models.NewTable(deck="piso", term=models.Term.NIGHT)
    table = call("dealt.create_table", client=ana, body=new)
    call("dealt.join_table", client=bea, body=models.JoinTableRequest(link=table.invite.link))
    table = call("dealt.start_table", table.id, client=ana)
    by_code = models.JoinTableRequest(code=table.invite.code)
    assert isinstance(call("dealt.join_table", client=cris, body=by_code), models.Knocked)

    card = next(card for card in table.hand if bea_id in card.targets)
    call("dealt.serve_card", table.id, card.id, client=ana, body=models.ServeRequest(to=bea_id))
    [served] = call("dealt.get_table", table.id, client=bea).cards
    assert "accept" in served.actions
    assert call("dealt.accept_card", table.id, card.id, client=bea).cards[0].state == "pending"
    refusal = call("dealt.shield_card", table.id, card.id, client=bea)
    assert (type(refusal), refusal.code) == (models.Problem, "already_answered")
    call("dealt.fulfil_card", table.id, card.id, client=bea)
    shared_server.advance(13 * 3600)
    assert call("dealt.get_table", table.id, client=ana).summary.most_done == [bea_id]


def test_it_reads_a_code_and_a_kind_that_are_newer_than_it_is(models):
    problem = {"type": "", "title": "", "status": 409, "code": "newer", "detail": "No."}
    assert models.Problem.from_dict(problem).code == "newer"
    blank = dict.fromkeys(("card", "actor", "stolen", "table_name"))
    notice = {"id": "n", "table": "t", "at": "2027-01-01T12:00:00Z", "read": False, "text": "Hi"}
    assert models.Notice.from_dict({**notice, **blank, "kind": "newer"}).kind == "newer"
