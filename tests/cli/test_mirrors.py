"""In the natural look, a perfect mirror shows what the camera would see from its place."""

from traces import GLOWING, LAMBERT, TraceTest, level, scene

MIRROR = {"name": "mirror", "color": [255, 255, 255], "normal": "none",
          "specular": [255, 255, 0, 255]}
PAINTS = [{"name": "red", "color": [200, 60, 40], **LAMBERT},
          {"name": "blue", "color": [40, 90, 200], **LAMBERT},
          {"name": "glow", "color": [90, 200, 60], **GLOWING}]
GLASS = {"name": "glass", "shape": "quad", "material": "mirror", "size": [0.1, 0.1],
         "at": [0, 4, 0], "facing": [0, -1, -1]}
FRAMES = [{"name": "mirrored", "camera": {"eye": [0, 4, -2], "look_at": [0, 4, 0], "height": 0.01}},
          {"name": "direct", "camera": {"eye": [0, 3.5, 0], "look_at": [0, 0, 0], "up": [0, 0, 1],
                                        "height": 0.01}}]
FLOOR = level("floor", "red", 0)
SUN = {"sun": [1, 1, 0], "ambient": 0.2}


class Mirrors(TraceTest):
    def both(self, objects, **keys):
        settings = {"emission": 5, "lamp": 1, "gather_range": 0, "sheen_in_art": 0,
                    **keys.pop("set", {})}
        measures = [{"name": frame["name"], "frame": frame["name"], "kind": "region",
                     "plane": "radiance"} for frame in FRAMES]
        numbers = self.numbers(scene([MIRROR, *PAINTS], [GLASS, *objects], frames=FRAMES,
                                     measures=measures, set=settings, supersample=1, **keys))
        return numbers["mirrored"]["rgb"], numbers["direct"]["rgb"]

    def test_it_shows_the_nearest_face_in_its_own_light(self):
        lamps = [{"at": [1, 1, 0], "level": 12}, {"at": [-2, 2, 0], "level": 14}]
        cases = {"sunlit": ([FLOOR], {"sky": SUN}),
                 "shaded": ([FLOOR, level("roof", "blue", 2, (1, 1), (2, 0))], {"sky": SUN}),
                 "nearer": ([level("shelf", "blue", 1), FLOOR], {"sky": SUN}),
                 "overlaid": ([FLOOR, level("overlay", "blue", 0)], {"sky": SUN}),
                 "glowing": ([level("floor", "glow", 0)], {"sky": SUN}),
                 "by lamps": ([FLOOR], {"lamps": lamps}),
                 "by one lamp": ([FLOOR, level("roof", "blue", 1, (1, 1), (-1, 0))],
                                 {"lamps": lamps})}
        seen = set()
        for name, (objects, keys) in cases.items():
            with self.subTest(name):
                mirrored, direct = self.both(objects, **keys)
                self.assert_near(mirrored, direct, 0.02 * max(direct))
                seen.add(tuple(direct))
        self.assertEqual(len(seen), len(cases) - 1, "only the two blue faces look alike")

    def test_it_fades_over_the_last_quarter_of_its_range(self):
        for most, share in ((16 / 3, 1), (32 / 7, 0.5), (3.9, 0)):
            with self.subTest(most):
                mirrored, direct = self.both([level("floor", "glow", 0)],
                                             set={"mirror_range": most})
                self.assert_near(mirrored, [each * share for each in direct], 0.01)
