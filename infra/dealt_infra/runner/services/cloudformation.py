"""What CloudFormation would say of the stack, for the operator's commands."""

from dealt_infra.runner.context import Call, Json, StackContext
from dealt_infra.runner.errors import AwsError
from dealt_infra.runner.template.resolver import STACK_NAME


def outputs(stack_context: StackContext, dev_url: str | None = None) -> dict[str, str]:
    """The template's, with the addresses that the runner answers at."""
    sockets = f"{dev_url or stack_context.url}/_dev/aws/{stack_context.blueprint.socket_stage}"
    return stack_context.blueprint.outputs | {"Url": stack_context.url, "SocketEndpoint": sockets}


def describe(stack_context: StackContext, call: Call) -> Json:
    blueprint, name = stack_context.blueprint, call.request.get("StackName", STACK_NAME)
    if name != STACK_NAME:
        raise AwsError("ValidationError", f"Stack with id {name} does not exist")
    if call.operation == "DescribeStacks":
        values = outputs(stack_context).items()
        parameters = blueprint.parameters.items()
        stack = {
            "StackName": STACK_NAME,
            "StackStatus": "CREATE_COMPLETE",
            "Outputs": [{"OutputKey": key, "OutputValue": value} for key, value in values],
            "Parameters": [{"ParameterKey": k, "ParameterValue": v} for k, v in parameters],
        }
        return {"Stacks": [stack]}
    if call.operation != "DescribeStackResources":
        raise AwsError("InvalidAction", f"The runner has no {call.operation}")
    resources = [
        {
            "StackName": STACK_NAME,
            "LogicalResourceId": logical,
            "PhysicalResourceId": blueprint.attribute(logical),
            "ResourceType": resource["Type"],
            "ResourceStatus": "CREATE_COMPLETE",
        }
        for logical, resource in blueprint.resources.items()
        if call.request.get("LogicalResourceId", logical) == logical
    ]
    return {"StackResources": resources}
