"""The mail that carries a six-digit code. It holds no text that a user chose."""

from dealt_core.notifications.mail import layout
from dealt_core.notifications.mail.ses import send
from dealt_core.texts import Locale


def send_code(*, to: str, code: str, locale: Locale, sign_in_link: str = "") -> None:
    title = locale.text("mail.code.sign_in" if sign_in_link else "mail.code.confirm")
    facts = {"title": title, "code": code, "sign_in_link": sign_in_link}
    send(layout.email("code", locale, subject=f"Dealt: {title}", **facts), to=to)
