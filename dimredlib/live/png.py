"""Gray pictures as PNG data addresses."""

import struct
import zlib
from base64 import b64encode
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from dimredlib.live.palette import COLORS


def png(pixels: ArrayLike, color: str | None = None) -> str:
    """Encode a 2-D array, 0 for black and 1 for white or `color`; other values are clipped."""
    gray = np.clip(pixels, 0, 1)
    height, width = gray.shape
    rows = np.zeros((height, width + 1), np.uint8)  # each row opens with its filter type, 0
    rows[:, 1:] = gray * 255 + 0.5001
    # Stored, not compressed: that is several times quicker in WebAssembly, and every zlib
    # writes the same bytes, so the pictures kept in notebooks compare equal.
    raw = rows.tobytes()
    blocks = [raw[start : start + 65535] for start in range(0, len(raw), 65535)]
    stream = b"".join(
        struct.pack("<?HH", index == len(blocks) - 1, len(block), len(block) ^ 0xFFFF) + block
        for index, block in enumerate(blocks)
    )
    file = (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3 if color else 0, 0, 0, 0))
        + (_shades(color) if color else b"")
        + _chunk(b"IDAT", b"\x78\x01" + stream + struct.pack(">I", zlib.adler32(raw)))
        + _chunk(b"IEND", b"")
    )
    return "data:image/png;base64," + b64encode(file).decode("ascii")


@cache
def _shades(color: str) -> bytes:
    """A palette from black to a color, in the variant that is made for dark backgrounds."""
    brightest = list(bytes.fromhex(COLORS[color][1][1:]))
    return _chunk(b"PLTE", bytes(level * c // 255 for level in range(256) for c in brightest))


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
