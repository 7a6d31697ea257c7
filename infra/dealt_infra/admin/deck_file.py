"""Reading the file that `dealt admin publish` is given."""

import json
from pathlib import Path

from dealt_core.admin import decks
from dealt_core.admin.answers import Refusal, Row

MOST_BYTES = 4_000_000


def publish(file: str) -> Row:
    try:
        with Path(file).open("rb") as opened:
            data = opened.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise Refusal(f"{file} has more than {MOST_BYTES:,} bytes.")
        # Given bytes, json tells UTF-8 from UTF-16, with a byte order mark or without.
        deck = json.loads(data)
    except OSError as error:
        raise Refusal(f"Could not read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{file} is not UTF-8. Save it as that, and try again.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{file} is not JSON: {error}.") from None
    return decks.publish(deck, file=file)
