"""Spheres, supersampling and the highlight measure, against closed forms."""

import math

from PIL import Image

from scenes import SceneTest, cube

GLOW = {"name": "glow", "color": [255, 255, 255], "specular": [0, 0, 0, 51]}  # 0.2, in linear light
BALL = {"name": "ball", "shape": "sphere", "material": "glow", "radius": 0.8}
FLAT_ON = {"eye": [0, 0, -4], "look_at": [0, 0, 0], "height": 2}


def dark(**keys):
    return cube(**{"size": [200, 200], "tonemap": "linear", "sky": {"background": 0},
                   "set": {"emission": 1}, "materials": [GLOW], "objects": [BALL],
                   "camera": FLAT_ON, "measures": None, **keys})


class Spheres(SceneTest):
    def test_a_measure_covers_the_outline_under_either_camera(self):
        measures = [{"name": "on", "kind": "region", "on": "ball"},
                    {"name": "lit", "kind": "region", "where": "luma > 0"}]
        perspective = {"eye": [0, 0, -2], "look_at": [0, 0, 0], "fov": 60}
        for camera, radius in ((FLAT_ON, 80), (perspective, 100 * math.tan(math.asin(0.4))
                                               / math.tan(math.radians(30)))):
            numbers = self.numbers(dark(camera=camera, measures=measures))
            for figures in numbers.values():
                self.assertAlmostEqual(figures["count"] / (math.pi * radius ** 2), 1, delta=0.005)
            self.assertAlmostEqual(numbers["on"]["luma"], 124, delta=0.5)

    def test_its_image_is_upright_with_its_middle_in_front(self):
        quarters = Image.new("RGB", (2, 2))
        quarters.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)])
        quarters.save(self.folder / "quarters.png")
        material = {"name": "glow", "texture": "quarters.png", "specular": GLOW["specular"]}
        places = {"red": [0.3, 0.3], "green": [0.7, 0.3], "blue": [0.3, 0.7]}
        numbers = self.numbers(dark(media=["."], materials=[material], measures=[
            {"name": name, "on": "ball", "at": at} for name, at in places.items()]))
        self.assertEqual([numbers[name]["rgb"] for name in places],
                         [[124, 0, 0], [0, 124, 0], [0, 0, 124]])

    def test_a_camera_inside_and_too_many_are_refused(self):
        inside = {"eye": [0, 0, -0.5], "look_at": [0, 0, 0]}
        self.assert_refused(["render", self.write(dark(camera=inside, measures=[
            {"name": "a", "on": "ball"}]))], "inside 'ball'")
        many = [{**BALL, "name": str(number)} for number in range(257)]
        self.assert_refused(["render", self.write(dark(objects=many))], "limit of 256 spheres")


class Highlights(SceneTest):
    def test_its_figures_are_in_linear_light_and_void_where_it_clips(self):
        spot = {"name": "spot", "shape": "quad", "material": "glow", "size": [1, 0.5],
                "at": [0.5, 0, 0]}
        scene = dark(objects=[spot], measures=[{"name": "it", "kind": "highlight"}])
        figures = self.numbers(scene)["it"]
        for key, value in dict(peak=0.2, size=0.125, energy=0.025, u=0.75, v=0.5).items():
            self.assertAlmostEqual(figures[key] / value, 1, delta=0.01)
        self.assertIsNone(self.numbers(scene, "--set", "emission=9")["it"]["peak"])


class Supersampling(SceneTest):
    def test_an_edge_pixel_has_its_share_of_the_light(self):
        # The quad's right edge is a quarter of the way across the pixel at x = 100.
        quad = {"name": "quad", "shape": "quad", "material": "glow", "size": [1.005, 1],
                "at": [-0.5, 0, 0]}
        for samples, level in ((1, 0), (4, 63)):
            folder = self.render(dark(objects=[quad], supersample=samples))
            with Image.open(folder / "scene_main.png") as frame:
                self.assertEqual(frame.size, (200, 200))
                self.assertEqual([frame.getpixel((x, 100))[0] for x in (99, 100, 101)],
                                 [124, level, 0])

    def test_it_counts_towards_the_limit_on_a_frame(self):
        self.assert_refused(["render", self.write(dark(size=[2000, 8], supersample=3))],
                            "supersample", "4096")
