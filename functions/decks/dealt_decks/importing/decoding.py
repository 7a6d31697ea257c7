"""From a file's bytes to its text."""

import codecs

from dealt_decks.importing.faults import refusal

# Left to choose among every encoding, chardet misreads a list whose only accent is in «niño».
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = ("windows-1252", "macintosh")
ENCODINGS = (*_UNICODE, "macintosh", "cp850", *(f"windows-{page}" for page in range(1250, 1259)))


def decode(data: bytes, named: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding. `named` is for a file that is not Unicode."""
    import chardet  # slow to load, and only an import needs it

    names = {codecs.lookup(name).name: name for name in _UNICODE + ((named,) if named else _USUAL)}
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=names,
        no_match_encoding=None,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise refusal("not_text", kind=str(found["mime_type"]))
    return data.decode(found["encoding"], "replace"), names[found["encoding"]]
