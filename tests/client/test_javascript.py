import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("script", ["lint", "types", "test"])
def test_the_javascript_passes(script):
    if not (shutil.which("npm") and (ROOT / "node_modules").is_dir()):
        pytest.skip("node_modules is missing: install node, then run `npm ci`")
    ran = subprocess.run(["npm", "run", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
