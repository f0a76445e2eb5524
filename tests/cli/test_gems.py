"""Gems: what the fixtures gem_study and gem_probe cannot show."""

from PIL import Image, ImageChops

from scenes import SceneTest, cube

ORE = "default_stone.png^gem_diamond_ore.png"
GEMS_OFF = ("--set", "gem=0")


def lenses(width):
    """Two gems before a wall, with more than a band's height of wall between them."""
    return cube(
        size=[width, 512], measures=None,
        camera={"eye": [0, 3, -4], "look_at": [0, 0, 0], "height": 4},
        materials=[{"name": "stone", "texture": "default_stone.png"},
                   {"name": "gem", "texture": "gem_diamond_armour.png"}],
        objects=[{"name": "wall", "shape": "quad", "material": "stone", "size": [3, 9],
                  "uv": [0, 0, 3, 9], "at": [0, 0, 1]}],
        entities=[{"name": f"lens {y}", "visual": "item", "material": "gem", "at": [0, y, 0],
                   "rotation": [pitch, 0, 0]} for y, pitch in ((1.7, 0), (-1.5, 75))],
        frames=[{"name": "noon"}, {"name": "dawn", "sky": "dawn"}])


def lens(texture):
    """One gem that fills the frame, aslant before a wall."""
    return cube(
        size=[256, 256], measures=None,
        camera={"eye": [0, 0, -4], "look_at": [0, 0, 0], "height": 0.5},
        materials=[{"name": "stone", "texture": "default_stone.png"},
                   {"name": "gem", "texture": texture, "normal": "none"}],
        objects=[{"name": "wall", "shape": "quad", "material": "stone", "uv": [0, 0, 8, 8],
                  "at": [0, 0, 1]}],
        entities=[{"name": "lens", "visual": "item", "material": "gem", "rotation": [20, 20, 0]}])


def one_node(**definition):
    return cube(materials=None, objects=None, measures=None,
                nodes={"my:node": {"tiles": [ORE], **definition}},
                map=[{"node": "my:node", "at": [0, 0, 0]}])


class GemTest(SceneTest):
    def frames(self, fixture, *words):
        """The middle 256 columns of each frame."""
        frames = []
        for path in sorted(self.render(fixture, *words).glob("*.png")):
            with Image.open(path) as image:
                middle = image.width // 2
                frames.append(image.convert("RGB").crop((middle - 128, 0, middle + 128,
                                                         image.height)))
        return frames

    def differ(self, first, second):
        return [ImageChops.difference(a, b).getbbox() is not None for a, b in zip(first, second)]

    def test_refraction_does_not_depend_on_where_the_bands_fall(self):
        # These widths are shaded in one band, and in bands of 88 and 32 rows.
        far = ("--set", "gem_refraction=4")
        whole = self.frames(lenses(256), *far)
        straight = self.frames(lenses(256), "--set", "gem_refraction=0")
        self.assertEqual(self.differ(whole, straight), [True, True])
        for width in (1500, 4096):
            self.assertEqual(self.differ(whole, self.frames(lenses(width), *far)), [False, False])

    def test_refraction_too_weak_to_move_a_pixel_changes_nothing_under_any_sky(self):
        weak, straight = (self.frames(lenses(256), "--set", f"gem_refraction={strength}")
                          for strength in (0.0001, 0))
        self.assertEqual(self.differ(weak, straight), [False, False])

    def test_refraction_fades_at_the_frames_edges(self):
        fixture = lens("gem_diamond_block.png")
        [bent], [straight] = (self.frames(fixture, "--set", f"gem_refraction={strength}")
                              for strength in (1, 0))
        left, top, right, bottom = ImageChops.difference(bent, straight).getbbox()
        self.assertTrue(0 < left < 16 and 0 < top < 16 and 240 < right < 256 and 240 < bottom < 256)

    def test_an_item_is_as_deep_on_a_packs_finer_albedo(self):
        own, finer = (self.frames(lens(f"gem_diamond_block.png^[resize:{side}x{side}"))
                      for side in (16, 64))
        self.assertEqual(self.differ(own, finer), [False])

    def test_a_meshed_node_is_a_gem_unless_it_glows_or_is_blended(self):
        for definition, is_gem in (({}, True), ({"light_source": 3}, True),
                                   ({"light_source": 14}, False),
                                   ({"drawtype": "glasslike", "use_texture_alpha": "blend",
                                     "tiles": [f"{ORE}^[opacity:128"]}, False)):
            node = one_node(**definition)
            self.assertEqual(self.differ(self.frames(node), self.frames(node, *GEMS_OFF)),
                             [is_gem], definition)
