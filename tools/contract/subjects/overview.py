"""What the OpenAPI document says of the API as a whole."""

HTTP_API = """\
Two card games. Dealt is a game of dares that friends play over hours or weeks, through these \
routes. Quick Crapette is a race between two, played on the socket that `/asyncapi.json` describes.

Bodies are JSON in UTF-8, times are RFC 3339 in UTC, and ids are opaque strings. A list answers \
with `items` and a `cursor`, which is null on its last page. Ignore fields that you do not know.

An error is `application/problem+json`, with a stable `code` and a `detail` in the player's \
language. The gateway in front can also answer by itself, with `{"message": "…"}` and no `code`: \
404 for an unknown route, 413 for a huge body, 429 when it throttles, and 500, 503 or 504.\
"""
TOKEN = "From signing up or signing in. It lasts until sign-out."
IDEMPOTENCY_KEY = (
    "A new random value for each action, and the same one for its retries. "
    "For 24 hours, a repeat of a success succeeds and does nothing more."
)
