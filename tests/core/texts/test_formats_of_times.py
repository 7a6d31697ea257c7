from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from dealt_core.texts import Locale, formats

MONDAY = datetime(2027, 3, 29, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "locale", "ending"),
    [
        ("Etc/GMT+6", "en", "Monday 29 March 2027 at 01:00 (GMT-06:00)"),
        ("Etc/GMT-14", "en", "at 21:00 (GMT+14:00)"),
        ("UTC", "en", "at 07:00 (UTC)"),
        ("EST5EDT", "en", "at 03:00 (GMT-04:00)"),
        ("America/Mexico_City", "es", "lunes 29 de marzo de 2027 a la 01:00 (Ciudad de México)"),
        ("Europe/London", "es", "a las 08:00 (Londres)"),
        ("US/Eastern", "es", "a las 03:00 (Nueva York)"),
    ],
)
def test_a_zone_is_named_in_the_readers_language_or_by_its_true_offset(zone, locale, ending):
    assert formats.moment(MONDAY, ZoneInfo(zone), Locale(locale)).endswith(ending)


@pytest.mark.parametrize(
    ("locale", "words", "whole"),
    [
        ("es", ["Íñigo"], "Íñigo"),
        ("es", ["Ana", "Bea", "Íñigo"], "Ana, Bea e Íñigo"),
        ("es", ["Ana", "Hielo"], "Ana y Hielo"),
        ("en", ["Ana", "Bea", "Íñigo"], "Ana, Bea and Íñigo"),
    ],
)
def test_a_list_is_joined_as_its_language_does(locale, words, whole):
    assert formats.listed(words, Locale(locale)) == whole
