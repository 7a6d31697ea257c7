"""A summary laid out as an email, in text and in HTML for a phone."""

from html import escape

from dealt_core.delivery.mail import layout
from dealt_core.delivery.mail.layout import GOLD, INK, LAYOUT_TABLE, MUTED, RULE, SANS, SERIF, WRAP
from dealt_core.delivery.mail.ses import Email
from dealt_outbox.summary_content import Row, Story, Title

_SCOREBOARD = ("Marcador", "Scoreboard")
_OPEN = ("Ver la mesa", "See the table")
_REMATCH = ("Tenéis 7 días para pedir la revancha.", "You have 7 days to ask for a rematch.")
_WHY = (
    "Recibes este resumen porque confirmaste tu correo en Dealt.",
    "You get this summary because you confirmed your email in Dealt.",
)
_STOP = ("Dejar de recibirlos", "Unsubscribe")
_YOU = ("tú", "you")
_LABEL = f"font:700 11px/1.4 {SANS};text-transform:uppercase;color:{MUTED}"


def letter(story: Story, *, table_link: str, stop_link: str) -> Email:
    return Email(
        subject=story.subject,
        text=_text(story, table_link, stop_link),
        html=_html(story, table_link, stop_link),
        headers={
            "List-Unsubscribe": f"<{stop_link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _text(story: Story, table_link: str, stop_link: str) -> str:
    say = story.locale.pick

    def scores(row: Row) -> str:
        return ", ".join(f"{c.lower()} {n}" for c, n in zip(story.columns, row.counts, strict=True))

    blocks = [
        f"{story.table_name}\n{story.when}",
        story.opening,
        "\n".join(f"{title.title}: {title.names} ({title.count})" for title in story.titles),
        "\n".join([say(_SCOREBOARD), *(f"- {row.name}: {scores(row)}" for row in story.rows)]),
        story.left_over,
        f"{say(_REMATCH)}\n{say(_OPEN)}: {table_link}",
        f"{say(_WHY)}\n{say(_STOP)}: {stop_link}",
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _html(story: Story, table_link: str, stop_link: str) -> str:
    say = story.locale.pick
    body = [
        layout.paragraph(story.opening),
        *(_title(title) for title in story.titles),
        _scoreboard(story),
        layout.paragraph(story.left_over) if story.left_over else "",
        f'<p style="margin:22px 0 10px;text-align:center"><a href="{escape(table_link)}" '
        f'style="{layout.BUTTON}">{say(_OPEN)}</a></p>',
        f'<p style="margin:0;text-align:center;font:14px {SANS};color:{MUTED}">{say(_REMATCH)}</p>',
    ]
    foot = f'{say(_WHY)} <a href="{escape(stop_link)}" style="color:{MUTED}">{say(_STOP)}</a>'
    return layout.framed(
        story.locale,
        title=story.table_name,
        lead=story.when,
        body_html="\n".join(body),
        foot_html=foot,
    )


def _title(title: Title) -> str:
    return f"""<table {LAYOUT_TABLE} style="margin:0 0 10px;background:#ffffff;\
border:2px solid {INK};border-bottom-width:5px;border-radius:14px;border-collapse:separate"><tr>
<td width="40" align="center" aria-hidden="true" style="padding:12px 0 12px 12px;font-size:30px">\
{title.mark}</td>
<td style="padding:12px">
<div style="{_LABEL};letter-spacing:1px">{escape(title.title)} · {escape(title.count)}</div>
<div style="font:700 22px/1.25 {SERIF};color:{INK};{WRAP}">{escape(title.names)}</div>
</td></tr></table>"""


def _scoreboard(story: Story) -> str:
    cell = f"padding:10px 4px;border-top:1px solid {RULE};color:{INK}"
    heads = "".join(
        f'<th scope="col" align="center" style="padding:6px 3px;font:700 12px {SANS};'
        f'color:{MUTED}">{column}</th>'
        for column in story.columns
    )
    rows = []
    for row in story.rows:
        you = f' <span style="color:{MUTED};font-weight:400">({story.locale.pick(_YOU)})</span>'
        counts = "".join(
            f'<td align="center" style="{cell};font:18px {SANS}">{count}</td>'
            for count in row.counts
        )
        rows.append(
            f'<tr style="background:{"#fdeec8" if row.is_reader else "transparent"}">'
            f'<th scope="row" align="left" style="{cell};padding-left:8px;font:700 16px {SANS};'
            f'{WRAP}"><bdi>{escape(row.name)}</bdi>{you if row.is_reader else ""}</th>{counts}</tr>'
        )
    return (
        f'<h2 style="margin:24px 0 4px;padding-bottom:6px;border-bottom:3px solid {GOLD};'
        f'font:700 20px {SERIF};color:{INK}">{story.locale.pick(_SCOREBOARD)}</h2>\n'
        '<table width="100%" cellpadding="0" cellspacing="0" style="margin:0 0 16px">\n'
        f'<tr><td width="100%"></td>{heads}</tr>\n' + "\n".join(rows) + "\n</table>"
    )
