"""Writes 8-bit RGBA PNG files."""

import struct
import zlib

from .texture import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BIT_DEPTH = 8
COLOUR_TYPE_RGBA = 6
UNFILTERED = b"\0"


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def encode(image: Image) -> bytes:
    side = range(image.size)
    header = struct.pack(">IIBBxxx", image.size, image.size, BIT_DEPTH, COLOUR_TYPE_RGBA)
    rows = b"".join(UNFILTERED + b"".join(bytes(image[x, y]) for x in side) for y in side)
    return (SIGNATURE + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
            + chunk(b"IEND", b""))
