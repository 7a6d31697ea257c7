"""The part of each day in which a player's pushes make no sound."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo


@dataclass(frozen=True, slots=True)
class QuietHours:
    """Times of day as `HH:MM`, in the player's time zone. If they are equal, there are none."""

    start: str = "23:00"
    end: str = "08:00"

    def cover(self, moment: datetime, zone: ZoneInfo) -> bool:
        now = f"{moment.astimezone(zone):%H:%M}"
        if self.start <= self.end:
            return self.start <= now < self.end
        return now >= self.start or now < self.end
