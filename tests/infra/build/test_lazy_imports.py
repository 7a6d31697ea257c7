import shutil
import subprocess
import sys
from pathlib import Path

import aws_lambda_powertools
import pytest

from dealt_infra.build import lazy_imports
from dealt_infra.build.tools import BuildError

USING = """
import sys
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.utilities.data_classes import SNSEvent
print("asyncio" in sys.modules, any("kinesis" in name for name in sys.modules))
"""


def test_a_deferred_package_gives_its_names_and_loads_no_others(tmp_path):
    shutil.copytree(Path(aws_lambda_powertools.__file__).parent, tmp_path / "aws_lambda_powertools")

    def loaded():
        return subprocess.check_output([sys.executable, "-c", USING], cwd=tmp_path, text=True)

    assert loaded() == "True True\n"
    lazy_imports.defer(tmp_path)
    assert loaded() == "False False\n"


def test_a_package_that_runs_code_of_its_own_stops_the_build(tmp_path):
    init = tmp_path / lazy_imports.PACKAGES[0] / "__init__.py"
    init.parent.mkdir(parents=True)
    init.write_text("register()\n")
    with pytest.raises(BuildError, match="runs code"):
        lazy_imports.defer(tmp_path)
