"""Making sure that a changed parameter reaches the functions, or else stops the update.

The triggers invoke published versions, and SAM publishes new ones only when the template's text
changes. So each deployment writes its values into the template: as a digest, which publishes the
versions, and as constraints, which refuse any other value from the console or the AWS CLI.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from botocore.exceptions import ClientError

from dealt_infra.build.tools import BuildError
from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.template.resolver import check_parameters

ONLY_BY_MAKE = (
    "can be changed only by `make deploy`, since no other update would reach the running"
    " functions. Set it in samconfig.toml."
)


@dataclass(frozen=True)
class Deployed:
    """The parameters of a stack as it stands. A new one has none."""

    values: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, cloudformation: Any, stack: str) -> "Deployed":
        try:
            (described,) = cloudformation.describe_stacks(StackName=stack)["Stacks"]
        except ClientError as error:
            if "does not exist" not in str(error):
                raise
            return cls()
        if described["StackStatus"] == "ROLLBACK_COMPLETE":
            raise BuildError(
                f"The first deployment of {stack} failed, and AWS cannot update such a stack."
                f" Remove it, and deploy again:\n    aws cloudformation delete-stack"
                f" --stack-name {stack} --region {cloudformation.meta.region_name}"
            )
        if described["StackStatus"] == "REVIEW_IN_PROGRESS":  # its changes were never accepted
            return cls()
        declared = cloudformation.get_template_summary(StackName=stack).get("Parameters", [])
        return cls(
            {p["ParameterKey"]: p.get("ParameterValue", "") for p in described["Parameters"]},
            {p["ParameterKey"]: p["DefaultValue"] for p in declared if "DefaultValue" in p},
        )

    @property
    def chosen(self) -> dict[str, str]:
        """The rest were left at their defaults, and follow those of the next release."""
        return {name: v for name, v in self.values.items() if self.defaults.get(name) != v}


def pin(template_file: Path, given: Mapping[str, str], deployed: Deployed) -> dict[str, str]:
    """Rewrites a built template. Gives the overrides that `sam deploy` must be passed."""
    heading, _, body = template_file.read_text(encoding="utf-8").partition("\n")
    template = yaml.safe_load(body)
    declared = template["Parameters"]
    try:
        check_parameters(declared, given)
    except RunnerError as error:
        raise BuildError(str(error)) from None
    defaults = {name: str(one["Default"]) for name, one in declared.items() if "Default" in one}
    values = {**defaults, **deployed.chosen, **given}
    if missing := sorted(declared.keys() - values.keys()):
        raise BuildError(f"{missing[0]} needs a value. Set it in samconfig.toml.")

    pinned = {name: values[name] for name in _read_by_functions(template)}
    for name, value in pinned.items():
        declared[name] = {
            "Type": "String",
            "Description": declared[name].get("Description", name),
            "AllowedPattern": _only(value),
            "ConstraintDescription": ONLY_BY_MAKE,
            **({"Default": value} if value == defaults.get(name) else {}),
        }
    digest = hashlib.sha256(json.dumps(pinned).encode()).hexdigest()[:16]
    template["Globals"]["Function"]["Environment"]["Variables"]["SETTINGS_DIGEST"] = f"v{digest}"
    body = yaml.safe_dump(template, sort_keys=False)
    template_file.write_text(f"{heading}\n{body}", encoding="utf-8")

    # SAM would keep the stack's value for whatever it is not told.
    followed = (name for name in declared if name in deployed.values)
    return {**{n: values[n] for n in followed if values[n] != deployed.values[n]}, **given}


def _read_by_functions(template: dict[str, Any]) -> list[str]:
    resources = (resource.get("Properties", {}) for resource in template["Resources"].values())
    variables = [one.get("Environment") for one in (template["Globals"]["Function"], *resources)]
    words = _words(variables)
    words |= _words([test for name, test in template["Conditions"].items() if name in words])
    return [name for name in template["Parameters"] if name in words]


def _words(node: object) -> set[str]:
    return set(re.findall(r"\w+", json.dumps(node)))


def _only(value: str) -> str:
    """A pattern in plain ASCII, since CloudFormation may turn any other character into a "?"."""
    other = "[^ ->@-~]+"
    return "^" + other.join(map(re.escape, re.split(other, value))) + "$"
