"""A demo's state as a few characters of a URL fragment.

Version 1 is JSON, compressed by zlib (whose checksum detects damage), in URL-safe base64
without padding. It holds every shared field, so a later change of defaults cannot alter it.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from dimredlib.i18n import _

VERSION = 1
LONGEST = 100_000  # bytes of JSON


def encode(state: dict[str, Any]) -> str:
    """The payload of a link to this state."""
    packed = zlib.compress(json.dumps(state, separators=(",", ":")).encode(), 9)
    return urlsafe_b64encode(packed).decode().rstrip("=")


def decode(version: object, payload: object) -> dict[str, Any]:
    """The state in a link; a ValueError if it is damaged or of an unknown version."""
    if str(version) != str(VERSION):
        raise ValueError(_("Its format is not one that this edition of the book knows."))
    unpacker = zlib.decompressobj()
    try:
        state = json.loads(unpacker.decompress(urlsafe_b64decode(f"{payload}==="), LONGEST))
    except (ValueError, zlib.error, RecursionError):
        state = None
    if not (unpacker.eof and isinstance(state, dict)):
        raise ValueError(_("It is damaged or was cut short."))
    return state
