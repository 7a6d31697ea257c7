"""One build for each architecture: arm64 by way of `deploy`, and x86_64 by itself."""

import logging
import os
import subprocess
import sys
from types import SimpleNamespace

import boto3
import pytest

from dealt_infra.build import tools
from dealt_infra.build.interview import interview
from dealt_infra.build.tools import BuildError
from dealt_infra.runner.process import REGION
from tools.artifact import Artifact, this_architecture


def command(*arguments, env=None):
    return subprocess.run(
        [sys.executable, "-m", "dealt_infra.build", *map(str, arguments)],
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.fixture(scope="session")
def python():
    try:
        return tools.lambda_python(tools.checkout())
    except BuildError as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def deployment(python, tmp_path_factory):
    """What `deploy` uploads to moto, which can go no further: it has no SAM transform."""
    from moto.server import ThreadedMotoServer

    folder = tmp_path_factory.mktemp("deployment")
    answers = iter(["", REGION, "dealt@example.com", "me@example.com", "José O'Neill, S.L.", ""])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("builtins.input", lambda _: next(answers))
        (folder / "samconfig.toml").write_text(interview())

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    try:
        endpoint = f"http://127.0.0.1:{moto.get_host_and_port()[1]}"
        s3 = boto3.Session().client("s3", endpoint_url=endpoint)
        s3.create_bucket(Bucket="uploads")
        done = command(
            "deploy",
            *("--out", folder / "built", "--config-file", folder / "samconfig.toml"),
            *("--no-resolve-s3", "--s3-bucket", "uploads", "--no-progressbar"),
            env={"AWS_ENDPOINT_URL": endpoint, "AWS_MAX_ATTEMPTS": "1"},
        )
        assert "Initiating deployment" in done.stdout, done.stdout
        uploads = {
            f"s3://uploads/{key}": s3.get_object(Bucket="uploads", Key=key)["Body"].read()
            for key in (one["Key"] for one in s3.list_objects_v2(Bucket="uploads")["Contents"])
        }
    finally:
        moto.stop()
    built = Artifact(folder / "built", python)
    return SimpleNamespace(artifact=built, uploads=uploads, printed=done.stdout)


@pytest.fixture(scope="session")
def arm64(deployment):
    return deployment.artifact


@pytest.fixture(scope="session")
def x86_64(python, tmp_path_factory):
    out = tmp_path_factory.mktemp("x86_64")
    done = command("--architecture", "x86_64", "--out", out)
    assert done.returncode == 0, done.stdout
    return Artifact(out, python)


@pytest.fixture(scope="session")
def runnable(request):
    try:
        return request.getfixturevalue(this_architecture())
    except BuildError as elsewhere:
        pytest.skip(str(elsewhere))
