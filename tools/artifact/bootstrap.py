"""Stands in for Lambda's runtime inside a build. `Artifact.invoke` runs it; nothing imports it."""

import json
import sys
import time
from importlib import import_module
from types import SimpleNamespace
from typing import Any

order = json.load(sys.stdin)
compiled: list[str] = []


def note_compiling(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "compile" and str(arguments[1]).endswith(".py"):
        compiled.append(str(arguments[1]))


def peak_megabytes() -> float:
    # Not getrusage, whose peak carries over from the parent process.
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


sys.addaudithook(note_compiling)
context = SimpleNamespace(
    function_name=order["name"],
    function_version="$LATEST",
    invoked_function_arn=f"arn:aws:lambda:us-east-1:123456789012:function:{order['name']}",
    memory_limit_in_mb="1024",
    aws_request_id="00000000-0000-4000-8000-000000000000",
    get_remaining_time_in_millis=lambda: 10_000,
)

moments = [time.perf_counter()]
module, _, name = order["handler"].rpartition(".")
handler = getattr(import_module(module), name)
moments.append(time.perf_counter())
answers = []
for event in order["events"]:
    answers.append(handler(event, context))
    moments.append(time.perf_counter())

files = {name: vars(module).get("__file__") for name, module in list(sys.modules.items())}
report = {
    "answers": answers,
    "import_seconds": moments[1] - moments[0],
    "first_call_seconds": moments[2] - moments[1] if answers else 0.0,
    "peak_megabytes": peak_megabytes(),
    "modules": {name: file for name, file in files.items() if file},
    "compiled": compiled,
}
print("\n" + json.dumps(report))
