"""What a chat shows under an invite's link: the host and the game, and nothing from a deck."""

from dealt_core.games import invites
from dealt_core.games.invites import Game, Pasted
from dealt_core.games.matches import previews as matches
from dealt_core.games.tables import previews as tables
from dealt_core.platform import store
from dealt_core.platform.logs import logger
from dealt_core.players import moderation
from dealt_core.players.profiles import Profile
from dealt_web.pages import Preview

_TEXTS = {
    Game.TABLE: ("pages.preview.table", "pages.preview.table_about"),
    Game.MATCH: ("pages.preview.match", "pages.preview.match_about"),
}


def of(path: str, base_url: str) -> Preview | None:
    link = invites.read(path)
    try:
        host = _host(link)
    except Exception as error:  # the invite must open, with or without its preview
        logger.warning("no preview", error=type(error).__name__)
        return None
    if link.game is None or host is None or not host.active:
        return None
    title, about = _TEXTS[link.game]
    # A chat does not say its language, and the host's is the best guess at their friends'.
    locale, name = host.language, moderation.mask(host.name)
    return Preview(locale.text(title, host=name), locale.text(about), locale, base_url)


def _host(link: Pasted) -> Profile | None:
    host = link.game and (_of_table if link.game is Game.TABLE else _of_match)(link)
    return store.read(Profile.key(host)).get(Profile.key(host)) if host else None


def _of_table(link: Pasted) -> str | None:
    stored = tables.opened(store.read(), link)
    return stored.table.host if stored and stored.table.seated else None


def _of_match(link: Pasted) -> str | None:
    match = matches.opened(store.read(), link)
    return match.players[0] if match else None
