"""In the natural look, a perfect mirror shows what the camera would see from its place, by a ray
that finds the nearest solid face."""

from functions import OBJECTS, FunctionTest, seeded_points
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


# The quad that a ray meets, or -1. It starts at `a` from the eye, in a fixture's axes.
QUAD_MET = """
float quad_met(vec3 a, vec3 b, bool is_wanted) {
    BvhRay ray = make_ray(shot.camera.eye + a * vec3(1, 1, -1), b * vec3(1, 1, -1), 99.0, 0u);
    uint id = nearest_solid(ray, is_wanted);
    return id == NO_TRIANGLE ? -1.0 : float(id / 2u);
}
"""
WALL = {**OBJECTS[0], "material": "art"}


class Rays(FunctionTest):
    def test_a_lone_face_is_met_by_each_ray_that_is_wanted(self):
        starts = seeded_points(8, 1, -3, 3)
        met, unwanted = self.evaluate(
            [f"quad_met(a, vec3(0, 0, 1), {wanted})" for wanted in ("true", "false")], starts,
            helpers=QUAD_MET, objects=[WALL], look="natural")
        self.assert_all_near(met + unwanted, [0] * 8 + [-1] * 8)

    def test_a_later_face_is_in_front_at_the_same_range_and_not_a_float_further(self):
        ranges = (1.5, 1.5, 1.5 + 2 ** -23)
        quads = [{**WALL, "name": f"quad{side}_{i}", "size": [2, 2], "at": [0, 3, side * own - 4]}
                 for side in (1, -1) for i, own in enumerate(ranges)]
        ahead, behind = self.evaluate(
            [f"quad_met(a, vec3(0, 0, {side}), true)" for side in (1, -1)], [(0, 3, 0)],
            helpers=QUAD_MET, objects=[WALL, *quads], look="natural")
        self.assert_all_near(ahead + behind, [2, 5])

    def test_it_goes_through_the_holes_of_a_cut_out(self):
        veil = {"name": "veil", "texture": "art.png", "alpha": "clip"}
        art = {**veil, "name": "art", "alpha": "opaque", "shader": "probe.glsl"}
        quad = {**WALL, "name": "veil", "material": "veil", "at": [0, 0, 5]}
        alphas, met = self.evaluate(
            ["finest_alpha(load_triangle(2u), shot.camera.eye + vec3(a.xy, -9))",
             "quad_met(vec3(0, 0, 5), normalize(vec3(a.xy, 4)), true)"],
            seeded_points(64, 1, -6, 6), helpers=QUAD_MET, materials=[art, veil],
            objects=[WALL, quad], look="natural")
        self.assertEqual({each.x for each in met}, {1, -1})
        self.assert_all_near(met, [1 if each.x >= 0.5 else -1 for each in alphas])
