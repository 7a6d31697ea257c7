"""The core layer's libraries.

Left to itself, SAM fetches another architecture's wheels by name, without checking their
hashes. So it builds our own code, and pip adds the libraries straight from the lock.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from dealt_infra.build.tools import PYTHON, Sam, run

MACHINES = {"arm64": "aarch64", "x86_64": "x86_64"}
GLIBC = (2, 34)  # Amazon Linux 2023's, under the python3.13 runtime


def install(sam: Sam, python: Path, pins: Path, into: Path, architecture: str) -> None:
    tags = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, GLIBC[1] + 1))]
    run(
        f"install the libraries for {architecture}",
        *sam.pip,
        f"--python={python}",  # the lock's markers are judged by the Python that runs pip
        "install",
        *(f"--platform={tag}_{MACHINES[architecture]}" for tag in tags),
        f"--python-version={PYTHON}",
        "--implementation=cp",
        "--only-binary=:all:",
        "--require-hashes",
        "--no-deps",
        "--no-compile",
        "--quiet",
        f"--target={into}",
        f"--requirement={pins}",
    )


def quoted_words(sources: Iterable[Path]) -> set[str]:
    """A client is made by its service's name, so no service outside these can be called."""
    texts = (source.read_text(encoding="utf-8") for source in sources)
    return {word for text in texts for word in re.findall(r"""["']([a-z0-9-]+)(?=["'])""", text)}


def trim(libraries: Path, *, services: set[str]) -> None:
    """botocore describes over 400 services, and lists them all on each cold start."""
    keep = {"dynamodb", *services}  # PynamoDB names that one itself
    models = [path for path in (libraries / "botocore/data").iterdir() if path.is_dir()]
    unused = [model for model in models if model.name not in keep]
    for folder in (*unused, libraries / "bin", libraries / "share", libraries / "regex/tests"):
        if folder.exists():
            shutil.rmtree(folder)
    # Where pyOpenSSL is installed, as passkeys need, botocore loads it all through this module and
    # then does not use it. That is a fifth of every cold start.
    (libraries / "urllib3/contrib/pyopenssl.py").unlink(missing_ok=True)
    _trim_locales(libraries)


def _trim_locales(libraries: Path) -> None:
    """Babel has 30 MB of data on a thousand locales, and we speak a few."""
    catalogues = libraries.glob("dealt_core/texts/*/*.toml")
    spoken = {"root", *(re.split("[-_]", path.parent.name)[0] for path in catalogues)}
    for data in libraries.glob("babel/locale-data/*.dat"):
        if data.stem.partition("_")[0] not in spoken:
            data.unlink()
