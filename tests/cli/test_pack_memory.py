"""Memory does not grow with the number of textures, and no result depends on the cores."""

import json
import os
import shutil
import sys

from harness import SKINK
from test_pack import BLOCKS, PackTest

FEW, MANY = 96, 384
PRINT_PEAK_KIB = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Memory(PackTest):
    def fill(self, count):
        self.paint("one.png", (128, 128, 255, 255), (256, 256))
        (self.folder / BLOCKS).mkdir(parents=True, exist_ok=True)
        for number in range(count):
            self.art(f"t{number}.png")
            shutil.copy(self.folder / "one.png", self.folder / BLOCKS / f"t{number}.png")
        self.write("map.csv", "pack_block,game_texture\n"
                   + "".join(f"t{n},t{n}.png\n" for n in range(count)))
        self.write("nodes.json", json.dumps(
            {"nodes": {f"a:t{n}": {"tiles": [f"t{n}.png"]} for n in range(count)}}))

    def peak_mib(self, *words):
        # A sanitizer would hold on to what is freed.
        options = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"}
        done = self.run_program(sys.executable, "-c", PRINT_PEAK_KIB, SKINK, *words, env=options)
        return int(done.stdout.split()[-1]) / 1024

    def test_four_times_the_textures_take_little_more(self):
        runs = {"pack": ["pack", "--texture-map", "map.csv", "--size", 32, "--out", "dressed"],
                "cap": ["pack", "--size", 128, "--out", "capped"], "lint": ["pack"],
                "audit": ["--pack", "pack", "--nodes", "nodes.json", "--out", "audited"]}
        peaks = []
        for count in FEW, MANY:
            self.fill(count)
            peaks.append({name: self.peak_mib(name, *words, "--media", "game")
                          for name, words in runs.items()})
        all_images_mib = (MANY - FEW) / 4
        for name in runs:
            self.assertLess(peaks[1][name] - peaks[0][name], all_images_mib / 2, name)

    def test_one_core_gives_what_all_do(self):
        self.fill(12)
        self.convert("--size", 32, out="all")
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        self.convert("--size", 32, out="one")
        self.assertEqual(self.files("one"), self.files("all"))
        self.assertEqual(*((self.folder / out / ".skink-files.json").read_text()
                           for out in ("one", "all")))

    def test_the_first_broken_image_is_the_one_that_is_named(self):
        self.fill(9)
        for number in range(3, 9):
            self.write(f"{BLOCKS}/t{number}.png", "junk")
        self.assert_refused(["pack", "pack", "--media", "game", "--texture-map", "map.csv",
                             "--out", "out"], "t3.png")
        self.assertFalse((self.folder / "out").exists())
