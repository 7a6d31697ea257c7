"""The public name of `platform.clock`."""

from dealt_core.platform.clock import Clock, RealClock, epoch, from_epoch, now, rfc3339, sleep, use

__all__ = ["Clock", "RealClock", "epoch", "from_epoch", "now", "rfc3339", "sleep", "use"]
