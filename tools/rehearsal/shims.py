"""All that is changed in the built template so that ministack can run it."""

from pathlib import Path
from typing import Any

import yaml

from tools.artifact import Artifact

_SOCKET_HOST = "://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}"


def shimmed(artifact: Artifact, port: int) -> Path:
    """A copy beside the build's own, whose paths are relative."""
    text = artifact.template_file.read_text(encoding="utf-8")
    # AWS's host names do not lead here.
    here = f"://127.0.0.1:{port}/_aws/execute-api/${{SocketApi}}"
    text = text.replace(f"https{_SOCKET_HOST}", f"http{here}").replace(
        f"wss{_SOCKET_HOST}", f"ws{here}"
    )
    template = yaml.safe_load(text)
    template["Resources"] |= _routes(artifact)
    copy = artifact.template_file.with_name("rehearsal.yaml")
    body = yaml.safe_dump(template, sort_keys=False)
    copy.write_text(f"# For ministack.\n{body}", encoding="utf-8")
    return copy


def _routes(artifact: Artifact) -> dict[str, Any]:
    """ministack ignores an HTTP API's OpenAPI body, which is where SAM puts the routes."""
    aliased = "AutoPublishAlias" in artifact.template["Globals"]["Function"]
    resources = {}
    for function, properties in artifact.functions.items():
        for name, event in properties.get("Events", {}).items():
            if event["Type"] != "HttpApi":
                continue
            target = {"Ref": f"{function}.Alias"} if aliased else {"Fn::GetAtt": [function, "Arn"]}
            resources[f"Shim{function}"] = _of_the_api(
                "Integration",
                IntegrationType="AWS_PROXY",
                IntegrationUri=target,
                PayloadFormatVersion="2.0",
            )
            resources[f"Shim{function}{name}"] = _of_the_api(
                "Route",
                RouteKey="{Method} {Path}".format(**event["Properties"]),
                Target={"Fn::Sub": f"integrations/${{Shim{function}}}"},
            )
    return resources


def _of_the_api(kind: str, **properties: object) -> dict[str, Any]:
    return {
        "Type": f"AWS::ApiGatewayV2::{kind}",
        "Properties": {"ApiId": {"Ref": "HttpApi"}, **properties},
    }
