"""skink diff."""

import json
import random

from PIL import Image

from harness import CHECK_FAILED, GOOD, ROOT, SkinkTest

PAIRS = ROOT / "tests" / "data" / "flip"
SIDE = 96


def picture(change=lambda x, y, pixel: pixel):
    """A textured gradient, with `change` applied to each pixel."""
    noise = random.Random(1)
    image = Image.new("RGBA", (SIDE, SIDE))
    image.putdata([change(x, y, (60 + x + noise.randrange(20), 70 + y, 110, 255))
                   for y in range(SIDE) for x in range(SIDE)])
    return image


def shifted(pixel, levels):
    return (*(value + levels for value in pixel[:3]), pixel[3])


class DiffTest(SkinkTest):
    def diff(self, change, *words, status=CHECK_FAILED):
        picture().save(self.folder / "a.png")
        picture(change).save(self.folder / "b.png")
        return json.loads(self.skink("diff", "a.png", "b.png", "--json", *words,
                                     status=status).stdout)

    def test_flip_is_within_1e_4_of_nvidias_figures(self):
        for name, pair in json.loads((PAIRS / "expected.json").read_text())["pairs"].items():
            done = self.skink("diff", PAIRS / pair["reference"], PAIRS / pair["test"], "--json",
                              status=GOOD if name == "identical" else CHECK_FAILED)
            for figure in ("mean", "weighted_median", "max"):
                self.assertAlmostEqual(json.loads(done.stdout)["flip"][figure], pair[figure],
                                       delta=1e-4, msg=f"{name}: {figure}")

    def test_one_level_in_one_pixel_is_counted_and_placed(self):
        found = self.diff(lambda x, y, pixel: shifted(pixel, (x, y) == (70, 20)))
        self.assertEqual((found["pixels_changed"], found["largest_change"], found["pass"]),
                         (1, 1, False))
        self.assertEqual(found["flip"]["max_at"], [70, 20])

    def test_exact_counts_without_flip_and_maps_the_changed_pixels(self):
        found = self.diff(lambda x, y, pixel: shifted(pixel, -9 * (x < 3)), "--exact", "--out",
                          "maps/m.png")
        self.assertEqual((found["pixels_changed"], found["largest_change"]), (3 * SIDE, 9))
        self.assertNotIn("flip", found)
        marked = [red == 255 for red, _, _ in Image.open(self.folder / "maps/m.png").getdata()]
        self.assertEqual(marked, [x < 3 for _ in range(SIDE) for x in range(SIDE)])

    def test_the_error_map_is_bright_at_the_change_and_black_away_from_it(self):
        self.diff(lambda x, y, pixel: (255, 0, 0, 255) if (x, y) == (70, 20) else pixel,
                  "--out", "m.png")
        errors = Image.open(self.folder / "m.png")
        self.assertGreater(errors.getpixel((70, 20))[0], 100)
        self.assertEqual(errors.getpixel((20, 70)), (0, 0, 0))

    def test_tolerant_passes_scattered_rounding_and_still_reports_it(self):
        chance = random.Random(2)
        found = self.diff(lambda x, y, pixel: shifted(pixel, chance.choice((-1, 0, 0, 0, 0, 1))),
                          "--tolerant", status=GOOD)
        self.assertGreater(found["pixels_changed"], SIDE * SIDE / 4)
        self.assertRegex(self.skink("diff", "a.png", "b.png", "--tolerant").stdout,
                         r"pixels changed .* inside the tolerance\nFLIP mean .*at most.*margin")

    def test_tolerant_needs_both_the_mean_and_the_maximum(self):
        faint = self.diff(lambda x, y, pixel: shifted(pixel, -1), "--tolerant")
        self.assertLess(faint["flip"]["max"], faint["tolerance"]["max"])
        self.skink("diff", "a.png", "b.png", "--tolerant", "--flip-mean", "0.05")
        spot = self.diff(lambda x, y, pixel: (255, 0, 0, 255) if x == y == 9 else pixel,
                         "--tolerant")
        self.assertLess(spot["flip"]["mean"], spot["tolerance"]["mean"])
        self.skink("diff", "a.png", "b.png", "--tolerant", "--flip-max", "0.9")

    def test_tolerant_fails_a_band_that_is_an_eighth_darker(self):
        self.diff(lambda x, y, pixel: (*(value * 7 // 8 for value in pixel[:3]), 255)
                  if y < 0.18 * SIDE else pixel, "--tolerant")

    def test_a_change_in_alpha_is_never_tolerated(self):
        found = self.diff(lambda x, y, pixel: (*pixel[:3], 0), "--tolerant")
        self.assertEqual((found["alpha_changed"], found["flip"]["max"]), (True, 0))

    def test_the_same_pixels_in_another_encoding_are_the_same(self):
        picture().save(self.folder / "a.png")
        picture().convert("RGB").save(self.folder / "b c.PNG", compress_level=0)
        done = self.skink("diff", "a.png", "b c.PNG", env={"VK_ICD_FILENAMES": "absent"})
        self.assertIn(f"0 of {SIDE * SIDE} pixels changed", done.stdout)

    def test_other_sizes_differ(self):
        words = ["diff", PAIRS / "noise_ref.png", PAIRS / "identical_ref.png"]
        self.assert_refused(words, "128x128", "64x64", status=CHECK_FAILED)

    def test_bad_input_is_refused(self):
        picture().save(self.folder / "a.png")
        (self.folder / "cut.png").write_bytes((self.folder / "a.png").read_bytes()[:200])
        for words, cause in ((["absent.png"], "absent.png"), (["cut.png"], "cut.png: broken PNG"),
                             (["a.png", "--out", "./a.png"], "its own inputs"),
                             (["a.png", "--exact", "--tolerant"], "needs FLIP"),
                             (["a.png", "--flip-max", "0.2"], "needs --tolerant"),
                             (["a.png", "--out", "map.jpg"], "only PNG"),
                             (["a.png", "--tolerant", "--flip-max", "0,2"], "from 0 to 1"),
                             (["a.png", "--tolerant", "--flip-mean", "nan"], "from 0 to 1")):
            self.assert_refused(["diff", "a.png", *words], cause)
