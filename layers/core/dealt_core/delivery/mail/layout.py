"""The frame around our emails and the unsubscribe page.

Mail apps drop most CSS, hence tables and inline styles. There are no images to block.
"""

from html import escape

from dealt_core.texts import Locale

INK, PAPER, ACCENT, GOLD = "#1d1530", "#fff8ec", "#d5332a", "#f5b83d"
MUTED, RULE = "#665d78", "#eadfcb"
SANS = "-apple-system,BlinkMacSystemFont,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
SERIF = "Georgia,'Times New Roman',serif"
WRAP = "overflow-wrap:anywhere;word-break:break-word"
LAYOUT_TABLE = 'role="presentation" width="100%" cellpadding="0" cellspacing="0"'
BUTTON = (
    f"display:inline-block;padding:14px 28px;border:0;border-radius:999px;background:{ACCENT};"
    f"color:#ffffff;font:700 16px {SANS};text-decoration:none;cursor:pointer"
)


def framed(locale: Locale, *, title: str, lead: str, body_html: str, foot_html: str = "") -> str:
    """`title` and `lead` are plain text; whatever is named `_html` is escaped already."""
    return f"""<!doctype html>
<html lang="{locale}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light only">
<title>{escape(title)}</title>
</head>
<body style="margin:0;background:#efe6d5;color:{INK};font:16px/1.5 {SANS}">
<table {LAYOUT_TABLE}><tr><td align="center" style="padding:16px 10px">
<table {LAYOUT_TABLE} style="max-width:520px;text-align:left">
<tr><td style="padding:26px 22px 24px;background:{INK};border-radius:20px 20px 0 0">
<div style="font:700 13px {SANS};letter-spacing:4px;color:{GOLD}">DEALT</div>
<h1 style="margin:14px 0 6px;font:700 32px/1.15 {SERIF};color:#ffffff;{WRAP}">{escape(title)}</h1>
<div style="font:15px/1.5 {SANS};color:#d9d2ea">{escape(lead)}</div>
</td></tr>
<tr><td style="height:6px;font-size:0;background:{ACCENT}"></td></tr>
<tr><td style="padding:22px;background:{PAPER};border-radius:0 0 20px 20px">
{body_html}
</td></tr>
<tr><td align="center" style="padding:16px 22px;font:13px/1.5 {SANS};color:{MUTED}">
{foot_html}
</td></tr>
</table>
</td></tr></table>
</body>
</html>
"""


def paragraph(text: str) -> str:
    return f'<p style="margin:0 0 16px;font:16px/1.5 {SANS};color:{INK}">{escape(text)}</p>'
