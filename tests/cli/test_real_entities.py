"""Minetest Game's player model, in its own skin and in one of MineClone's."""

from pathlib import Path

from PIL import Image

from harness import TEST_DATA, needs
from scenes import SceneTest, cube

PLAYER = Path("/usr/share/games/minetest/games/minetest_game/mods/player_api/models")
MINECLONE = TEST_DATA / "games" / "mineclone2" / "textures"

PIXELS_PER_NODE = 200
TEXEL = 0.0525  # nodes, on this model
EYE_HEIGHT = 0.85


class RealEntityTest(SceneTest):
    def assert_wears(self, skin):
        """Lit by a fill of 1 alone, each texel of the front shows its own colour in its place."""
        fixture = cube(
            size=[200, 400], tonemap="linear", sky={"fill": 1}, objects=None, measures=None,
            camera={"eye": [0, EYE_HEIGHT, 5], "look_at": [0, EYE_HEIGHT, 0], "height": 2},
            materials=[{"name": "skin", "texture": skin.name}],
            entities=[{"name": "sam", "visual": "mesh", "mesh": "character.b3d",
                       "material": "skin"}])
        out = self.render(fixture, "--media", PLAYER, "--media", skin.parent)
        with Image.open(out / "scene_main.png") as drawn, Image.open(skin) as stored:
            frame, art = drawn.convert("RGB"), stored.convert("RGBA")

        def assert_shows(texel, right, up):
            place = (int(100 + right * TEXEL * PIXELS_PER_NODE),
                     int(200 - (up * TEXEL - EYE_HEIGHT) * PIXELS_PER_NODE))
            self.assertEqual(frame.getpixel(place), art.getpixel(texel)[:3], texel)

        for y in range(1, 12):
            for x in range(8):
                assert_shows((20 + x, 20 + y), x - 3.5, 23.5 - y)
            for x in range(4):
                for side in (-1, 1):  # the left limbs mirror the right
                    assert_shows((44 + x, 20 + y), side * (7.5 - x), 23.5 - y)
                    assert_shows((4 + x, 20 + y), side * (3.5 - x), 11.5 - y)
        for x in (3, 4):
            hat, face = (40 + x, 12), (8 + x, 12)
            assert_shows(hat if art.getpixel(hat)[3] > 127 else face, x - 3.5, 27.5)

    @needs(PLAYER)
    def test_the_player_model_in_its_own_skin(self):
        self.assert_wears(PLAYER / "character.png")

    @needs(PLAYER)
    @needs(MINECLONE)
    def test_the_player_model_in_a_mineclone_skin(self):
        self.assert_wears(MINECLONE / "mcl_skins_character_1.png")
