"""The public name of `platform.chance`."""

from dealt_core.platform.chance import digest, new_dated_id, new_id, new_secret, rng, sortable, use

__all__ = ["digest", "new_dated_id", "new_id", "new_secret", "rng", "sortable", "use"]
