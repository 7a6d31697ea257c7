"""`make mutate`: mutmut plants small faults in the rules, and the rules' own tests must notice.

It works on a copy in build/mutation, where `mutmut show NAME` prints a survivor.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build/mutation"

# Random games and the bots' duels take seconds, where an example takes a millisecond.
# Without them the score is a floor.
SETTINGS = """
[tool.mutmut]
source_paths = ["dealt_rules"]
timeout_multiplier = 2.0
pytest_add_cli_args_test_selection = [
  "tests/rules", "--ignore-glob=*/test_any_*",
  "-k", "not (each_level or level_one or fair_fight or standard_library)",
]
pytest_add_cli_args = ["--import-mode=importlib", "-p", "no:schemathesis"]

[tool.pytest.ini_options]
pythonpath = ["."]
"""


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(ROOT / "layers/rules/dealt_rules", FOLDER / "dealt_rules")
    shutil.copytree(ROOT / "tests/rules", FOLDER / "tests/rules")
    (FOLDER / "pyproject.toml").write_text(SETTINGS, encoding="utf-8")
    mutmut = Path(sys.executable).with_name("mutmut")
    for command in (["run", *sys.argv[1:]], ["results"], ["export-cicd-stats"]):
        subprocess.run([mutmut, *command], cwd=FOLDER, check=True)
    counts = json.loads((FOLDER / "mutants/mutmut-cicd-stats.json").read_text(encoding="utf-8"))
    killed, hung, total = counts["killed"], counts["timeout"], counts["total"]
    print(f"Of {total:,} mutants, {killed:,} ({killed / total:.1%}) were killed and {hung:,} hung.")


if __name__ == "__main__":
    main()
