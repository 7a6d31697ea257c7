import re

import pytest

from dealt_core.texts import Locale

PAGES = ["terms", "privacy", "support"]
OPERATOR = {"OperatorName": "Cartas <b>& Co", "SupportAddress": "ayuda@cartas.example"}


def test_each_page_names_the_operator_as_text_in_each_language(make_stack):
    stack = make_stack(parameters={**OPERATOR, "TermsVersion": "2027-03", "MinimumAge": "16"})
    for page in PAGES:
        for language, caveat in {"es": "no es asesoramiento", "en": "not legal advice"}.items():
            html = stack.request("GET", f"/{page}", headers={"Accept-Language": language}).text
            assert f'<html lang="{language}">' in html
            assert "Cartas &lt;b&gt;&amp; Co" in html
            assert '<a href="mailto:ayuda@cartas.example">' in html
            assert caveat in html
            assert "2027-03" in html
            assert "{" not in html
    assert "at least 16" in stack.request("GET", "/terms?lang=en").text


def test_a_page_is_whole_with_no_parameter_and_the_address_picks_its_language(stack):
    english = {"Accept-Language": "en"}
    assert (
        "quien gestiona localhost" in stack.request("GET", "/terms?lang=es", headers=english).text
    )
    reply = stack.request("GET", "/privacy?lang=%3Cb%3E", headers=english)
    assert re.search(r'"mailto:\S+@\S+"', reply.text)
    assert "Logs: 30 days" in reply.text
    assert "Accept-Language" in reply.headers["Vary"]


def test_an_operators_own_page_takes_the_place_of_ours(make_stack):
    stack = make_stack(parameters={"PrivacyUrl": "https://cartas.example/privacy?v=2"})
    reply = stack.request("GET", "/privacy")
    assert reply.status == 302
    assert reply.headers["Location"] == "https://cartas.example/privacy?v=2"
    assert stack.request("GET", "/terms").status == 200


@pytest.mark.parametrize("page", PAGES)
def test_the_languages_say_the_same_things_in_the_same_order(page):
    def outline(locale):
        lines = locale.words(f"legal.{page}.text")
        return [sorted(re.findall(r"^[#-]|\{\w+\}|\d+", line)) for line in lines]

    assert outline(Locale.ES) == outline(Locale.EN)
