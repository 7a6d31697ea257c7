"""A summary laid out as an email, in text and in HTML for a phone."""

from dealt_core.delivery.mail import layout
from dealt_core.delivery.mail.ses import Email
from dealt_outbox.summary_content import Story


def letter(story: Story, *, table_link: str, stop_link: str) -> Email:
    return layout.email(
        "summary",
        story.locale,
        subject=story.subject,
        stop_link=stop_link,
        story=story,
        table_link=table_link,
    )
