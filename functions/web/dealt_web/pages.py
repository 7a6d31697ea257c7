"""The page that starts the web client."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dealt_core.texts import Locale
from dealt_web import files
from dealt_web.files import File
from dealt_web.parameters import parameters

HTML = "text/html; charset=utf-8"


@dataclass(frozen=True)
class Preview:
    """What a chat shows under an invite's link."""

    title: str
    about: str
    locale: Locale
    base_url: str


def render(template: str, **values: object) -> File:
    html = _templates().get_template(template).render(app=files.base_path(), **values)
    return File(HTML, html.encode())


def client(preview: Preview | None = None) -> File:
    return render(
        "client.html",
        preview=preview,
        locale=preview.locale if preview else Locale.accepted(None),
        # The page is the same for everybody, so its few words are in every language.
        in_all=lambda key: " · ".join(locale.text(key) for locale in Locale),
        release=files.release(),
        terms_version=parameters.terms_version,
        minimum_age=parameters.minimum_age,
        languages=list(files.catalogues()),
        script=files.BUNDLE if files.is_bundled() else "web/boot.js",
        style=files.inline_style(),
        icon=files.assets()["icon.svg"].data.decode(),
    )


def missing(locale: Locale) -> File:
    return render(
        "missing.html",
        locale=locale,
        title=locale.text("pages.missing.title"),
        advice=locale.text("pages.missing.advice"),
        home=locale.text("pages.missing.home"),
    )


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
