"""A host's layers and meshes, from libraries that were built in different ways."""

import unittest

from harness import ROOT
from installed import build, build_host, lasting_folder, replay, run

TSAN = "-O1 -g -fsanitize=thread"
SMALL_BUDGET_BYTES = 8 << 20


class SameBytes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = replay(cls.host_of("gcc", ""), 1, 0).stdout

    @classmethod
    def host_of(cls, compiler, flags, *options):
        folder = lasting_folder(cls)
        build(ROOT, folder / "skink", "-DSKINK_BUILD_PROGRAM=OFF", *options,
              env={"CC": compiler, "CFLAGS": flags})
        run("cmake", "--install", folder / "skink", "--prefix", folder / "prefix")
        return build_host(ROOT / "tests/package/race", folder / "host",
                          f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}", flags=flags) / "race"

    def test_clang_with_a_hosts_boldest_flags(self):
        host = self.host_of("clang", "-march=native -ffast-math")
        self.assertEqual(replay(host, 2, 0).stdout, self.expected)

    def test_without_vector_paths(self):
        host = self.host_of("gcc", "", "-DSKINK_VECTOR_PATHS=OFF")
        self.assertNotIn("%ymm", run("objdump", "-d", host))
        self.assertEqual(replay(host, 3, 0).stdout, self.expected)

    def test_edits_race_jobs_on_eight_threads_under_tsan(self):
        host = self.host_of("gcc", TSAN, "-DCMAKE_BUILD_TYPE=None")
        self.assertIn("__tsan_", run("nm", host.parents[1] / "skink/core/libskink.a"))
        self.assertEqual(replay(host, 8, 0).stdout, self.expected)
        blocks_kept = int(replay(host, 8, SMALL_BUDGET_BYTES).stdout.split()[0])
        self.assertLess(blocks_kept, int(self.expected.split()[0]))
