"""What a chat shows under an invite's link: the host and the game, and nothing from a deck."""

from dealt_core.games import invites
from dealt_core.games.invites import Game
from dealt_core.games.matches import repository as matches
from dealt_core.games.matches.items import MatchItem
from dealt_core.games.tables import repository as tables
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
    game = Game(path.split("/")[1])
    try:
        host = _host(game, *invites.read_link(path, game))
    except Exception as error:  # the invite must open, with or without its preview
        logger.warning("no preview", error=type(error).__name__)
        return None
    if host is None or not host.active:
        return None
    title, about = _TEXTS[game]
    # A chat does not say its language, and the host's is the best guess at their friends'.
    locale, name = host.language, moderation.mask(host.name)
    return Preview(locale.text(title, host=name), locale.text(about), locale, base_url)


def _host(game: Game, target: str, secret: str) -> Profile | None:
    host = target and (_of_table if game is Game.TABLE else _of_match)(target, secret)
    return store.read(Profile.key(host)).get(Profile.key(host)) if host else None


def _of_table(table_id: str, secret: str) -> str | None:
    stored = tables.load(store.read(*tables.keys(table_id)), table_id)
    if stored and stored.table.seated and invites.opens(secret, kept=stored.table.invite.secret):
        return stored.table.host
    return None


def _of_match(match_id: str, secret: str) -> str | None:
    stored = matches.load(match_id, store.read(MatchItem.key(match_id)))
    if stored and stored.match.invite and invites.opens(secret, kept=stored.match.invite.secret):
        return stored.match.players[0]
    return None
