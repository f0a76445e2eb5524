"""The client's layers and meshes, from libraries that were built in different ways."""

import unittest

from harness import ROOT
from installed import build, build_client, lasting_folder, run, run_client

SCRIPT = "mesh set 104 24 24 game:red set 119 24 24 game:lamp mesh"
TSAN = "-O1 -g -fsanitize=thread"


class SameBytes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = cls.hashes(cls.client_of("gcc", ""), threads=1)

    @classmethod
    def client_of(cls, compiler, flags, *options):
        folder = lasting_folder(cls)
        build(ROOT / "core", folder / "core", *options, env={"CC": compiler, "CFLAGS": flags})
        run("cmake", "--install", folder / "core", "--prefix", folder / "prefix")
        return build_client(folder / "prefix", folder / "client", flags)

    @staticmethod
    def hashes(client, threads):
        layers, before, after, _ = run_client(client, SCRIPT, threads=threads)
        return layers["hash"], before["hash"], after["hash"]

    def test_clang_with_a_hosts_boldest_flags(self):
        client = self.client_of("clang", "-march=native -ffast-math")
        self.assertEqual(self.hashes(client, threads=2), self.expected)

    def test_without_vector_paths(self):
        client = self.client_of("gcc", "", "-DSKINK_VECTOR_PATHS=OFF")
        self.assertNotIn("%ymm", run("objdump", "-d", client.parent / "core/libskink.so"))
        self.assertEqual(self.hashes(client, threads=3), self.expected)

    def test_on_eight_threads_under_tsan(self):
        client = self.client_of("gcc", TSAN, "-DCMAKE_BUILD_TYPE=None")
        self.assertIn("__tsan_", run("nm", "--dynamic", client.parent / "core/libskink.so"))
        self.assertEqual(self.hashes(client, threads=8), self.expected)
