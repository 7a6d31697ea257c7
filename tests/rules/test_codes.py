import ast
import sys
from pathlib import Path
from random import Random

import pytest

import dealt_rules
from dealt_rules import codes


@pytest.mark.parametrize(
    "typed",
    [
        "DLT·7K01",
        "dlt-7k01",
        "DLT.7K01",
        "7k01",
        " dlt 7 k 0 1\n",
        "DLT7K01",
        "d1t•7kOl",
        "DIT–7KoI",
        "ＤＬＴ・７Ｋ０１",
        "DLT\u00a07K\u221201\u200b",
    ],
)
def test_d5_a_code_is_read_as_people_type_it(typed):
    assert codes.read_code(typed) == "7K01"


@pytest.mark.parametrize("typed", ["", "DLT", "7K2", "7K2M99", "7KU2", "7K2Ñ", "DLTX", "7" * 999])
def test_d5_what_cannot_be_a_code_is_none(typed):
    assert codes.read_code(typed) is None


def test_d5_a_fifth_character_is_read_too():
    assert codes.read_code("dlt-7k2m9") == "7K2M9"


def test_d5_no_code_starts_with_what_the_prefix_would_swallow():
    class Unlucky(Random):
        draws = iter(["D1TX", "7K2M"])

        def choices(self, population, k):
            return next(self.draws)

    assert codes.new_code(Unlucky()) == "7K2M"


def test_the_rules_import_only_the_standard_library_and_no_clock_or_io():
    imported = set()
    for path in Path(dealt_rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"dealt_rules"}
    assert imported.isdisjoint({"os", "time", "secrets", "socket", "pathlib", "uuid"})
