"""The questions before a first deployment.

`sam deploy --guided` wants a yes for each route that has no gateway authorizer, which is all of
them, and gives up at the first plain Enter.
"""

import json
import os
import re

from dealt_infra.build.tools import BuildError

_ADDRESS = r"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+"
_STACK = r"[A-Za-z][A-Za-z0-9-]{0,23}"
_OPTIONAL = (
    ("OperatorAddress", "Address for alarms and reports (empty for the sender)", f"({_ADDRESS})?"),
    ("OperatorName", "Your name, for the terms and the privacy policy", r'[^"\\]{0,100}'),
    ("SupportAddress", "Public address for players (empty for the sender)", f"({_ADDRESS})?"),
)


def interview(environment: str = "default", earlier: str | None = None) -> str:
    """A samconfig.toml: the `earlier` one, with a section for this environment."""
    print("A new stack needs a few answers. docs/operations.md explains them.")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or "us-east-1"
    usual = "dealt" if environment == "default" else f"dealt-{environment}"
    # Names that CloudFormation makes from the stack's must fit in 64 characters.
    stack = _ask("Stack name (up to 24 letters, digits and -)", _STACK, usual)
    region = _ask("AWS Region", r"[a-z]{2}(-[a-z]+)+-\d+", region)
    parameters = [f"SenderAddress={_ask('Address that mail comes from', _ADDRESS)}"]
    for name, question, pattern in _OPTIONAL:
        if answer := _ask(question, pattern):
            parameters.append(f'{name}="{answer}"')
    settings = {
        "stack_name": stack,
        "region": region,
        "resolve_s3": True,
        "s3_prefix": stack,
        "confirm_changeset": True,
        "fail_on_empty_changeset": False,
        "parameter_overrides": parameters,
    }
    lines = "".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()
    )
    return (earlier or "version = 0.1\n") + f"\n[{environment}.deploy.parameters]\n{lines}"


def _ask(question: str, pattern: str, default: str = "") -> str:
    while True:
        try:
            answer = input(f"{question} [{default}]: " if default else f"{question}: ").strip()
        except EOFError:
            raise BuildError(
                "There is nobody to ask. To deploy without questions, pass --stack-name, --region"
                " and --parameter-overrides SenderAddress=..."
            ) from None
        if re.fullmatch(pattern, answer or default, re.ASCII):
            return answer or default
        print("That is not valid.")
