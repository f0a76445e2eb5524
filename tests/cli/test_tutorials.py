"""Each tutorial's commands run as they stand, in a home that has what it asks for."""

import os
import re
import shutil

from PIL import Image

from harness import ROOT
from installed import InstalledTest, cached, sanitizers_of
from worlds import blocks_of, write_world

NODES = """
core.register_node("default:stone", {tiles = {"default_stone.png"}, groups = {stone = 1}})
for _, name in ipairs({"stone", "water_source", "river_water_source"}) do
    core.register_alias("mapgen_" .. name, "default:stone")
end
"""


class Tutorials(InstalledTest):
    def follow(self, name, start="."):
        page = (ROOT / f"docs/tutorials/{name}.md").read_text(encoding="utf-8")
        script = "".join(re.findall(r"^```sh\n(.*?)^```", page, re.M | re.S))
        script = re.sub(r"^(.*?) +# fails$", r"\1 && exit 9; test $? = 1", script, flags=re.M)
        (self.folder / ".local").symlink_to(self.prefix)
        return self.run_program("bash", "-ec", f'cd "$0"\n{script}', start, env={
            "HOME": str(self.folder), "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(self.shared / "cache"), "LIBGL_ALWAYS_SOFTWARE": "1",
            "CFLAGS": sanitizers_of(cached("CMAKE_C_FLAGS")),
            "ASAN_OPTIONS": "detect_leaks=0"}).stdout  # Mesa's OpenGL leaks

    def install_game(self):
        mod = self.folder / ".minetest/games/minetest_game/mods/default"
        (mod / "textures").mkdir(parents=True)
        (mod / "init.lua").write_text(NODES)
        (mod.parents[1] / "game.conf").write_text("title = Tiny\n")
        shutil.copy(ROOT / "fixtures/art/default_stone.png", mod / "textures")

    def assert_pictures(self, *names):
        for name in names:
            with Image.open(self.folder / name) as picture:
                self.assertGreater(len(picture.getcolors(1 << 24)), 50, name)

    def test_gate_a_shader(self):
        self.assertIn("stripes.gdshader has changed", self.follow("gate-a-shader"))
        self.assert_pictures("golden/stripes/stripes_main.png")

    def test_draw_a_world(self):
        self.install_game()
        (self.folder / ".minetest/worlds").mkdir()
        write_world(self.folder / ".minetest/worlds/home", blocks_of(
            {(x, 0, z): ("default:stone", 0, 0) for x in range(-8, 8) for z in range(-8, 8)}),
            settings="gameid = minetest_game\nbackend = sqlite3\n")
        self.follow("draw-a-world")
        self.assert_pictures("home.png", "dusk.png", "map.png")

    def test_make_a_pack(self):
        self.install_game()
        blocks = self.folder / "source/assets/minecraft/textures/block"
        blocks.mkdir(parents=True)
        (self.folder / "source/pack.mcmeta").write_text("{}")
        for ending in "", "_s":
            shutil.copy(ROOT / f"fixtures/art/default_stone{ending}.png",
                        blocks / f"stone{ending}.png")
        shutil.make_archive(self.folder / "pack", "zip", self.folder / "source")
        self.follow("make-a-pack")
        self.assertTrue((self.folder / "dressed/default_stone_s.png").is_file())
        self.assert_pictures("stone.png")

    def test_embed_the_library(self):
        self.assertIn("water vertices", self.follow("embed-the-library", ROOT))
        self.assert_pictures("garden.png")
