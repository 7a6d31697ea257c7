"""What is uploaded to Lambda: `python -m dealt_infra.build [deploy]`."""

from dealt_infra.build.artifact import Artifact
from dealt_infra.build.builder import ARCHITECTURES, build, build_for_this_machine
from dealt_infra.build.tools import BuildError

__all__ = ["ARCHITECTURES", "Artifact", "BuildError", "build", "build_for_this_machine"]
