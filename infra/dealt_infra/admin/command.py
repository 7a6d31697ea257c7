"""`dealt admin`: its arguments, and what is printed."""

import getpass
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable

import boto3
from botocore.exceptions import BotoCoreError, ClientError

from dealt_core.admin import brake, dares, decks, log, players, reports, stats, tables
from dealt_core.admin.answers import Refusal, Row
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError
from dealt_core.platform.store import NewerFormat
from dealt_core.texts import Locale
from dealt_infra.admin import check, deck_file, failures, restore, suppression, target
from dealt_infra.admin.terminal import as_json, as_text, confirm, harmless

Action = Callable[[Namespace], Row | list[Row]]

_PLAYER = "a player's id, or their confirmed email address"
_DARE = "as `reports` and `deck` name it, such as piso:12"
_TABLE = "a table's id"
_DECK = "a deck's id"
_DEFAULTS = {"url": None, "stack": None, "region": None, "profile": None, "json": False}


def main(argv: list[str]) -> int:
    parser = _parser()
    given = Namespace(**_DEFAULTS | vars(parser.parse_args(argv)))
    if given.url is not None and given.stack is not None:
        parser.error("give --url or --stack, not both")
    if not given.stack and (given.stack == "" or given.region or given.profile):
        parser.error("a deployed stack needs --stack and its name")
    try:
        if given.stack:
            given.target = target.deployed(given.stack, region=given.region, profile=given.profile)
        else:
            given.target = target.local(target.LOCAL_URL if given.url is None else given.url)
        with log.signed(f"{_user()} (dealt admin)"):
            answer = given.action(given)
        _print(as_json(answer) if given.json else given.shown(answer))
    except (Refusal, BotoCoreError, ClientError) as error:
        return _fail(str(error))
    except RetryableError as error:
        return _fail(f"The store is busy or out of reach ({error}). It is safe to run this again.")
    except NewerFormat as error:
        return _fail(f"The stack is newer than this copy of Dealt: {error}.")
    except Problem as problem:
        return _fail(f"The stack refused: {problem.code}.")
    except KeyboardInterrupt:
        return 130
    return int(bool(given.verdict) and not all(row[given.verdict] for row in answer))


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        return "somebody"


def _delete(given: Namespace) -> Row:
    if not given.yes:
        confirm(players.show(given.player), "Delete this player for good?")
    return players.delete(given.player)


def _roll_back(given: Namespace) -> Row:
    with log.doing("roll-back", given.table):
        return restore.roll_back(given.target, given.table, yes=given.yes)


def _print(text: str) -> None:
    try:
        sys.stdout.buffer.write(f"{text}\n".encode())
        sys.stdout.flush()
    except BrokenPipeError:  # `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    print(f"dealt admin: {harmless(message)}", file=sys.stderr)
    return 1


def _parser() -> ArgumentParser:
    # With no defaults of their own, these can come before the command or after it.
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    shared.add_argument("--url", help=f"a local `dealt serve` (default: {target.LOCAL_URL})")
    shared.add_argument("--stack", metavar="NAME", help="a deployed stack, with your credentials")
    shared.add_argument("--region", help="the stack's AWS Region")
    shared.add_argument("--profile", help="an AWS profile")
    shared.add_argument("--json", action="store_true", help="answer in JSON")
    parser = ArgumentParser(
        prog="dealt admin", description="Look after a local or a deployed stack.", parents=[shared]
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, summary: str, action: Action, **arguments: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, parents=[shared])
        command.set_defaults(action=action, shown=as_text, verdict=None)
        for argument, explanation in arguments.items():
            command.add_argument(argument, help=explanation)
        return command

    listing = add("reports", "list open reports", lambda a: reports.listing(closed_too=a.all))
    listing.add_argument("--all", action="store_true", help="closed ones too")
    add(
        "report",
        "show a report with its context",
        lambda a: reports.show(a.report),
        report="its id",
    )
    closing = add("close", "close reports", lambda a: reports.close(a.report, note=a.note))
    closing.add_argument("report", nargs="+", help="a report's id")
    closing.add_argument("--note", help="what you did about it")
    add("table", "show a table", lambda a: tables.show(a.table), table=_TABLE)
    add("close-table", "end a table for good", lambda a: tables.close(a.table), table=_TABLE)
    add(
        "remove-note",
        "delete a note",
        lambda a: tables.remove_note(a.table, a.note),
        table=_TABLE,
        note="a note's id",
    )
    add(
        "remove-dare",
        "delete a dare that a player wrote at a table",
        lambda a: tables.remove_dare(a.table, a.dare),
        table=_TABLE,
        dare="its number, from the report or the table",
    )

    add("deck", "list a deck's dares", lambda a: dares.in_deck(a.deck), deck=_DECK)
    add("withdraw", "take a dare out of play", lambda a: dares.withdraw(a.dare), dare=_DARE)
    add("restore", "put a withdrawn dare back", lambda a: dares.restore(a.dare), dare=_DARE)
    add("withdrawn", "list the withdrawn dares", lambda a: dares.listing())
    add(
        "withdraw-deck",
        "take a whole deck out of play",
        lambda a: decks.withdraw(a.deck),
        deck=_DECK,
    )
    add("restore-deck", "put a withdrawn deck back", lambda a: decks.restore(a.deck), deck=_DECK)
    add(
        "publish",
        "add or update a deck for everybody",
        lambda a: deck_file.publish(a.file),
        file="a JSON file, like a built-in deck's",
    )
    counting = add("stats", "count players and games by day", lambda a: stats.report(a.days))
    counting.add_argument("--days", type=int, default=14, help="how many, back from today")

    add("player", "show a player", lambda a: players.show(a.player), player=_PLAYER)
    add(
        "reset-name",
        "replace a player's name",
        lambda a: players.reset_name(a.player),
        player=_PLAYER,
    )
    warning = add(
        "warn",
        "warn a player",
        lambda a: players.warn(a.player, rule=a.rule, reason=a.reason),
        player=_PLAYER,
    )
    banning = add(
        "ban",
        "stop a player from playing",
        lambda a: players.ban(a.player, rule=a.rule, reason=a.reason, days=a.days),
        player=_PLAYER,
    )
    banning.add_argument("--days", type=int, help="how long it lasts (default: for good)")
    for command in (warning, banning):
        command.add_argument("--rule", choices=players.rules(), help="a reason, in their language")
        command.add_argument("--reason", metavar="TEXT", help="your own words, which they read")
    add("unban", "let them play again", lambda a: players.unban(a.player), player=_PLAYER)
    exporting = add(
        "export", "print all their data", lambda a: players.export(a.player), player=_PLAYER
    )
    exporting.set_defaults(shown=as_json)
    deleting = add("delete", "delete a player", _delete, player=_PLAYER)
    add(
        "unsuppress",
        "mail an address again that bounced or complained",
        lambda a: suppression.unsuppress(a.target, a.email),
        email="an email address",
    )

    add("brake", "show the sign-ups, the banner and your words", lambda a: brake.show())
    add("pause-sign-ups", "take no new players", lambda a: brake.pause_sign_ups())
    add("resume-sign-ups", "take new players again", lambda a: brake.resume_sign_ups())
    banner = add(
        "banner",
        "show a line to all players",
        lambda a: brake.set_banner({locale.value: getattr(a, locale) for locale in Locale}),
    )
    for locale in Locale:
        banner.add_argument(f"--{locale}", metavar="TEXT", help="the line in that language")
    add("clear-banner", "take the banner down", lambda a: brake.clear_banner())
    for command in (
        add("add-words", "add words to the filter", lambda a: brake.add_words(a.word)),
        add("remove-words", "take your words off it", lambda a: brake.remove_words(a.word)),
    ):
        command.add_argument("word", nargs="+", help="a word, or a phrase in quotes")
    logged = add("log", "list who did what, newest first", lambda a: log.page(before=a.before))
    logged.add_argument("--before", metavar="ENTRY", help="go on from this entry")

    checking = add(
        "check", "try what a launch needs", lambda a: check.check(a.target, boto3.Session())
    )
    checking.set_defaults(shown=check.as_text, verdict="ok")
    add("failures", "list the work that failed every retry", lambda a: failures.listing(a.target))
    replaying = add("replay", "run that work again", lambda a: failures.replay(a.target))
    replaying.set_defaults(verdict="replayed")
    add(
        "discard",
        "give up on a failure that cannot be replayed",
        lambda a: failures.discard(a.target, a.failure),
        failure="a failure's id",
    )
    rolling = add(
        "roll-back",
        "replace the stack's data with a restored backup",
        _roll_back,
        table="the DynamoDB table that the backup was restored into",
    )
    for command in (deleting, rolling):
        command.add_argument("--yes", action="store_true", help="do not ask first")
    return parser
