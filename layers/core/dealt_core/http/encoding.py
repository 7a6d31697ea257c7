"""Accept-Encoding, for the functions that serve files."""

import re

_REFUSED = re.compile(r"q=0(\.0*)?")


def accepts_gzip(header: str) -> bool:
    offers = dict(offer.partition(";")[::2] for offer in "".join(header.lower().split()).split(","))
    weight = offers.get("gzip", offers.get("*"))
    return weight is not None and not _REFUSED.fullmatch(weight)
