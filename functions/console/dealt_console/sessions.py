"""Who may use the console, and the cookie that says so. A player's token means nothing here."""

from contextlib import suppress
from datetime import timedelta
from urllib.parse import urlsplit

from dealt_core import chance, clock
from dealt_core.http.commands import commit_with_secret
from dealt_core.http.request import current
from dealt_core.platform import store
from dealt_core.platform.settings import Listed, Required
from dealt_core.platform.store import Write
from dealt_core.players import addresses
from dealt_core.players.console_passes import ConsolePass

LASTS = timedelta(hours=1)


class _Settings:
    operator_address = Required()
    moderators = Listed()


def may_moderate(email: str) -> bool:
    settings = _Settings()
    for named in (settings.operator_address, *settings.moderators):
        with suppress(ValueError):  # one slip in the list must not shut the others out
            if addresses.clean(named) == email:
                return True
    return False


def moderator() -> str | None:
    """The list is checked each time, so taking an address off it ends that session."""
    secret = current().cookies.get(_cookie())
    session = store.get(ConsolePass.session(secret)) if secret else None
    return session.moderator if session and may_moderate(session.moderator) else None


def begin(email: str, *spending: Write) -> None:
    secret = chance.new_secret()
    key = ConsolePass.session(secret)
    session = key.new(moderator=email, ttl=clock.epoch(clock.now() + LASTS))
    commit_with_secret(store.put(session), *spending, landed=lambda: store.get(key))
    _set_cookie(secret, LASTS)


def end() -> None:
    store.try_write(store.delete(ConsolePass.session(current().cookies[_cookie()])))
    _set_cookie("", timedelta())


def _cookie() -> str:
    site = urlsplit(current().base_url)
    # `__Host-` keeps a neighbouring subdomain from setting it. Ports share their cookies.
    return f"{'__Host-' if site.scheme == 'https' else ''}dealt{site.port or ''}_console"


def _set_cookie(secret: str, lasts: timedelta) -> None:
    request = current()
    secure = "; Secure" if request.base_url.startswith("https:") else ""
    # Lax, so that the link in an alert finds its reader signed in. No link changes anything.
    rules = f"Max-Age={int(lasts.total_seconds())}; Path=/; HttpOnly; SameSite=Lax{secure}"
    request.set_cookies.append(f"{_cookie()}={secret}; {rules}")
