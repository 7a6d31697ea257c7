"""`dealt serve`."""

import argparse
import asyncio
import errno
import os
import re
import socket
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from dealt_infra.runner.errors import RunnerError
from dealt_infra.runner.process import DUMMY_AWS
from dealt_infra.runner.services.smtp import Relay

LOOPBACK = "127.0.0.1"
# How long a running function may keep a finished frame from its socket. Python's own is 5 ms.
SWITCH_SECONDS = 0.0005


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    if options.dev_port is not None and not options.public_url:
        parser.error("--dev-port needs --public-url")
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(DUMMY_AWS)
    try:
        _serve(options)
    except RunnerError as error:
        print(f"dealt serve: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dealt serve", description="Run the whole stack on this machine, with no AWS account."
    )
    add = parser.add_argument
    add("--port", type=_port, default=8000, help="default 8000; 0 takes any free one")
    add("--host", default=LOOPBACK, help=f"the address to listen on; default {LOOPBACK}")
    add("--data", type=Path, default=Path(".dealt"), metavar="DIR", help="default ./.dealt")
    add("--limit-loopback", action="store_true", help="rate-limit this machine's address too")
    add(
        "--parameter",
        type=_parameter,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a parameter of template.yaml; may be repeated",
    )
    add("--template", type=Path, metavar="FILE", help="run this in place of template.yaml")
    add("--socket-idle", type=_seconds, metavar="SECONDS", help="cut quiet sockets; default 600")
    add("--socket-life", type=_seconds, metavar="SECONDS", help="cut any socket; default 7200")
    add(
        "--public-url",
        type=_public_url,
        metavar="URL",
        help="where a tunnel or proxy on this machine serves --port; /_dev moves to --dev-port",
    )
    add("--dev-port", type=_port, metavar="PORT", help="with --public-url; default any free one")
    add(
        "--smtp",
        type=_relay,
        metavar="URL",
        help="send mail for real, through smtp://USER@HOST:PORT or smtps://...; "
        "the password is in DEALT_SMTP_PASSWORD, or in the URL",
    )
    add("--send-web-push", action="store_true", help="send browsers their pushes for real")
    return parser


def _serve(options: argparse.Namespace) -> None:
    with ExitStack() as held:
        listeners = [held.enter_context(_listen(options.host, options.port))]
        bound, port = listeners[0].getsockname()[:2]
        here = f"http://{'[::1]' if bound == '::1' else LOOPBACK}:{port}"
        name = f"[{options.host}]" if ":" in options.host else options.host
        url = here if bound in ("0.0.0.0", "::") else f"http://{name}:{port}"
        if bound not in (LOOPBACK, "0.0.0.0", "::1"):
            listeners.append(held.enter_context(_listen(LOOPBACK, port)))  # for /_dev
        tunnel, dev_port = "", None
        if options.public_url:
            listeners.append(
                held.enter_context(_listen(LOOPBACK, options.dev_port or 0, "--dev-port"))
            )
            tunnel, dev_port = f"  Tunnel to       {here}\n", listeners[-1].getsockname()[1]
            url, here = options.public_url, f"http://{LOOPBACK}:{dev_port}"

        # Imported late, so that a wrong option or a taken port is told at once.
        from dealt_infra.runner.serving.server import serve
        from dealt_infra.runner.serving.terminal import Terminal
        from dealt_infra.runner.serving.websockets import Lifetimes
        from dealt_infra.runner.stack import Stack

        terminal = held.enter_context(closing(Terminal()))
        stack = Stack(
            options.data,
            dict(options.parameter),
            deliver=False,
            url=url,
            template=options.template,
            on_trouble=terminal.trouble,
            smtp=options.smtp,
            send_web_push=options.send_web_push,
            public=bool(options.public_url),
        )
        stack.stack_context.say = terminal.say
        held.enter_context(stack)
        unmailed = "No mail reaches players without --smtp.\n" * bool(tunnel and not options.smtp)
        moderator = stack.blueprint.functions["ConsoleFunction"].environment["OPERATOR_ADDRESS"]
        greeting = (
            f"Dealt is up, with its data in {options.data}. Ctrl-C stops it.\n{unmailed}{tunnel}"
            f"  Play at         {url}\n"
            f"  Mail and clock  {here}/_dev\n"
            f"  The console     {url}/operator, as {moderator}\n"
            f"  The API         {url}/docs"
        )
        lifetimes = Lifetimes(
            idle=options.socket_idle or Lifetimes.idle, whole=options.socket_life or Lifetimes.whole
        )
        sys.setswitchinterval(SWITCH_SECONDS)
        asyncio.run(
            serve(
                stack,
                listeners,
                terminal,
                greeting=greeting,
                lifetimes=lifetimes,
                limit_loopback=options.limit_loopback,
                dev_port=dev_port,
            )
        )


def _listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise RunnerError(f"Port {port} is in use. Choose another with {option}.") from None
        raise RunnerError(f"Cannot listen on {host!r}, port {port}: {error}") from None


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _public_url(text: str) -> str:
    pattern = r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?"
    if not (found := re.fullmatch(pattern, text.strip().lower())):
        raise argparse.ArgumentTypeError("must be like https://dealt.example, with no path")
    scheme, host, port = found.groups()
    usual = port in (None, {"http": "80", "https": "443"}[scheme])  # as browsers spell an origin
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def _relay(text: str) -> Relay:
    try:
        return Relay.parse(text, os.environ.get("DEALT_SMTP_PASSWORD", ""))
    except ValueError:  # argparse's own message would print the password
        raise argparse.ArgumentTypeError("must be like smtp://user@mail.example:587") from None


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**9:
        raise argparse.ArgumentTypeError("must be a whole number of seconds, from 1")
    return int(text)


def _parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be NAME=VALUE")
    return name, value
