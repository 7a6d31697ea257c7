"""Times, zones and lists as each language writes them. Babel is slow to load, so it comes late."""

import re
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from dealt_core.texts import Locale


def moment(at: datetime, zone: ZoneInfo, locale: Locale) -> str:
    from babel.dates import format_datetime

    local = at.astimezone(zone)
    pattern = locale.text("formats.moment", count=local.hour)  # «a la 01:00», «a las 02:00»
    written = format_datetime(local, pattern, tzinfo=zone, locale=_cldr(locale))
    return f"{written} ({_zone_name(local, zone, locale)})"


def listed(words: Sequence[str], locale: Locale) -> str:
    from babel.lists import format_list

    whole = format_list(words, locale=_cldr(locale))
    # CLDR leaves this rule of Spanish to code, and Babel lacks it: «Bea e Íñigo».
    if locale == "es" and len(words) > 1 and re.match(r"h?[ií][^aeou]", words[-1].lower()):
        return f"{whole.removesuffix(f' y {words[-1]}')} e {words[-1]}"
    return whole


def _zone_name(local: datetime, zone: ZoneInfo, locale: Locale) -> str:
    from babel.dates import get_timezone_gmt, get_timezone_location

    if "/" in zone.key and not zone.key.startswith("Etc/"):
        return get_timezone_location(local, locale=_cldr(locale), return_city=True)
    # Never the name of such a zone: Etc/GMT+6 is six hours behind Greenwich.
    return get_timezone_gmt(local, locale=_cldr(locale)) if local.utcoffset() else "UTC"


def _cldr(locale: Locale) -> str:
    return locale.text("formats.cldr_locale")
