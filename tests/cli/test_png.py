"""Odd PNG files are read or refused as libpng 1.6.39 does it, and so as Luanti does."""

import struct
import zlib

from harness import CHECK_FAILED, SkinkTest


def chunk(name, data=b""):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def data(*parts):
    return b"".join(chunk(b"IDAT", part) for part in parts)


HEADER = chunk(b"IHDR", struct.pack(">IIBBBBB", 16, 16, 8, 2, 0, 0, 0))
ROWS = (b"\0" + b"\x80" * 48) * 16
PACKED = zlib.compress(ROWS)
DATA = data(PACKED)
GREY_IS_CLEAR = chunk(b"tRNS", b"\0\x80" * 3)
WRONG_SUM = bytes(4)

READ = {
    "surplus rows": data(zlib.compress(ROWS + bytes(70000))),
    "bytes after the stream": data(PACKED + b"xx"),
    "empty chunks of data": data(b"", PACKED[:5], b"", PACKED[5:]),
    "a wrong sum in a chunk of its own": data(PACKED[:-4], WRONG_SUM),
    "a wrong sum after surplus rows": data(zlib.compress(ROWS + bytes(100))[:-4] + WRONG_SUM),
    "transparency before the palette": GREY_IS_CLEAR + chunk(b"PLTE", b"abc") + DATA,
    "transparency after the data": DATA + GREY_IS_CLEAR,
    "transparency with a wrong checksum": GREY_IS_CLEAR[:-4] + WRONG_SUM + DATA,
    "an unknown chunk that is not critical": chunk(b"abCd", b"?") + DATA,
}
REFUSED = {
    "cannot be decompressed": [data(PACKED[:-4] + WRONG_SUM), data(PACKED[:-4]),
                               data(b"\x79" + PACKED[1:])],
    "too few pixels": [data(zlib.compress(ROWS[:-1]))],
    "unknown filter": [data(zlib.compress(b"\5" + ROWS[1:]))],
    "IHDR: out of place": [DATA + HEADER],
    "PLTE: invalid": [chunk(b"PLTE") + DATA],
    "ABCD: unknown": [chunk(b"ABCD") + DATA],
    "IEND": [b""],
}


class OddFiles(SkinkTest):
    def pair(self, middle):
        for name, own in (("plain.png", DATA), ("odd.png", middle)):
            (self.folder / name).write_bytes(b"\x89PNG\r\n\x1a\n" + HEADER + own + chunk(b"IEND"))
        return ["diff", "plain.png", "odd.png"]

    def test_harmless_faults_are_passed_over(self):
        for name, middle in READ.items():
            with self.subTest(name):
                self.skink(*self.pair(middle))
        self.skink(*self.pair(GREY_IS_CLEAR + DATA), status=CHECK_FAILED)

    def test_others_are_named(self):
        for cause, middles in REFUSED.items():
            for middle in middles:
                with self.subTest(cause):
                    self.assert_refused(self.pair(middle), "odd.png: broken PNG", cause)
