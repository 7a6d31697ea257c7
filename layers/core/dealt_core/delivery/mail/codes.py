"""The mail that carries a six-digit code. It holds no link, and no text that a user chose."""

from html import escape

from dealt_core.delivery.mail import layout
from dealt_core.delivery.mail.ses import Email, send
from dealt_core.texts import Locale

_SIGN_IN = ("Tu código para entrar", "Your sign-in code")
_CONFIRM = ("Confirma tu correo", "Confirm your email")
_LEAD = ("Escribe este código en Dealt.", "Type this code into Dealt.")
_LASTS = (
    "Sirve una sola vez, durante 15 minutos. No se lo des a nadie.",
    "It works once, for 15 minutes. Don't give it to anyone.",
)
_NOT_YOU = (
    "Si no lo has pedido tú, ignora este mensaje: no cambiará nada.",
    "If you didn't ask for it, ignore this message: nothing will change.",
)


def send_code(*, to: str, code: str, locale: Locale, signing_in: bool) -> None:
    title = locale.pick(_SIGN_IN if signing_in else _CONFIRM)
    lead, lasts, not_you = (locale.pick(pair) for pair in (_LEAD, _LASTS, _NOT_YOU))
    digits = (
        f'<p style="margin:0 0 18px;padding:18px 0;border:2px solid {layout.INK};'
        f"border-radius:14px;background:#ffffff;text-align:center;letter-spacing:8px;"
        f'font:700 36px {layout.SANS};color:{layout.INK}">{escape(code)}</p>'
    )
    html = layout.framed(
        locale,
        title=title,
        lead=lead,
        body_html=digits + layout.paragraph(lasts),
        foot_html=escape(not_you),
    )
    send(Email(f"Dealt: {title}", f"{lead}\n\n{code}\n\n{lasts}\n{not_you}\n", html), to=to)
