"""The programs in docs/examples, built against an installed Skink, and the pages about them."""

import io
import json
import re
import unittest

from PIL import Image

from harness import ROOT, SKINK
from installed import (EXAMPLES, RECORDING, InstalledTest, build_host, cached, public_functions,
                       replay, run)

MOST_FLIP = 0.05
NO_SHADOWS = {"shadow": 0, "shadowed_lamps": 0, "gather_range": 0}  # of the sun, lamps and sky
WHOLE_GARDEN = (1, 7, 1), (0, 3, 14)
FROM_AFAR = (-20, 20, -62), (0, 3, 14)  # where tier 1 begins
LAWN = (12, 6, 4), (13, 2, 6)


class Examples(InstalledTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.programs = cls.build_examples(cls.shared / "build")

    @classmethod
    def build_examples(cls, folder, *options):
        return build_host(EXAMPLES, folder, f"-DCMAKE_PREFIX_PATH={cls.prefix}", *options,
                          flags=cached("CMAKE_C_FLAGS"))

    def draw(self, programs, camera, hour, **settings):
        done = replay(programs / "replay", *camera[0], *camera[1], hour, 3.3, "waving", 1,
                      *(word for pair in settings.items() for word in pair))
        frame = Image.open(io.BytesIO(done.stdout))
        frame.save(self.folder / "client.png")
        return frame

    def flip_from_view(self, camera, hour, *words, **settings):
        eye, target = (",".join(map(str, point)) for point in camera)
        self.skink("view", RECORDING / "map.sqlite", "--nodes", RECORDING / "nodes.json",
                   "--media", RECORDING / "media", "--eye", eye, "--look-at", target,
                   "--time", f"{hour}:00", "--clock", "3.3", "--size", "640x360",
                   "--supersample", "2", "--out", "view.png", "--allow-unused", *words,
                   *(f"--set={name}={value}" for name, value in (NO_SHADOWS | settings).items()))
        said = self.skink("diff", "client.png", "view.png", "--json", status=1).stdout
        return json.loads(said)["flip"]["mean"]

    def test_the_first_takes_bytes_to_meshes_in_25_lines(self):
        self.assertLessEqual(len((EXAMPLES / "first_mesh.c").read_text().splitlines()), 25)
        said = replay(self.programs / "first_mesh").stdout.decode()
        # The portal's six nodes show their fronts and backs, and none of their ten edges inside.
        counts = re.findall(r"(\d+) portal vertices", said)
        self.assertEqual(sum(map(int, counts)), 4 * 12)
        self.assertLessEqual({"opaque", "cutout", "water", "lava", "ice"}, set(said.split()))

    def test_a_recording_that_is_cut_short_is_refused(self):
        (self.folder / "cut").write_bytes((RECORDING / "packets.bin").read_bytes()[:-3])
        done = replay(self.programs / "first_mesh", recording=self.folder / "cut", status=1)
        self.assertIn(b"damaged", done.stderr)

    def test_the_client_draws_what_view_draws_without_shadows(self):
        for camera, hour, exposure in (WHOLE_GARDEN, 10, 1), (FROM_AFAR, 22, 4):
            with self.subTest(camera=camera):
                self.draw(self.programs, camera, hour, exposure=exposure)
                self.assertLess(self.flip_from_view(camera, hour, exposure=exposure), MOST_FLIP)

    def test_an_edited_material_is_the_same_in_the_client_and_under_the_gate(self):
        edits = self.folder / "edits"
        edits.mkdir()
        (edits / "node.glsl").write_text(
            "\ufeff#version 450\r\n"
            "void material(Fragment f, inout Surface surface) { apply_layer(f, surface); }\r\n"
            "vec3 light(Surface s, Response r, vec3 to_light) { return vec3(0.6, 0.1, 0.0); }",
            encoding="utf-8")
        programs = self.build_examples(self.folder / "build", f"-DSHADER_EDITS={edits}")
        sunlit = self.draw(programs, LAWN, 10, lamps=0).getpixel((320, 300))
        same = {"exposure": 1, "lamps": 0}
        self.assertLess(self.flip_from_view(LAWN, 10, "--shaders", edits, **same), MOST_FLIP)
        self.assertGreater(self.flip_from_view(LAWN, 10, **same), 5 * MOST_FLIP)

        (edits / "client_shadows.glsl").write_text(
            "bool sun_is_blocked(vec3 position, vec3 normal) { return normal.y > 0.5; }")
        run("cmake", "--build", programs)
        shaded = self.draw(programs, LAWN, 10, lamps=0).getpixel((320, 300))
        self.assertLess(shaded[0], sunlit[0] / 2)

    def test_a_host_without_cmake_finds_the_shaders_assembled(self):
        assembled = self.prefix / "share/skink/assembled"
        self.assertEqual({file.name: file.read_text() for file in assembled.iterdir()},
                         {file.name: file.read_text()
                          for file in (self.programs / "shaders").iterdir()})


class Race(unittest.TestCase):
    def test_the_count_of_threads_changes_no_byte(self):
        program = SKINK.parent / "tests/package/race/race"
        alone, crowded = (replay(program, threads, 0).stdout for threads in (1, 5))
        self.assertEqual(len(set(alone.split())), 4)
        self.assertEqual(alone, crowded)


class Pages(unittest.TestCase):
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8")
                   for name in ("embedding.md", "client-shaders.md"))

    def test_all_their_code_is_in_the_examples_line_for_line(self):
        def lines(text):
            return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"

        sources = [lines(file.read_text(encoding="utf-8")) for file in EXAMPLES.iterdir()]
        samples = re.findall(r"^```(?:c|cmake)\n(.*?)^```", self.text, re.M | re.S)
        self.assertGreater(len(samples), 3)
        for sample in samples:
            self.assertTrue(any(lines(sample) in source for source in sources), sample)

    def test_every_name_that_they_give_is_in_the_headers(self):
        headers = "".join(file.read_text() for file in (ROOT / "core/include/skink").iterdir())
        names = set(re.findall(r"\b(?:skink|SKINK)_\w+", self.text))
        self.assertGreater(len(names & public_functions()), 20)
        self.assertLessEqual(names - {"skink_client_shaders", "SKINK_URL"},
                             set(re.findall(r"\w+", headers)))
