"""Our emails and the unsubscribe page, from the templates beside this file."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from dealt_core.notifications.mail.ses import Email
from dealt_core.platform.settings import env
from dealt_core.players.profiles import Profile
from dealt_core.texts import Locale

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, locale: Locale, **facts: object) -> str:
    """In a template, `t` reads the catalogue. Whatever an `.html` one prints is escaped."""
    return _templates().get_template(template).render(locale=locale, t=locale.text, **facts)


def email(
    name: str, locale: Locale, *, subject: str, stop_link: str = "", **facts: object
) -> Email:
    """`name` has a `.txt` template and an `.html` one. `stop_link` unsubscribes in one click."""
    text, html = (
        render(f"{name}.{form}", locale, stop_link=stop_link, **facts) for form in ("txt", "html")
    )
    one_click = {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return Email(subject, text, html, one_click if stop_link else {})


def link(page: str, reader: Profile) -> str:
    """It names its reader, since the browser that opens it may be playing as somebody else."""
    return f"{env.public_url}{page}?as={reader.player}"


@cache
def _templates() -> "Environment":
    import jinja2  # slow to load, and few requests send mail

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=jinja2.select_autoescape(["html"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
