"""The environment variables that template.yaml gives the functions, with their types.

A setting is an attribute, named as its variable is but in lower case. It is read when it is used,
since each function has only some of them. A module may declare a class of settings of its own.
pydantic-settings would add half to Crapette's cold start.
"""

import os
from typing import Generic, TypeVar

T = TypeVar("T")


class Setting(Generic[T]):
    def __set_name__(self, owner: type, name: str) -> None:
        self.variable = name.upper()

    def __get__(self, instance: object, owner: type) -> T:
        return self.parse(os.environ.get(self.variable, "").strip())

    def parse(self, value: str) -> T:
        raise NotImplementedError


class Required(Setting[str]):
    def parse(self, value: str) -> str:
        if not value:
            raise RuntimeError(f"{self.variable} is not set; template.yaml gives it to a function")
        return value


class Optional(Setting[str | None]):
    """An empty template parameter means that its feature is off."""

    def parse(self, value: str) -> str | None:
        return value or None


class Listed(Setting[list[str]]):
    """With commas."""

    def parse(self, value: str) -> list[str]:
        return [entry.strip() for entry in value.split(",") if entry.strip()]


class Settings:
    aws_region = Required()
    store_name = Required()
    custom_url = Optional()
    public_url = Required()
    socket_url = Required()
    socket_endpoint = Required()
    sender_address = Required()
    mail_settings = Required()
    apns_application_arn = Optional()
    fcm_application_arn = Optional()
    schedule_group = Required()
    scheduler_role_arn = Required()
    deadlines_arn = Required()
    alerts_topic_arn = Required()
    apple_app_ids = Listed()
    android_package = Optional()
    android_fingerprints = Listed()
    filter_words = Listed()
    powertools_metrics_namespace = Optional()


env = Settings()
