"""An eye under water, and one that looks through water or haze, against closed forms."""

import math

from godot_scenes import Vec, linear
from traces import BLACK, GLOWING, WHITE, TraceTest, level, scene

WATER = {"drawtype": "liquid", "liquidtype": "source", "paramtype": "light",
         "sunlight_propagates": True, "use_texture_alpha": "blend",
         "tiles": ["[fill:1x1:#ffffffa0"]}
GLOW = {"name": "glow", "color": [255, 255, 255], **GLOWING}
CAMERA = {"eye": [0, 0, 0], "look_at": [0, 0, 1], "height": 0.01}


def wall(material, distance, side=1):
    return {"name": "wall", "shape": "quad", "material": material, "size": [side, side],
            "at": [0, 0, distance]}


def dive(material, water, settings={}, **keys):
    """The wall is 5 nodes away, which counts as one and so is a quarter of a halving."""
    return scene([BLACK, WHITE, GLOW], [wall(material, 5)], camera=CAMERA,
                 nodes={"test:water": {**WATER, **water}},
                 map=[{"node": "test:water", "at": [-2, -2, -2], "to": [2, 2, 7]}],
                 set={"emission": 5, "lamp": 0.5, "gather_range": 0, **settings}, **keys)


class Media(TraceTest):
    def radiance(self, fixture):
        return self.radiances_drawn(fixture, [{}])[0]

    def radiances_drawn(self, fixture, frames):
        return self.radiances({**fixture, "frames": frames, "supersample": 1}, 0)

    def under_water(self, material, sky, source=0, **settings):
        return self.radiance(dive(material, {"light_source": source}, settings, sky=sky))

    def test_water_dims_what_is_behind_it_and_adds_its_own_light(self):
        passes = 2 ** -0.25
        scattered = (1 - passes) / 2
        sky = {"sun": [3, 4, 0], "ambient": 0.25}
        self.assert_near(self.under_water("glow", {}), [passes] * 3, 1e-4)
        self.assert_near(self.under_water("black", sky), [scattered * (0.8 + 0.25)] * 3, 1e-4)
        # Only the sky light above the lamp's own, which is 234 at level 14, must be the sun's.
        lamp = 234 / 255
        self.assert_near(self.under_water("black", sky, 14),
                         [scattered * (0.8 * (1 - lamp) + 0.25 + 0.5 * lamp)] * 3, 1e-4)

    def test_shaded_water_shows_its_colour_in_the_light_of_each_frame(self):
        # All of its light is its own, so the sun adds nothing.
        water = {"tiles": ["[fill:1x1:#4080c0a0"], "light_source": 14, "sunlight_propagates": False}
        skies = (0.25, 0.75)
        found = self.radiances_drawn(dive("black", water), [
            {"sky": {"sun": [3, 4, 0], "ambient": ambient}} for ambient in skies])
        scattered = (Vec(0x40, 0x80, 0xC0) / 255).map(linear) * (1 - 2 ** -0.25) / 2
        for each, ambient in zip(found, skies):
            self.assert_near(each, scattered * (ambient + 0.5) * 234 / 255, 1e-4)

    def test_no_more_water_is_seen_than_reaches_to_the_haze(self):
        for haze in (2.5, 0.5):
            found = self.under_water("black", {"sun": [3, 4, 0], "ambient": 0.25}, haze=haze)
            self.assert_near(found, [(1 - 2 ** (-haze / 20)) / 2 * (0.8 + 0.25)] * 3, 1e-4)

    def test_a_stream_dims_its_bed_by_its_depth_and_its_slope(self):
        water = {"name": "water", "color": [255, 255, 255, 160], "route": "water", "normal": "none"}
        objects = [level("stream", "water", 0, (2, 2), turn=[8, 0, 0]), level("bed", "glow", -3)]
        found = self.radiance(scene([GLOW, water], objects, set={"emission": 5, "reflection": 0,
                                                                 "gather_range": 0}))
        cosine = math.cos(math.radians(8))
        churned = (1 - cosine) / 0.02 / 2
        path = 3 + 0.85 * 3 * cosine  # up to the eye, and the light's way down
        self.assert_near(found, [2 ** (-path / 4) * (1 - churned)] * 3, 1e-4)

    def test_haze_is_the_same_traced_and_rasterized(self):
        fixture = scene([GLOW], [wall("glow", 14)], camera=CAMERA, sky={"background": 0.25},
                        set={"emission": 5, "haze": 16})
        haze = ((14 / 16 - 0.25) / 0.75) ** 4 * 255 / 256
        expected = [1 - haze + 0.25 * haze] * 3
        self.assert_near(self.radiance(fixture), expected, 1e-4)
        self.assert_near(self.radiances(fixture, 4)[0], expected, 1e-4)

    def test_a_pane_adds_no_haze_to_what_is_behind_it(self):
        pane = {"name": "pane", "color": [0, 0, 0, 0], "alpha": "blend"}
        found = [self.radiance(scene([GLOW, pane], [wall("glow", 14), *more], camera=CAMERA,
                                     sky={"background": 0.25}, set={"emission": 5, "haze": 16}))
                 for more in ([], [{**wall("pane", 12), "name": "pane"}])]
        self.assert_near(found[1], found[0], 1e-4)

    def test_the_sun_comes_down_through_the_water_above_what_a_diver_sees(self):
        found = self.under_water("white", {"sun": [0, 4, -3]})
        passes = 2 ** -0.25
        direct = 0.6 * 2 ** (-0.25 * 2.5 / 0.8)
        self.assert_near(found, [direct * passes + 0.8 * (1 - passes) / 2] * 3, 0.005)
