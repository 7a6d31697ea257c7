"""What the operator has said about themselves and their terms, in the template's parameters."""

from dealt_core.platform import settings


class _Settings:
    operator_name = settings.Optional()
    support_address = settings.Optional()
    terms_url = settings.Optional()
    privacy_url = settings.Optional()
    support_url = settings.Optional()
    terms_version = settings.Required()
    minimum_age = settings.Required()
    hosting_provider = settings.Optional()  # without one, the operator's own server
    mail_provider = settings.Optional()
    log_retention_days = settings.Required()


parameters = _Settings()
