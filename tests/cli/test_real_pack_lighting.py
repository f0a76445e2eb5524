"""A real LabPBR pack in a frame, judged by its own heights."""

import itertools
import json
import statistics

from PIL import Image

from harness import TEST_DATA, SkinkTest, needs

PACKS = TEST_DATA / "games" / "labpbr"
REPLETE = PACKS / "replete"
SIDE = 32  # Of its maps, and so of the frames.
SUNS = {"left": [-1, 0, -1], "right": [1, 0, -1], "above": [0, 1, -1], "below": [0, -1, -1]}
TEXTURES = {"default_stone": "stone", "default_cobble": "cobblestone", "default_wood": "oak_planks"}
CLEAR_CORRELATION = 0.5


def grey(path, channel):
    with Image.open(path) as image:
        return image.convert("RGBA").getchannel(channel).load()


@needs(REPLETE)
class RepleteTest(SkinkTest):
    def agreement(self, texture, *flags):
        """Across, then down: how slopes that face a sun correlate with what that sun adds."""
        (self.folder / "tile.json").write_text(json.dumps({
            "format": "skink-fixture", "version": 1, "size": [SIDE, SIDE], "tonemap": "linear",
            "set": {"parallax": 0},  # The march's shadows would follow the heights by themselves.
            "camera": {"eye": [0, 0, -2], "look_at": [0, 0, 0], "height": 1},
            "materials": [{"name": "tile", "texture": f"{texture}.png"}],
            "objects": [{"name": "tile", "shape": "quad", "material": "tile"}],
            "frames": [{"name": name, "sky": {"sun": sun}} for name, sun in SUNS.items()]}))
        self.skink("render", "tile.json", "--out", ".", "--pack", REPLETE,
                   "--texture-map", PACKS / "replete-minetest_game.csv", *flags)
        lit = {name: grey(self.folder / "tile" / f"tile_{name}.png", "R") for name in SUNS}
        height = grey(REPLETE / f"{TEXTURES[texture]}_n.png", "A")
        places = list(itertools.product(range(1, SIDE - 1), repeat=2))
        return [statistics.correlation(
            [height[x + dx, y + dy] - height[x - dx, y - dy] for x, y in places],
            [lit[near][at] - lit[far][at] for at in places])
            for dx, dy, near, far in [(1, 0, "left", "right"), (0, 1, "above", "below")]]

    def test_slopes_that_face_the_sun_are_the_lit_ones(self):
        for texture in TEXTURES:
            with self.subTest(texture):
                self.assertGreater(min(self.agreement(texture)), CLEAR_CORRELATION)

    def test_the_wrong_green_is_lit_from_below(self):
        across, down = self.agreement("default_cobble", "--normal-y", "up")
        self.assertGreater(across, CLEAR_CORRELATION)
        self.assertLess(down, -CLEAR_CORRELATION)
