"""skink view, past the near mesh."""

from PIL import ImageChops

from test_view import CENTRE, ViewTest, floor, moved

BY_TIER = ("--set", "debug_tiers=1", "--set", "lod_distance=1", "--set", "aces=0",
           "--set", "exposure=1", "--set", "contrast=1", "--set", "saturation=1")
TIER_COLOURS = ((255, 255, 255), (63, 108, 255), (63, 231, 63), (255, 243, 63), (255, 137, 0),
                (203, 0, 89))


def from_above(height):
    return "--eye", f"8,{15 + height},8", "--look-at", "8,7,8", "--fov", "1"


class FarTiers(ViewTest):
    def test_a_block_takes_its_tier_by_distance(self):
        world = self.world(floor())
        for distance, colour in zip((0, 24, 48, 112, 208, 400), TIER_COLOURS):
            frame = self.view(world, *from_above(distance), "--range", "500", *BY_TIER)
            self.assertEqual(frame.getpixel(CENTRE), colour, distance)

    def test_one_tier_can_be_forced(self):
        world = self.world(floor())
        frame = self.view(world, *from_above(0), "--lod", "4", *BY_TIER)
        self.assertEqual(frame.getpixel(CENTRE), TIER_COLOURS[4])
        for tier in ("6", "1.5", "-1"):
            self.assert_refused(self.words(world, "--lod", tier), "--lod")

    def test_haze_takes_the_edge_of_the_range_into_the_sky(self):
        world = self.world(floor("test:red"))
        view = (*from_above(240), "--range", "248")
        self.assert_shows(self.view(world, *view, "--set", "haze=0"), "red")
        sky = self.view(self.world(moved(floor(), (0, 320, 0)), "empty"), *view)
        change = ImageChops.difference(self.view(world, *view), sky)
        self.assertLessEqual(max(high for _, high in change.getextrema()), 1)

    def test_an_unknown_node_is_a_flat_colour(self):
        frame = self.view(self.world(floor("no:such")), *from_above(100), "--lod", "2")
        red, green, blue = frame.getpixel(CENTRE)
        self.assertGreater(min(red, blue), green + 20)
        self.assertLessEqual(max(high - low for low, high in frame.getextrema()), 2)
