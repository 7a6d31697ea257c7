import json

from playwright.sync_api import expect

from tests.support.browser import Phone
from tests.support.releases import bundled_server


def test_a_language_is_its_catalogue_and_nothing_else(browser, tmp_path):
    server = bundled_server(tmp_path)
    polish = server.client / "clients/web/texts/pl"
    polish.mkdir()
    cards = {"one": "{count} karta", "few": "{count} karty", "other": "{count} kart"}
    texts = {"language": "Polski", "rules": "Zasady", "cards": cards}
    (polish / "shared.json").write_text(json.dumps(texts))
    with server:
        visitor = Phone(browser, server, locale="pl-PL")
        visitor.open("/#/rules").sees("Zasady", "Silence")  # what it lacks is in English
        expect(visitor.page.locator("html")).to_have_attribute("lang", "pl")
        said = visitor.page.evaluate("""async () => {
            const root = document.querySelector("link[rel=texts]").href;
            const { cards, listed, setLanguage } = await import(new URL("../web/sdk.js", root));
            await (await import(new URL("../web/ui/words.js", root))).startWords();
            setLanguage("pl");
            return listed([1, 2, 5].map(cards));
        }""")
        visitor.context.close()
    assert said == "1 karta, 2 karty i 5 kart"
    assert visitor.errors == []
