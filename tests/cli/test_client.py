"""The clients in tests/client, built against an installed Skink, and the page about them."""

import re
import unittest

from PIL import Image, ImageChops

from harness import ROOT
from installed import (CLIENT, InstalledTest, build_client, cached, public_functions, run,
                       run_client)

EYE, FOCAL_PIXELS, HORIZON_ROW, WIDTH = (112, 34, 4), 400, 60, 640
SKY = (153, 204, 255)
ON_MEADOW = 24

# The meadow's surface is in the middle of the blocks at y = 1, with air over and stone under them.
MID_BLOCK = (104, ON_MEADOW, 24)
BLOCK_CORNER = (111, ON_MEADOW, 31)
LAMP = (119, ON_MEADOW, 24)
FAR_PILLAR = [(x, y, z) for x in range(160, 168) for y in range(16, 46) for z in range(160, 168)]


def placing(name, *nodes):
    return "".join(f"set {x} {y} {z} game:{name}\n" for x, y, z in nodes)


def near(answer):
    return {tuple(place) for tier, *place in answer["meshed"] if tier == 0}


def pixel_of(x, y, z):
    scale = FOCAL_PIXELS / (z - EYE[2])
    return int(WIDTH / 2 + (x - EYE[0]) * scale), int(HORIZON_ROW - (y - EYE[1]) * scale)


def is_red(pixel):
    return pixel[0] > 100 and pixel[1] == pixel[2] == 0


class Client(InstalledTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.programs = build_client(cls.prefix, cls.shared / "build", cached("CMAKE_C_FLAGS"))

    def play(self, script, **options):
        return run_client(self.programs, script, cwd=self.folder, **options)

    def test_the_minimal_client_meshes_its_block(self):
        run(self.programs / "minimal")

    def test_no_order_of_media_length_of_slice_or_count_of_threads_changes_a_byte(self):
        whole, meshed, memory = self.play("mesh", seed=1, microseconds=10**9, threads=1)
        sliced, threaded, _ = self.play("mesh", seed=2, microseconds=0, threads=5)
        self.assertEqual(whole["slices"], 1)
        self.assertGreater(sliced["slices"], 10)
        self.assertEqual((sliced["hash"], threaded), (whole["hash"], meshed))
        self.assertEqual({tier for tier, *_ in meshed["meshed"]}, {0, 1, 2, 3})
        self.assertGreater(memory["allocated"], len(meshed["meshed"]))
        self.assertEqual(memory["released"], memory["allocated"])

    def test_an_edit_rebuilds_what_it_reaches_and_leaves_nothing_stale(self):
        edits = [placing("red", MID_BLOCK), placing("red", BLOCK_CORNER), placing("lamp", LAMP),
                 placing("red", *FAR_PILLAR), ""]
        script = "mesh " + "mesh ".join(edits) + "mesh"
        _, first, middle, corner, lamp, far, idle, _ = self.play(script)
        self.assertEqual(near(middle), {(6, 1, 1)})
        self.assertEqual(near(corner), {(x, 1, z) for x in (6, 7) for z in (1, 2)})
        self.assertLess({(6, 1, 1), (7, 1, 1), (8, 1, 1)}, near(lamp))
        self.assertEqual(near(far), set())
        self.assertEqual(idle["meshed"], [])
        for answer in (middle, corner, lamp, far):
            self.assertLess(len(answer["meshed"]), len(first["meshed"]) / 4)
        self.assertEqual(len({answer["hash"] for answer in (first, middle, corner, lamp, far)}), 5)
        _, afresh, _ = self.play("".join(edits) + "mesh")
        self.assertEqual(far["hash"], afresh["hash"])

    def test_its_frames_show_the_land_and_each_edit_where_it_was_made(self):
        self.play("mesh draw 0.ppm " + placing("red", MID_BLOCK) + "mesh draw 1.ppm " +
                  placing("lamp", LAMP) + placing("red", *FAR_PILLAR) + "mesh draw 2.ppm")
        bare, edited, lit = (Image.open(self.folder / f"{i}.ppm").convert("RGB") for i in range(3))
        self.assertEqual(bare.crop((0, 0, WIDTH, 20)).getcolors(), [(WIDTH * 20, SKY)])
        self.assertNotIn(SKY, bare.crop((0, 90, WIDTH, bare.height)).getdata())  # no crack

        x, y, z = MID_BLOCK
        top, foot = pixel_of(x, y + 0.5, z), pixel_of(x + 0.7, y - 0.5, z - 0.7)
        self.assertEqual(max(bare.getpixel(top)), bare.getpixel(top)[1])  # turf
        self.assertTrue(is_red(edited.getpixel(top)))
        self.assertLess(edited.getpixel(foot)[1], 0.9 * bare.getpixel(foot)[1])  # occluded
        left, upper, right, _ = ImageChops.difference(bare, edited).getbbox()
        self.assertGreater(left, pixel_of(x - 7, y - 0.5, z - 7)[0])
        self.assertLess(right, pixel_of(x + 7, y - 0.5, z + 7)[0] + 1)
        self.assertGreaterEqual(upper, pixel_of(x, y + 0.5, z + 7)[1])

        beside_lamp = pixel_of(LAMP[0] - 2, y - 0.5, LAMP[2])
        self.assertGreater(lit.getpixel(beside_lamp)[0], 1.3 * edited.getpixel(beside_lamp)[0])
        in_the_sky = pixel_of(164, 42, 160)
        self.assertEqual(edited.getpixel(in_the_sky), SKY)
        self.assertTrue(is_red(lit.getpixel(in_the_sky)))

    def test_a_damaged_image_is_one_warning_and_no_failure(self):
        art = self.prefix / "share/skink/fixtures/art"
        for image in art.glob("*.png"):
            size = 60 if image.name == "default_sand.png" else None
            (self.folder / image.name).write_bytes(image.read_bytes()[:size])
        (warning,) = self.run_program("sh", "-c", '"$0" . 1 0 1 </dev/null',
                                      self.programs / "client").stderr.splitlines()
        self.assertRegex(warning, "default_sand.png.*damaged")


class Page(unittest.TestCase):
    text = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")

    def test_all_its_code_is_in_the_client_line_for_line(self):
        def lines(text):
            return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"

        sources = [lines(file.read_text(encoding="utf-8")) for file in CLIENT.iterdir()]
        samples = re.findall(r"^```(?:cpp|cmake)\n(.*?)^```", self.text, re.M | re.S)
        self.assertGreater(len(samples), 5)
        for sample in samples:
            self.assertTrue(any(lines(sample) in source for source in sources), sample)

    def test_every_name_that_it_gives_is_in_the_headers(self):
        headers = "".join(file.read_text() for file in (ROOT / "core/include/skink").iterdir())
        names = set(re.findall(r"\b(?:skink|SKINK)_\w+", self.text))
        self.assertGreater(len(names & public_functions()), 20)
        self.assertLessEqual(names, set(re.findall(r"\w+", headers)))
