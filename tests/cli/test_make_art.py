"""scripts/make_art.py and the art that it draws."""

import itertools
import math
import statistics
import sys

from PIL import Image, ImageStat

from harness import ROOT, SkinkTest

FIXTURES = ROOT / "fixtures"
ART = FIXTURES / "art"
AUTHORED = ["default_stone", "default_gravel", "default_wood", "default_gold_block",
            "default_steel_block", "mcl_nether_glowstone"]
PLAIN = ["default_dirt", "default_sand", "default_snow", "default_leaves", "default_ice",
         "wool_white"]


def load(name, folder=ART):
    with Image.open(folder / f"{name}.png") as image:
        return image.copy()


def image_names(folder):
    return sorted(path.relative_to(folder).with_suffix("") for path in folder.rglob("*.png"))


def mean_colour(name):
    image = load(name)
    return ImageStat.Stat(image.convert("RGB"), mask=image.getchannel("A")).mean


def implied_depths(image):
    """Where the height slopes, the depth in nodes that the normal implies: along x, then y."""
    size = image.width

    def height(x, y):
        return image.getpixel((x % size, y % size))[3] / 255

    along_x, along_y = [], []
    for x, y in itertools.product(range(size), repeat=2):
        right, up = (byte / 127.5 - 1 for byte in image.getpixel((x, y))[:2])
        out = math.sqrt(1 - right * right - up * up)
        for depths, lean, fall in ((along_x, right, height(x - 1, y) - height(x + 1, y)),
                                   (along_y, up, height(x, y + 1) - height(x, y - 1))):
            if abs(fall) > 0.08:
                depths.append(lean / out / (fall * size / 2))
    return along_x, along_y


class ArtTest(SkinkTest):
    def test_the_committed_pixels_are_the_scripts(self):
        self.run_program(sys.executable, "-B", ROOT / "scripts" / "make_art.py", "--out", ".")
        names = image_names(self.folder)
        self.assertEqual(names, image_names(FIXTURES))
        for name in names:
            drawn, committed = load(name, self.folder), load(name, FIXTURES)
            self.assertTrue((drawn.size, drawn.tobytes()) == (committed.size, committed.tobytes()),
                            f"{name} differs: run scripts/make_art.py")

    def test_half_of_the_chart_has_maps_of_128_pixels(self):
        for name in AUTHORED + PLAIN:
            self.assertEqual(load(name).size, (16, 16), name)
        for name, suffix in itertools.product(AUTHORED, ("_n", "_s")):
            self.assertEqual(load(name + suffix).size, (128, 128), name)
        for name in PLAIN:
            self.assertEqual(list(ART.glob(f"{name}_[ns].png")), [])

    def test_the_stone_has_the_mean_that_the_charts_limits_assume(self):
        for mean, wanted in zip(mean_colour("default_stone"), (131, 123, 118)):
            self.assertAlmostEqual(mean, wanted, delta=1)

    def test_the_mean_colours_are_distinct(self):
        for pair in itertools.combinations(AUTHORED + PLAIN, 2):
            self.assertGreater(math.dist(*map(mean_colour, pair)), 30, pair)

    def test_only_the_leaves_have_holes_and_none_in_the_middle(self):
        for name in AUTHORED + PLAIN:
            alpha = load(name).getchannel("A")
            self.assertEqual(set(alpha.tobytes()), {0, 255} if "leaves" in name else {255}, name)
            self.assertEqual(alpha.crop((6, 6, 10, 10)).getextrema(), (255, 255), name)

    def test_every_normal_follows_the_height_with_green_up(self):
        for name in AUTHORED:
            image = load(f"{name}_n")
            self.assertEqual(image.getchannel("A").getextrema(), (1, 255), name)
            along_x, along_y = implied_depths(image)
            self.assertGreater(min(len(along_x), len(along_y)), 100, name)
            depth = statistics.median(along_x + along_y)
            self.assertTrue(0.03 <= round(depth, 3) <= 0.06, (name, depth))
            self.assertLess(max(abs(each / depth - 1) for each in along_x + along_y), 0.1, name)

    def test_the_blocks_are_metal_and_the_glowstone_emits(self):
        metals = {"default_gold_block": 231, "default_steel_block": 230}
        for name in AUTHORED:
            _, reflectance, _, emission = load(f"{name}_s").split()
            self.assertEqual(set(reflectance.tobytes()), {metals.get(name, 10)}, name)
            emits = any(0 < byte < 255 for byte in emission.tobytes())
            self.assertEqual(emits, name == "mcl_nether_glowstone", name)
