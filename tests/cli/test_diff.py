"""skink diff."""

import json
import random
import struct
import zlib

from PIL import Image

from harness import BAD_INPUT, CHECK_FAILED, GOOD, ROOT, SkinkTest

PAIRS = ROOT / "tests" / "data" / "flip"
SIDE = 96
DEEP_SIDE = 9
GREY, RGB, GREY_ALPHA, RGBA = 0, 2, 4, 6
CHANNELS = {GREY: 1, RGB: 3, GREY_ALPHA: 2, RGBA: 4}
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))
SPOT = (5, 3)
CYAN, TEAL, BLACK = (0, 255, 255), (0, 96, 96), (0, 0, 0)


def picture(change=lambda x, y, pixel: pixel):
    """A textured gradient, with `change` applied to each pixel."""
    noise = random.Random(1)
    image = Image.new("RGBA", (SIDE, SIDE))
    image.putdata([change(x, y, (60 + x + noise.randrange(20), 70 + y, 110, 255))
                   for y in range(SIDE) for x in range(SIDE)])
    return image


def shifted(pixel, levels):
    return (*(value + levels for value in pixel[:3]), pixel[3])


def level_at(x, y):
    return 20 + 9 * x + 17 * y


def deep_png(colour_type, channel=0, change=0, interlaced=False, transparent=None):
    """16 bits: opaque greys of whole levels, with `change` added to one channel at SPOT."""
    def pixel(x, y):
        samples = [257 * level_at(x, y)] * CHANNELS[colour_type]
        if colour_type in (GREY_ALPHA, RGBA):
            samples[-1] = 65535
        samples[channel] += change * ((x, y) == SPOT)
        return struct.pack(f">{len(samples)}H", *samples)

    rows = (b"\0" + b"".join(pixel(x, y) for x in range(left, DEEP_SIDE, across))
            for left, top, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])
            for y in range(top, DEEP_SIDE, down))
    keys = [] if transparent is None else [struct.pack(">H", transparent) * CHANNELS[colour_type]]
    return png_of_rows(rows, (DEEP_SIDE, DEEP_SIDE), colour_type, interlaced, keys)


def png_of_rows(rows, size, colour_type, interlaced=False, keys=()):
    chunks = [b"IHDR" + struct.pack(">IIBBxxB", *size, 16, colour_type, interlaced),
              *(b"tRNS" + key for key in keys), b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


class DeepDiffTest(SkinkTest):
    def setUp(self):
        super().setUp()
        side = range(DEEP_SIDE)
        levels = bytes(level_at(x, y) for y in side for x in side)
        Image.frombytes("L", (DEEP_SIDE, DEEP_SIDE), levels).save(self.folder / "8.png")
        (self.folder / "16.png").write_bytes(deep_png(RGB))

    def diff(self, png, *words, first="16.png", status=CHECK_FAILED):
        (self.folder / "b.png").write_bytes(png)
        found = json.loads(self.skink("diff", first, "b.png", "--json", *words,
                                      status=status).stdout)
        return [found[key] for key in ("pixels_changed", "largest_change", "largest_change_16",
                                       "alpha_changed")]

    def marks(self, is_mark):
        with Image.open(self.folder / "m.png") as image:
            return {(at % DEEP_SIDE, at // DEEP_SIDE): colour
                    for at, colour in enumerate(image.getdata()) if is_mark(colour)}

    def test_every_layout_equals_its_8_bit_twin_until_any_channels_last_bit_changes(self):
        for layout, channels in CHANNELS.items():
            for first, interlaced in (("8.png", False), ("8.png", True), ("16.png", True)):
                self.assertEqual(self.diff(deep_png(layout, interlaced=interlaced), first=first,
                                           status=GOOD), [0, 0, 0, False])
                for channel in range(channels):
                    is_alpha = layout in (GREY_ALPHA, RGBA) and channel == channels - 1
                    self.assertEqual(self.diff(deep_png(layout, channel, -1, interlaced), "--exact",
                                               first=first), [1, 1, 1, is_alpha])

    def test_the_largest_change_is_given_in_both_scales(self):
        for change, levels in ((257, 1), (258, 2), (-257 * 100, 100)):
            self.assertEqual(self.diff(deep_png(GREY, 0, change)), [1, levels, abs(change), False])
        self.assertIn("by up to 25700 of 65535",
                      self.skink("diff", "b.png", "8.png", status=CHECK_FAILED).stdout)

    def test_a_transparent_colour_is_matched_at_16_bits(self):
        sample = 257 * level_at(*SPOT)
        for layout in (GREY, RGB):
            self.assertEqual(self.diff(deep_png(layout, transparent=sample)), [1, 255, 65535, True])
            self.diff(deep_png(layout, transparent=sample + 1), status=GOOD)

    def test_both_maps_show_the_last_bit(self):
        for channel, colour in ((2, TEAL), (3, CYAN)):
            self.diff(deep_png(RGBA, channel, -1), "--out", "m.png")
            self.assertEqual(self.marks(lambda pixel: pixel != BLACK), {SPOT: colour})
            self.diff(deep_png(RGBA, channel, -1), "--out", "m.png", "--exact")
            self.assertEqual(self.marks(lambda pixel: len(set(pixel)) > 1), {SPOT: (255, 8, 0)})

    def test_tolerant_reports_the_last_bit_and_passes_it_only_in_colour(self):
        self.assertEqual(self.diff(deep_png(RGBA, 0, -1), "--tolerant", status=GOOD),
                         [1, 1, 1, False])
        self.diff(deep_png(RGBA, 3, -1), "--tolerant")
        self.diff(deep_png(GREY, 0, 30000), "--tolerant")

    def test_a_file_that_ends_early_is_refused(self):
        (self.folder / "cut.png").write_bytes(deep_png(RGBA)[:-30])
        self.assert_refused(["diff", "16.png", "cut.png"], "cut.png: broken PNG")


class GoldenDiffTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.skink("init")
        self.skink("approve", "fixtures/")
        self.golden = self.folder / "golden/cube/cube_main.png"

    def assert_check_maps_the_spot(self, colour):
        self.assertIn("main: 1 pixel changed",
                      self.skink("check", "fixtures/", status=CHECK_FAILED).stdout)
        with Image.open(self.folder / "out/cube/flip/cube_main.png") as errors:
            self.assertEqual(errors.getpixel(SPOT), colour)

    def test_the_error_map_of_a_check_shows_a_change_in_alpha(self):
        image = Image.open(self.golden).convert("RGBA")
        image.putpixel(SPOT, (*image.getpixel(SPOT)[:3], 254))
        image.save(self.golden)
        self.assert_check_maps_the_spot(CYAN)

    def test_a_16_bit_golden_passes_until_its_last_bit_changes(self):
        image = Image.open(self.golden).convert("RGB")
        rows = [bytearray(1) + bytes(level for x in range(image.width)
                                     for level in image.getpixel((x, y)) for _ in range(2))
                for y in range(image.height)]
        self.golden.write_bytes(png_of_rows(rows, image.size, RGB))
        self.skink("check", "fixtures/")
        rows[SPOT[1]][2 + 6 * SPOT[0]] ^= 1  # the low byte of its red
        self.golden.write_bytes(png_of_rows(rows, image.size, RGB))
        self.assert_check_maps_the_spot(TEAL)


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

    def test_the_error_map_shows_a_change_in_alpha(self):
        found = self.diff(lambda x, y, pixel: (*pixel[:3], 255 - (x < 3)), "--out", "m.png")
        self.assertEqual((found["largest_change"], found["largest_change_16"]), (1, 257))
        self.assertEqual(list(Image.open(self.folder / "m.png").getdata()),
                         [CYAN if x < 3 else BLACK for _ in range(SIDE) for x in range(SIDE)])

    def test_the_same_pixels_in_another_encoding_are_the_same(self):
        picture().save(self.folder / "a.png")
        picture().convert("RGB").save(self.folder / "b c.PNG", compress_level=0)
        done = self.skink("diff", "a.png", "b c.PNG", env={"VK_ICD_FILENAMES": "absent"})
        self.assertIn(f"0 of {SIDE * SIDE} pixels changed", done.stdout)

    def test_other_sizes_differ(self):
        words = ["diff", PAIRS / "noise_ref.png", PAIRS / "identical_ref.png"]
        self.assert_refused(words, "128x128", "64x64", status=CHECK_FAILED)
        self.assertEqual(json.loads(self.skink(*words, "--json", status=CHECK_FAILED).stdout),
                         {"width": 128, "height": 128, "sizes": [[128, 128], [64, 64]],
                          "pixels_changed": 128 * 128, "pass": False})

    def test_with_nothing_to_map_an_earlier_map_goes_and_any_other_image_stays(self):
        self.diff(lambda x, y, pixel: pixel, "--out", "m.png", status=GOOD)
        self.assert_refused(["diff", "a.png", "m.png", "--out", "m.png"], "its own inputs")
        for out, status in (("m.png", CHECK_FAILED), ("b.png", BAD_INPUT)):
            self.assertTrue((self.folder / out).exists())
            self.skink("diff", "a.png", PAIRS / "noise_ref.png", "--out", out, status=status)
            self.assertEqual((self.folder / out).exists(), status == BAD_INPUT)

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
