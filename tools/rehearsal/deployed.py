"""A stack in the emulator: deploying it, and looking at what it has done."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dealt_infra.build.deployment import pinned
from dealt_infra.build.parameters import Deployed as DeployedParameters
from dealt_infra.build.tools import Sam, checkout, run
from dealt_infra.runner.process import REGION
from tools.artifact import Artifact
from tools.rehearsal.emulator import Emulator
from tools.rehearsal.shims import shimmed

SENDER = "dealt@example.com"


@dataclass(frozen=True)
class Deployed:
    emulator: Emulator
    name: str

    def deploy(self, artifact: Artifact, *, pinning: bool = True, **parameters: str) -> None:
        """`pinning` is as `make deploy` does, and an earlier release's did not."""
        given = {"SenderAddress": SENDER, **parameters}
        ses = self.emulator.client("sesv2")
        if not ses.list_email_identities()["EmailIdentities"]:
            ses.create_email_identity(EmailIdentity=SENDER)
        sam, template = Sam(checkout()), shimmed(artifact, self.emulator.port)
        overrides = ["--parameter-overrides", *map("=".join, given.items())]
        try:
            if pinning:
                stands = DeployedParameters.read(self.emulator.client("cloudformation"), self.name)
                overrides = pinned(template, given, stands)
            run(
                f"deploy {self.name} to ministack",
                *(sam.program, "deploy", f"--template-file={template}", f"--region={REGION}"),
                *(f"--stack-name={self.name}", "--resolve-s3", "--no-progressbar"),
                *("--capabilities", "CAPABILITY_IAM", *overrides),
                env=sam.environment(self.emulator.environment) | {"SAM_CLI_POLL_DELAY": "0.5"},
            )
        finally:
            template.unlink()

    def change_in_the_console(self, name: str, value: str) -> None:
        kept = (other for other in self.parameters if other != name)
        self.emulator.client("cloudformation").update_stack(
            StackName=self.name,
            UsePreviousTemplate=True,
            Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
            Parameters=[
                {"ParameterKey": name, "ParameterValue": value},
                *({"ParameterKey": other, "UsePreviousValue": True} for other in kept),
            ],
        )

    @property
    def parameters(self) -> Mapping[str, str]:
        return DeployedParameters.read(self.emulator.client("cloudformation"), self.name).values

    def back_up(self) -> str:
        """Gives the name of a copy of the table."""
        copy = f"{self.name}-restored"
        self.emulator.client("dynamodb").restore_table_to_point_in_time(
            SourceTableName=self.resource("Store"),
            TargetTableName=copy,
            UseLatestRestorableTime=True,
        )
        return copy

    def admin(self, sources: Path, *arguments: str) -> None:
        """`dealt admin`, of the release in `sources`."""
        folders = [sources / "infra", *sources.glob("layers/*"), *sources.glob("functions/*")]
        run(
            f"run `dealt admin {arguments[0]}`",
            *(sys.executable, "-m", "dealt_infra", "admin", "--stack", self.name, *arguments),
            env=self.emulator.environment | {"PYTHONPATH": os.pathsep.join(map(str, folders))},
        )

    @property
    def url(self) -> str:
        return f"{self.emulator.url}/_aws/execute-api/{self.resource('HttpApi')}"

    def resource(self, logical: str) -> str:
        stacks = self.emulator.client("cloudformation")
        found = stacks.describe_stack_resource(StackName=self.name, LogicalResourceId=logical)
        return str(found["StackResourceDetail"]["PhysicalResourceId"])

    def schedules(self) -> list[dict[str, Any]]:
        scheduler, group = self.emulator.client("scheduler"), self.resource("Schedules")
        listed = scheduler.list_schedules(GroupName=group)["Schedules"]
        return [scheduler.get_schedule(GroupName=group, Name=one["Name"]) for one in listed]

    def mail_to(self, address: str) -> list[dict[str, Any]]:
        by_account = self.emulator.get("/_ministack/ses/messages")["messages"]
        return [m for sent in by_account.values() for m in sent if address in m["To"]]

    def log(self) -> list[str]:
        pages = self.emulator.client("logs").get_paginator("filter_log_events")
        events = pages.paginate(logGroupName=self.resource("Logs")).search("events")
        return [line for event in events for line in event["message"].splitlines()]
