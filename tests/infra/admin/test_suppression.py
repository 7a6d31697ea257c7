"""`dealt admin unsuppress`."""

import boto3
import pytest
from botocore.stub import Stubber

from dealt_core.admin import log
from dealt_core.admin.answers import Refusal
from dealt_core.platform import store
from dealt_core.players import reach
from dealt_core.players.addresses import Suppressed
from dealt_infra.admin.suppression import unsuppress
from dealt_infra.admin.target import Target
from tests.support.player import Player
from tests.support.tables import Table

RUNNER = Target("", hosting={"smtp": True})


def test_an_address_gets_mail_again_and_its_tables_know(stack):
    ana, bea = Player(stack, "Ana"), Player(stack, "Bea")
    ana.confirm_email("ana@example.com")
    table = Table(ana, bea)
    with stack.acting_as():
        bounced = Suppressed.key("ana@example.com").new(cause="bounce")
        store.write(store.put(bounced), reach.changed(ana.id))
    assert table.line(ana)["unreachable"]

    with stack.acting_as():
        assert unsuppress(RUNNER, "Ana@Example.com")["taken_off"] == ["Dealt"]
        for typed, told in {"ana@example.com": "on no list", "ana": "not an email"}.items():
            with pytest.raises(Refusal, match=told):
                unsuppress(RUNNER, typed)
        assert [(row["action"], row["about"]) for row in log.page()] == [
            ("unsuppress", "an address")
        ]

    assert not table.line(ana)["unreachable"]
    sent = len(stack.mail)
    ana.confirm_email("ana@example.com")
    assert len(stack.mail) == sent + 1


def test_on_aws_it_comes_off_the_list_of_ses_too(stack, monkeypatch):
    ses = boto3.Session(region_name="eu-west-1").client("sesv2")
    monkeypatch.setattr(Target, "client", staticmethod(lambda _: ses))
    with Stubber(ses) as stub, stack.acting_as():
        stub.add_response("delete_suppressed_destination", {}, {"EmailAddress": "a@example.com"})
        stub.add_client_error("delete_suppressed_destination", "NotFoundException")
        assert unsuppress(Target(""), "a@example.com")["taken_off"] == ["SES"]
        with pytest.raises(Refusal, match="on no list"):
            unsuppress(Target(""), "a@example.com")
