"""The frames of one shot each have their own sky and light in every pass, against closed forms."""

from PIL import Image

from exr import read_exr
from godot_scenes import linear
from traces import BLACK, WHITE, TraceTest, form_factor, level, level_corners, looking_down, scene

LID = {"height": 1, "size": (2, 2)}
# It sees a speck of floor, under the lid, in the middle of its background.
SPECK = scene([WHITE, BLACK], [level("floor", "white", 0, (0.03, 0.03)),
                               level("lid", "black", **LID)],
              camera=looking_down(width=0.04), size=[32, 32], supersample=1)
FLOOR, SKY = (16, 16), (0, 0)


class Conditions(TraceTest):
    def drawn(self, frames, **keys):
        """For the floor and then the sky: each frame's radiance, and its level made linear."""
        named = [{**frame, "name": f"f{i}"} for i, frame in enumerate(frames)]
        folder = self.render({**SPECK, "frames": named, **keys}, "--planes")
        found = {FLOOR: ([], []), SKY: ([], [])}
        for frame in named:
            plane = read_exr(folder / f"scene_{frame['name']}.exr")["radiance.G"]
            with Image.open(folder / f"scene_{frame['name']}.png") as image:
                for (x, y), (radiances, shown) in found.items():
                    radiances.append(plane[y][x])
                    shown.append(linear(image.getpixel((x, y))[1] / 255))
        return found.values()

    def test_each_has_its_own_sky_and_vertex_light(self):
        frames = [{"sky": {"ambient": 0.5, "background": 0.1}},
                  {"sky": {"ambient": 0.25, "background": 0.3}},
                  {"sky": {"ambient": 0.5, "background": 0.7},
                   "light": {"floor": {"occlusion": 0.2}}}]
        floor, sky = self.drawn(frames, look="goanna")
        for (radiances, shown), expected in ((floor, (0.5, 0.25, 0.1)), (sky, (0.1, 0.3, 0.7))):
            self.assert_near(radiances, expected, 1e-3)
            self.assert_near(shown, expected, 0.004)

    def test_each_gathers_the_light_that_the_lid_leaves_unless_the_gather_is_off(self):
        ambients = (0.8, 0.2, 0.5)
        frames = [{"sky": {"ambient": each}} for each in ambients]
        for reach, share in ((256, 1 - form_factor(level_corners(**LID))), (0, 1)):
            (radiances, _), _ = self.drawn(frames, set={"gather_range": reach})
            self.assert_near([own / each for own, each in zip(radiances, ambients)], [share] * 3,
                             0.04)
