"""What is in a build, and in the zips that SAM makes of it."""

import io
import re
from importlib import metadata
from zipfile import ZipFile

import pytest
import yaml
from packaging.utils import canonicalize_name

from dealt_core.texts.catalogue import languages
from tests.support.pins import ROOT, locked

# The first test waits for the tools to be installed.
pytestmark = [pytest.mark.xdist_group("artifact"), pytest.mark.timeout(900)]

ELF_MACHINES = {"arm64": 183, "x86_64": 62}
LAMBDAS_GLIBC = (2, 34)
LAMBDAS_LIBRARIES = rb"lib(c|m|dl|rt|pthread|gcc_s)\.so\.\d|ld-linux-[\w-]+\.so\.\d"
UNCHECKED_HASH = b"\x01\0\0\0"
MEGABYTE = 1024 * 1024


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(params=ELF_MACHINES)
def architecture(request):
    return request.param


@pytest.fixture
def artifact(request, architecture):
    return request.getfixturevalue(architecture)


def test_every_binary_is_for_the_architecture_and_needs_only_what_lambda_has(
    artifact, architecture
):
    contents = {name: (artifact.folder / name).read_bytes() for name in files_in(artifact.folder)}
    binaries = {name: data for name, data in contents.items() if data.startswith(b"\x7fELF")}
    assert {name for name in contents if name.endswith((".so", ".pyd"))} == set(binaries) != set()
    for name, data in binaries.items():
        assert int.from_bytes(data[18:20], "little") == ELF_MACHINES[architecture], name
        assert ".cpython-313-" in name or name.endswith(".abi3.so"), name
        versions = [(int(a), int(b)) for a, b in re.findall(rb"\0GLIBC_(\d+)\.(\d+)", data)]
        assert max(versions) <= LAMBDAS_GLIBC, name
        for library in re.findall(rb"\0([\w+-]+\.so\.\d+)(?=\0)", data):
            assert re.fullmatch(LAMBDAS_LIBRARIES, library), name


def test_the_built_template_is_for_that_architecture_alone(artifact, architecture):
    template = artifact.template
    assert "Architecture" not in template["Parameters"]
    assert template["Globals"]["Function"]["Architectures"] == [architecture]
    assert not re.search(r"Ref: Architecture|\$\{Architecture\}", yaml.safe_dump(template))


def test_the_layer_holds_exactly_the_locked_libraries(artifact):
    found = metadata.distributions(path=[str(artifact.folder / "CoreLayer/python")])
    installed = {canonicalize_name(library.name): library.version for library in found}
    assert installed == locked("layers/core/requirements.txt")


def test_every_source_and_data_file_of_ours_is_shipped(artifact):
    shipped = {re.sub(r"^\w+/(python/)?", "", name) for name in files_in(artifact.folder)}
    packages = [*ROOT.glob("functions/*/dealt_*"), *ROOT.glob("layers/*/dealt_*")]
    ours = {f"{package.name}/{name}" for package in packages for name in files_in(package)}
    assert "dealt_core/games/decks/data/piso.1.json" in ours
    assert {name for name in ours if "__pycache__" not in name} <= shipped


def test_every_module_has_bytecode_that_needs_no_file_times_and_there_is_no_other(artifact):
    sources = artifact.folder.rglob("*.py")
    wanted = {path.parent / "__pycache__" / f"{path.stem}.cpython-313.pyc" for path in sources}
    assert set(artifact.folder.rglob("*.pyc")) == wanted
    assert {path.read_bytes()[4:8] for path in wanted} == {UNCHECKED_HASH}


def test_deploy_uploads_each_folder_whole_and_within_lambdas_limits(deployment):
    (template,) = (data for url, data in deployment.uploads.items() if url.endswith(".template"))
    zipped, unzipped = {}, {}
    for name, resource in yaml.safe_load(template)["Resources"].items():
        properties = resource.get("Properties", {})
        if url := properties.get("CodeUri") or properties.get("ContentUri"):
            archive = ZipFile(io.BytesIO(deployment.uploads[url]))
            assert set(archive.namelist()) == files_in(deployment.artifact.folder / name)
            assert all(entry.external_attr >> 16 & 0o004 for entry in archive.infolist())
            zipped[name] = len(deployment.uploads[url])
            unzipped[name] = sum(entry.file_size for entry in archive.infolist())

    assert zipped.keys() == {*deployment.artifact.functions, "RulesLayer", "CoreLayer"}
    assert max(zipped.values()) < 50 * MEGABYTE
    assert sum(unzipped.values()) < 250 * MEGABYTE  # the limit is on one function and its layers


def test_sam_reads_the_first_deployments_answers(deployment):
    told = dict(re.findall(r"^\t(\w[\w ]+?) +: (.*)$", deployment.printed, re.MULTILINE))
    assert (told["Stack name"], told["Capabilities"]) == ("dealt", '["CAPABILITY_IAM"]')
    assert yaml.safe_load(told["Parameter overrides"]) == {
        "SenderAddress": "dealt@example.com",
        "OperatorAddress": "me@example.com",
        "OperatorName": "José O'Neill, S.L.",
    }


def test_babel_keeps_the_catalogues_languages_and_no_other(runnable):
    kept = {path.stem.partition("_")[0] for path in runnable.folder.rglob("locale-data/*.dat")}
    assert kept == {"root", *languages()}
    code = "from babel.dates import get_timezone_name as n; print(n('Europe/Madrid', locale='es'))"
    assert "Europa" in runnable.run("OutboxFunction", code, env={})


def test_a_card_waits_for_no_library_that_it_does_not_use(runnable):
    code = "import sys, dealt_cards.handler; print(*sys.modules)"
    loaded = runnable.run("CardsFunction", code, env={}).split()
    assert {"OpenSSL", "cryptography", "asyncio", "boto3", "jinja2"}.isdisjoint(loaded)


def test_the_web_client_is_bundled(artifact):
    assert (artifact.folder / "WebFunction/dealt_web/bundle.js").stat().st_size > 10_000
