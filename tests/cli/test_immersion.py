"""An eye under water, and one that looks through haze, against closed forms."""

from traces import BLACK, GLOWING, WHITE, TraceTest, scene

WATER = {"drawtype": "liquid", "liquidtype": "source", "paramtype": "light",
         "sunlight_propagates": True, "use_texture_alpha": "blend",
         "tiles": ["[fill:1x1:#ffffffa0"]}
GLOW = {"name": "glow", "color": [255, 255, 255], **GLOWING}
CAMERA = {"eye": [0, 0, 0], "look_at": [0, 0, 1], "height": 0.01}


def wall(material, distance):
    return {"name": "wall", "shape": "quad", "material": material, "size": [1, 1],
            "at": [0, 0, distance]}


class Media(TraceTest):
    def radiance(self, fixture):
        measures = [{"name": "all", "kind": "region", "plane": "radiance"}]
        return self.numbers({**fixture, "measures": measures, "supersample": 1})["all"]["rgb"]

    def under_water(self, material, sky, source=0, **settings):
        """The wall is 5 nodes away, which counts as one and so is a quarter of a halving."""
        return self.radiance(scene(
            [BLACK, WHITE, GLOW], [wall(material, 5)], camera=CAMERA, sky=sky,
            nodes={"test:water": {**WATER, "light_source": source}},
            map=[{"node": "test:water", "at": [-2, -2, -2], "to": [2, 2, 7]}],
            set={"emission": 5, "lamp": 0.5, "gather_range": 0, **settings}))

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

    def test_no_more_water_is_seen_than_reaches_to_the_haze(self):
        found = self.under_water("black", {"sun": [3, 4, 0], "ambient": 0.25}, haze=2.5)
        self.assert_near(found, [(1 - 2 ** -0.125) / 2 * (0.8 + 0.25)] * 3, 1e-4)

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
