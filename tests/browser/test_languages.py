import json
import shutil

import pytest
from playwright.sync_api import expect

from dealt_web import files


@pytest.fixture
def with_polish(tmp_path, monkeypatch):
    """The page and the catalogues, as served once a folder of Polish is added and nothing else."""
    static = shutil.copytree(files.STATIC, tmp_path / "static")
    polish = static / "texts/pl"
    polish.mkdir()
    cards = {"one": "{count} karta", "few": "{count} karty", "other": "{count} kart"}
    texts = {"language": "Polski", "rules": "Zasady", "cards": cards}
    (polish / "shared.json").write_text(json.dumps(texts))
    caches = [each for each in vars(files).values() if hasattr(each, "cache_clear")]
    with monkeypatch.context() as patch:
        patch.setattr(files, "STATIC", static)
        for cached in caches:
            cached.cache_clear()
        served = files.page(), files.assets()["texts/pl.json"]
    for cached in caches:
        cached.cache_clear()
    return served


def test_a_language_is_its_catalogue_and_nothing_else(phone, shared_server, with_polish):
    page, catalogue = with_polish
    visitor = phone(locale="pl-PL")
    for address, file in ((f"{shared_server.url}/", page), ("**/texts/pl.json", catalogue)):
        visitor.page.route(
            address,
            lambda route, _, file=file: route.fulfill(
                body=file.data, content_type=file.content_type
            ),
        )
    visitor.open("/#/rules").sees("Zasady", "Silence")  # what it lacks is in English
    expect(visitor.page.locator("html")).to_have_attribute("lang", "pl")
    said = visitor.page.evaluate("""async () => {
        const root = document.querySelector("link[rel=texts]").href;
        const { cards, listed } = await import(new URL("../ui/words.js", root));
        return listed([1, 2, 5].map(cards));
    }""")
    assert said == "1 karta, 2 karty i 5 kart"
