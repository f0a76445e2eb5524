"""On arm64, on Windows and in WebAssembly, the library makes the layers and meshes of x86-64."""

import os
import struct
import subprocess

import zstandard

from harness import ROOT, SKINK, SkinkTest
from installed import EXAMPLES, RECORDING, build, replay, run

RACE = ROOT / "tests/package/race"
BLOCKDATA = b"\0\x20"
BLOCK_HEADER_BYTES = 8
WASI_RUNNER = """
const wasi = new (require("wasi").WASI)({version: "preview1", args: process.argv.slice(1)});
WebAssembly.instantiate(require("fs").readFileSync(process.argv[1]),
                        {wasi_snapshot_preview1: wasi.wasiImport})
    .then(({instance}) => wasi.start(instance));
"""


def unpacked_recording():
    """With its blocks as race/bare/zstd.h reads them."""
    with open(RECORDING / "packets.bin", "rb") as packets:
        while size := packets.read(4):
            packet = packets.read(*struct.unpack(">I", size))
            if packet.startswith(BLOCKDATA):
                reader = zstandard.ZstdDecompressor().decompressobj()
                block = reader.decompress(packet[BLOCK_HEADER_BYTES:])
                packet = (packet[:BLOCK_HEADER_BYTES] + struct.pack("<I", len(block)) + block
                          + reader.unused_data)
            yield struct.pack(">I", len(packet)) + packet


class Machines(SkinkTest):
    def check(self, system, compiler, runner, *link_flags):
        library = build(ROOT / "core", self.folder / "core", f"-DCMAKE_SYSTEM_NAME={system}",
                        "-DSKINK_INSTALL=OFF", "-DSKINK_WARNINGS_AS_ERRORS=ON",
                        env={"CC": compiler}) / "libskink.a"
        program = self.folder / "race.exe"
        run(*compiler.split(), "-O1", "-o", program, f"-I{ROOT}/core/include", f"-I{EXAMPLES}",
            f"-I{RACE}/bare", "-I/usr/include/stb", RACE / "race.c", RACE / "lone_worker.c",
            EXAMPLES / "host.c", library, "-lm", *link_flags, self.decoder(compiler))
        (self.folder / "packets.bin").write_bytes(b"".join(unpacked_recording()))
        with open(self.folder / "packets.bin", "rb") as packets:
            said = subprocess.check_output([*runner, program, "1", "0"], stdin=packets, env={
                **os.environ, "WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all"})
        own = replay(SKINK.parent / "tests/package/race/race", 1, 0).stdout
        self.assertEqual(said.split(), own.split())

    def decoder(self, compiler):
        run(*compiler.split(), "-O1", "-c", "-DSTB_IMAGE_IMPLEMENTATION", "-DSTBI_NO_THREAD_LOCALS",
            "-DSTBI_NO_HDR", "-DSTBI_NO_LINEAR", "-x", "c", "/usr/include/stb/stb_image.h",
            "-o", self.folder / "stb.o")
        return self.folder / "stb.o"

    def test_arm64_under_qemu(self):
        self.check("Linux", "aarch64-linux-gnu-gcc", ["qemu-aarch64"], "-static")

    def test_windows_under_wine(self):
        self.check("Windows", "x86_64-w64-mingw32-gcc", ["wine"], "-static")

    def test_webassembly_under_node(self):
        self.check("Generic", "clang --target=wasm32-wasi",
                   ["node", "--no-warnings", "-e", WASI_RUNNER], "-Wl,-z,stack-size=1048576")
