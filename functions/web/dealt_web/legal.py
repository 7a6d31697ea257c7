"""The terms, the privacy policy and the help page, or the operator's own."""

from itertools import groupby
from urllib.parse import parse_qs, urlsplit

from markupsafe import Markup, escape

from dealt_core.http.request import Request
from dealt_core.platform.settings import env
from dealt_core.texts import Locale
from dealt_web import pages
from dealt_web.files import File
from dealt_web.parameters import parameters

_PAGES = {
    "terms": ("legal.terms.title", "legal.terms.text"),
    "privacy": ("legal.privacy.title", "legal.privacy.text"),
    "support": ("legal.support.title", "legal.support.text"),
}
_MARKS = ("# ", "- ")  # a heading, and an item of a list
_LINK = Markup('<a href="{}">{}</a>')


def operators_own(name: str) -> str | None:
    return {
        "terms": parameters.terms_url,
        "privacy": parameters.privacy_url,
        "support": parameters.support_url,
    }[name]


def page(name: str, request: Request) -> File:
    asked = parse_qs(request.query).get("lang", [""])[0]
    locale = Locale(asked) if asked in list(Locale) else request.locale
    facts = _facts(locale, request.base_url)
    blocks = [
        (mark, [escape(line.removeprefix(mark)).format_map(facts) for line in lines])
        for mark, lines in groupby(locale.words(_PAGES[name][1]), _mark)
    ]
    return pages.render(
        "legal.html",
        name=name,
        locale=locale,
        titles={other: locale.text(title) for other, (title, _) in _PAGES.items()},
        languages={other: other.text("pages.language") for other in Locale},
        blocks=blocks,
        version=locale.text("legal.version", version=parameters.terms_version),
        caveat=locale.text("legal.caveat"),
    )


def _mark(line: str) -> str:
    return line[:2] if line.startswith(_MARKS) else ""


def _facts(locale: Locale, base_url: str) -> dict[str, str]:
    site = urlsplit(base_url).netloc
    contact = parameters.support_address or env.sender_address
    return {
        "operator": parameters.operator_name or locale.text("legal.operator", site=site),
        "contact": _LINK.format(f"mailto:{contact}", contact),
        "account": _LINK.format("/account", f"{site}/account"),
        "age": parameters.minimum_age,
        **_hosting(locale),
    }


def _hosting(locale: Locale) -> dict[str, str]:
    """Who keeps the data and sends the mail, and what else is kept there."""
    if provider := parameters.hosting_provider:
        hosting = locale.text("legal.provider.data", provider=provider, region=env.aws_region)
        records = locale.text("legal.provider.records", log_days=parameters.log_retention_days)
    else:
        hosting = locale.text("legal.own_server.data")
        records = locale.text("legal.own_server.records")
    if provider := parameters.mail_provider:
        hosting += " " + locale.text("legal.provider.mail", provider=provider)
    return {"hosting": hosting, "records": records}
