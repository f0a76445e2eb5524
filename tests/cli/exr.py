"""Reads the files that --planes writes."""

import struct
import zlib
from itertools import accumulate

BLOCK_ROWS = 16  # of OpenEXR's ZIP compression
FLOAT = 2
LESS_128 = bytes(byte ^ 128 for byte in range(256))


def read_header(data):
    at, header = 8, {}
    while data[at]:
        name, _, rest = data[at:].split(b"\0", 2)
        (size,) = struct.unpack_from("<i", rest)
        header[name.decode()] = rest[4:4 + size]
        at = len(data) - len(rest) + 4 + size
    return header, at + 1


def unzip(block):
    steps = zlib.decompress(block)
    steps = steps[:1] + steps[1:].translate(LESS_128)
    halves = bytes([total & 255 for total in accumulate(steps)])
    plain = bytearray(len(halves))
    plain[0::2], plain[1::2] = halves[:len(halves) // 2], halves[len(halves) // 2:]
    return plain


def read_exr(path):
    """Each channel's rows, by the layout in OpenEXR's own description of its files."""
    data = path.read_bytes()
    header, table = read_header(data)
    width, height = (last + 1 for last in struct.unpack("<4i", header["dataWindow"])[2:])
    channels, listed = {}, header["channels"]
    while listed[0]:
        name, listed = listed.split(b"\0", 1)
        assert listed[0] == FLOAT
        channels[name.decode()], listed = [], listed[16:]
    for (start,) in struct.iter_unpack("<Q", data[table:table + 8 * -(-height // BLOCK_ROWS)]):
        first_row, size = struct.unpack_from("<2i", data, start)
        block = data[start + 8:start + 8 + size]
        # A block that would not shrink is kept as it is.
        is_plain = size == 4 * width * len(channels) * min(BLOCK_ROWS, height - first_row)
        rows = struct.iter_unpack(f"<{width}f", block if is_plain else unzip(block))
        for number, row in enumerate(rows):
            list(channels.values())[number % len(channels)].append(row)
    return channels
