"""What an app needs to know of this deployment before anybody signs in."""

from dataclasses import dataclass

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from dealt_core.http.request import current
from dealt_core.notifications import devices, subscriptions
from dealt_core.notifications.devices import Platform
from dealt_core.platform.settings import Optional, Required
from dealt_players.common import about
from dealt_players.passkeys import site

router = APIGatewayHttpRouter()


class _Settings:
    terms_version = Optional()
    minimum_age = Required()
    oldest_app_version = Optional()


@dataclass(frozen=True)
class Config:
    push_platforms: list[Platform]
    web_push_key: str | None
    terms_url: str
    privacy_url: str
    support_url: str
    terms_version: str
    minimum_age: int
    oldest_app_version: str | None
    passkey_host: str | None


@router.get("/v1/config", **about("get_config", "This deployment's push key, terms and links"))
def get_config() -> Config:
    base_url, settings = current().base_url, _Settings()
    platforms = [platform for platform in Platform if devices.sns_arn(platform)]
    return Config(
        push_platforms=platforms,
        web_push_key=subscriptions.vapid_key().public if Platform.WEB in platforms else None,
        terms_url=f"{base_url}/terms",
        privacy_url=f"{base_url}/privacy",
        support_url=f"{base_url}/support",
        terms_version=settings.terms_version or "1",
        minimum_age=int(settings.minimum_age),
        oldest_app_version=settings.oldest_app_version,
        passkey_host=site.host(),
    )
