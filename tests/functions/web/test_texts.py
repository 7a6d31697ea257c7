import json
import re
import shutil
import subprocess

import pytest

from dealt_web import files

if not shutil.which("node"):
    pytest.skip("node is not on PATH", allow_module_level=True)

PRINT = "import('./texts/index.js').then((texts) => console.log(JSON.stringify(texts.CATALOGUES)))"
SHARED = json.loads(subprocess.check_output(["node", "-e", PRINT], cwd=files.SDK))
CATALOGUES = {tag: SHARED.get(tag, {}) | own for tag, own in files.catalogues().items()}
MODULES = [
    *files.STATIC.rglob("*.js"),
    *(path for path in files.SDK.rglob("*.js") if "texts" not in path.parts),
]
SOURCE = "".join(path.read_text("utf-8") for path in MODULES)
APP = "".join(path.read_text("utf-8") for path in (files.CLIENTS / "mobile/src").rglob("*.ts*"))
SUBJECTS = "|".join({key.partition(".")[0] for key in CATALOGUES["en"]})
# A key is spelled whole, or is one of a family: t(`dealt.state.${state}`).
FAMILIES = tuple(re.findall(rf"`((?:{SUBJECTS})\.[\w.]+\.)\$\{{", SOURCE))


def placeholders(message):
    forms = message.values() if isinstance(message, dict) else [message]
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)} - {"count"}


@pytest.mark.parametrize("language", sorted(CATALOGUES))
def test_a_language_has_every_key_with_its_placeholders(language):
    found, wanted = (
        {key: placeholders(message) for key, message in CATALOGUES[each].items()}
        for each in (language, "en")
    )
    assert found == wanted
    plurals = [forms for forms in CATALOGUES[language].values() if isinstance(forms, dict)]
    assert all("other" in forms for forms in plurals)


def test_every_text_that_the_client_asks_for_exists():
    asked = set(re.findall(r'\b(?:t|rich)\(\s*"([^"]+)"', SOURCE))
    assert len(asked) > 100
    assert asked - CATALOGUES["en"].keys() == set()
    assert [f for f in FAMILIES if not any(key.startswith(f) for key in CATALOGUES["en"])] == []


def test_every_text_is_used():
    unused = {
        key
        for key in CATALOGUES["en"]
        if f'"{key}"' not in SOURCE + APP and not key.startswith(FAMILIES)
    }
    assert unused == set()
