"""Signing in by a mailed code.

Anybody can ask for a moderator's codes until the day's are spent. So each mail also holds a link
that lasts for a day, and the moderator always has a way in.
"""

from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlencode

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_console import replies, sessions
from dealt_console.forms import HOME, form, query, within_console
from dealt_console.replies import Reply
from dealt_core import chance, clock
from dealt_core.http.commands import commit_with_secret
from dealt_core.http.request import current
from dealt_core.notifications.mail import layout, ses
from dealt_core.platform import problems, store
from dealt_core.platform.logs import logger
from dealt_core.platform.outbox import RetryLater
from dealt_core.platform.problems import Problem
from dealt_core.platform.retries import RetryableError, retry_on_conflict
from dealt_core.players import addresses, mail_codes
from dealt_core.players.console_passes import ConsolePass, code_key
from dealt_core.players.rate_limits import DAY, HOUR, Limit, Quota
from dealt_core.texts import Locale

ASK, CODE, LINK = PATHS = (f"{HOME}/sign-in", f"{HOME}/code", f"{HOME}/link")

LINK_LASTS = timedelta(days=1)
# Named apart from the players' limits, so that neither can use up the other's.
CODES_TO_INBOX_DAILY = Limit("console-day", 20, DAY)
CODES_FOR_ONE_ASKER = (Limit("console-asker-day", 10, DAY), Limit("console-asker", 5, HOUR))
CODES_BY_IP = Limit("console", 30, HOUR)

router = APIGatewayHttpRouter()


@router.get(ASK)
def ask_page() -> Reply:
    return replies.page("sign_in", then=within_console(query()["then"]), fault=None, email="")


@router.post(ASK)
def ask() -> Reply:
    """Any other address gets the same answer, and no mail."""
    typed, then = form()["email"], within_console(form()["then"])

    def refused(fault: str, status: int) -> Reply:
        return replies.page("sign_in", HTTPStatus(status), then=then, fault=fault, email=typed)

    try:
        email = addresses.clean(typed)
    except ValueError:
        return refused("That is not an email address.", HTTPStatus.UNPROCESSABLE_ENTITY)
    try:
        request = retry_on_conflict(lambda: _issue(email, then))
    except Problem as limited:
        if limited.code != "rate_limited":
            raise
        wait = Locale.EN.say(problems.wait(limited.retry_after or 1))
        way_in = f"Too many codes. Use the link in a mail that you already have, or wait {wait}."
        return refused(way_in, limited.status)
    return replies.redirect(f"{CODE}?{urlencode({'request': request, 'then': then})}")


@router.get(CODE)
def code_page() -> Reply:
    given = query()
    return replies.page(
        "code", request=given["request"], then=within_console(given["then"]), wrong=False
    )


@router.post(CODE)
def check_code() -> Reply:
    given, then = form(), within_console(form()["then"])
    code, typed = store.get(code_key(given["request"])), mail_codes.as_typed(given["code"])
    right = code is not None and code.opens(typed, request=current().id, network="")
    if code and right and code.email and _begun(code.email, *code.using()):
        return replies.redirect(then)
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    return replies.page("code", status, request=given["request"], then=then, wrong=True)


@router.get(LINK)
def link_page() -> Reply:
    """Mail scanners open every link, so this only asks."""
    return replies.page("link", secret=query()["secret"])


@router.post(LINK)
def use_link() -> Reply:
    key = ConsolePass.link(form()["secret"])
    link = store.get(key)
    if link and _begun(link.moderator, store.delete(key, ConsolePass.pk.exists())):
        return replies.redirect(link.then)
    return replies.trouble("That link has been used, or has expired.", HTTPStatus.FORBIDDEN)


@router.post(f"{HOME}/sign-out")
def sign_out() -> Reply:
    sessions.end()
    return replies.redirect(ASK)


def _begun(email: str, *spending: store.Write) -> bool:
    if not sessions.may_moderate(email):
        return False
    try:
        sessions.begin(email, *spending)
    except store.ConditionFailed:
        return False  # another request has just used it
    return True


def _issue(email: str, then: str) -> str:
    """Gives the secret by which the asker's browser names this code."""
    quotas, known = _quotas(email), sessions.may_moderate(email)
    found = store.read(*(quota.key for quota in quotas))
    writes = [quota.spending(found) for quota in quotas]
    request, secret = chance.new_secret(128), chance.new_secret()
    link = ConsolePass.link(secret).new(
        moderator=email, then=then, ttl=clock.epoch(clock.now() + LINK_LASTS)
    )
    whose = {"email": email, "link": link.pk} if known else {}
    code, item = mail_codes.draw(code_key(request), **whose)
    writes += [store.put(link)] if known else []
    commit_with_secret(item.issuing(), *writes, landed=item.issued)
    if known:
        _mail(email, code, f"{current().base_url}{LINK}?secret={secret}")
    return request


def _quotas(email: str) -> list[Quota]:
    ip = current().ip
    askers = (limit.asked_from(ip).for_email(email) for limit in CODES_FOR_ONE_ASKER)
    return [CODES_TO_INBOX_DAILY.for_email(email), *askers, CODES_BY_IP.for_ip(ip)]


def _mail(email: str, code: str, link: str) -> None:
    title = "Your code for the console"
    facts = {"title": title, "code": code, "sign_in_link": link}
    letter = layout.email("code", Locale.EN, subject=f"Dealt: {title}", **facts)
    try:
        # One bounce must not shut a moderator out. The limits above keep these mails few.
        ses.send(letter, to=email, even_if_suppressed=True)
    except (ses.Undeliverable, RetryLater, RetryableError) as refusal:
        # Saying so would tell a stranger who the moderators are. The error sets off an alarm.
        logger.error("console code not mailed", cause=str(refusal))
