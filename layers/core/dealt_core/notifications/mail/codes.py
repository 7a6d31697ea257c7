"""The mail that carries a six-digit code. It holds no link, and no text that a user chose."""

from dealt_core.notifications.mail import layout
from dealt_core.notifications.mail.ses import send
from dealt_core.texts import Locale


def send_code(*, to: str, code: str, locale: Locale, signing_in: bool) -> None:
    title = locale.text("mail.code.sign_in" if signing_in else "mail.code.confirm")
    send(layout.email("code", locale, subject=f"Dealt: {title}", title=title, code=code), to=to)
