"""Limits on the size and the duration of a request."""

from mondegreen import records

MAX_BODY_BYTES = 1 << 20
MAX_BATCH_SIZE = 256

REQUEST_TIMEOUT_SECONDS = 15
"""From connecting to a request's first byte, and from its first byte to its last."""
IDLE_TIMEOUT_SECONDS = 75
"""Between requests. Longer than clients keep an idle connection (Rasa: 15 s), or a request could meet it closing."""
SHUTDOWN_TIMEOUT_SECONDS = 2
"""For the rest of a half-sent request, after SIGTERM."""

LIMITS = {
    "body_bytes": MAX_BODY_BYTES,
    "batch_records": MAX_BATCH_SIZE,
    "hypotheses": records.MAX_HYPOTHESES,
    "text_characters": records.MAX_TEXT_LENGTH,
    "context_characters": records.MAX_CONTEXT_LENGTH,
}
