"""Tells the frames that Skink left in a folder from other pictures, as `skink` itself does."""

import hashlib
import struct
import zlib
from pathlib import Path

from outputs import NUMBERS, PNG

NUMBERS_FILE = "numbers.json"
COPY_RECORD = ".skink-copies"
HEIGHT_AND_DATA = struct.Struct(">20xI9xI4s")
BYTES_AFTER_DATA = 16  # its checksum, and IEND
FASTEST, SMALLEST = b"\x78\x01", b"\x78\xda"  # zlib's headers
FILTER_UP = 2


def layout_of(png: bytes) -> tuple[bytes, set[int]]:
    """The zlib header and the row filters of a PNG with one IDAT chunk and nothing optional."""
    try:
        height, size, name = HEIGHT_AND_DATA.unpack_from(png)
        data = png[HEIGHT_AND_DATA.size:-BYTES_AFTER_DATA]
        rows = zlib.decompress(data) if (name, size) == (b"IDAT", len(data)) else b""
        return data[:len(FASTEST)], set(rows[::len(rows) // height])
    except (struct.error, zlib.error, ValueError, ZeroDivisionError):
        return b"", set()


def is_frame(path: Path) -> bool:
    png, record = path.read_bytes(), path.with_name(COPY_RECORD)
    if record.is_file() and hashlib.sha256(png).hexdigest().encode() in record.read_bytes():
        return True
    header, filters = layout_of(png)
    # 0.1.0 kept no record of the goldens that it copied.
    is_early_copy = (header == SMALLEST and len(filters) == 1 and not record.exists()
                     and NUMBERS.includes(path.with_name(NUMBERS_FILE)))
    return is_early_copy or (header, filters) == (FASTEST, {FILTER_UP})


def would_lose_picture(source: Path, target: Path) -> bool:
    return (PNG.includes(target) and target.read_bytes() != source.read_bytes()
            and not is_frame(target))
