"""scripts/dump_nodes.py, with a real server and a small game of our own."""

import json
import os
import shutil
import sys
import unittest

from harness import BAD_INPUT, GOOD, ROOT, SkinkTest

SEARCH_PATH = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
SERVER = (shutil.which("luantiserver", path=SEARCH_PATH)
          or shutil.which("minetestserver", path=SEARCH_PATH))

BASE_MOD = """
assert(core.settings:get("bind_address") == "127.0.0.1")
core.register_node("base:stone", {
    description = 'A "stone"\\n', groups = {cracky = 3}, on_dig = function() end,
    tiles = {("a.png"):gsub("a", "stone")},
    node_box = {type = "fixed", fixed = {0, 0, 0, 0.5, 0.5, 0.5}, {"stray"}},
})
for _, name in ipairs({"stone", "water_source", "river_water_source"}) do
    core.register_alias("mapgen_" .. name, "base:stone")
end
core.register_on_mods_loaded(function() core.override_item("base:stone", {light_source = 3}) end)
"""


@unittest.skipUnless(SERVER, "no Luanti server is installed")
class DumpNodesTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.write("home/.minetest/games/tiny/game.conf", "title = Tiny\n")
        self.add_mod("home/.minetest/games/tiny/mods", "base", BASE_MOD)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def add_mod(self, folder, name, code=None):
        self.write(f"{folder}/{name}/mod.conf", f"name = {name}\n")
        self.write(f"{folder}/{name}/init.lua", code or f"core.register_node('{name}:a', {{}})")

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def dump(self, *words, status=GOOD):
        return self.run_program(sys.executable, ROOT / "scripts" / "dump_nodes.py", *words,
                                status=status, env={"HOME": str(self.folder / "home")})

    def test_a_game_is_dumped_as_skink_reads_it(self):
        self.dump("tiny", "--out", "nodes.json")
        dump = json.loads((self.folder / "nodes.json").read_text())
        stone = dump["nodes"]["base:stone"]
        self.assertEqual(stone["description"], 'A "stone"\n')
        self.assertEqual(stone["tiles"], ["stone.png", "1"])
        self.assertEqual(stone["node_box"]["fixed"], [0, 0, 0, 0.5, 0.5, 0.5])
        self.assertEqual(stone["light_source"], 3)
        self.assertEqual(dump["mods"], ["base"])
        done = self.skink("classify", "--nodes", "nodes.json", "--explain", "mapgen_stone")
        self.assertIn("base:stone is stone", done.stdout)

    def test_a_world_brings_its_mods_and_is_left_untouched(self):
        self.write("home/.minetest/worlds/my world/world.mt",
                   "\ufeffgameid = tiny\r\nbackend = sqlite3\r\nload_mod_on = true\r\n"
                   "load_mod_off = false\r\n")
        self.add_mod("home/.minetest/worlds/my world/worldmods", "own")
        self.write("home/.minetest/mods/pack/modpack.conf", "")
        self.add_mod("home/.minetest/mods/pack", "on")
        self.add_mod("home/.minetest/mods", "off")
        self.add_mod("elsewhere", "extra")
        before = self.files()
        done = self.dump("home/.minetest/worlds/my world", "--mod", "elsewhere/extra")
        self.assertEqual(json.loads(done.stdout)["mods"], ["base", "extra", "on", "own"])
        self.assertEqual(self.files(), before)

    def test_no_file_of_the_world_the_game_or_the_user_is_replaced(self):
        game = "home/.minetest/games/tiny"
        self.write("world/world.mt", "gameid = tiny\n")
        self.write("world/map.sqlite", "SQLite format 3")
        self.write(f"{game}/mods/pack/modpack.conf", "")
        self.write("mine.json", '{"nodes": {}}')
        (self.folder / "soft.json").symlink_to("world/map.sqlite")
        (self.folder / "hard.json").hardlink_to(self.folder / game / "game.conf")
        before = self.files()
        for out in ("world/map.sqlite", f"{game}/mods/pack/modpack.conf", "soft.json", "hard.json"):
            self.assertIn(f"{out}: writing it would replace the input",
                          self.dump("world", "--out", out, status=BAD_INPUT).stderr)
        self.assertIn("mine.json: it is not a node dump",
                      self.dump("world", "--out", "mine.json", status=BAD_INPUT).stderr)
        self.assertEqual(self.files(), before)

    def test_an_earlier_dump_is_replaced_even_in_the_game(self):
        out = "home/.minetest/games/tiny/nodes.json"
        self.write(out, '{"aliases": {}, "dump_version": 1, "nodes": {}}')
        self.dump("tiny", "--out", out)
        self.assertIn("base:stone", json.loads((self.folder / out).read_text())["nodes"])

    def test_a_failure_is_one_line(self):
        self.add_mod("elsewhere", "broken", "error('out of cheese')")
        self.add_mod("elsewhere", "needy")
        self.write("elsewhere/needy/mod.conf", "name = needy\ndepends = cheddar\n")
        self.write("lost/world.mt", "gameid = absent\n")
        self.write("short/world.mt", "gameid = tiny\nload_mod_gone = true\n")
        for words, cause in [(["tiny", "--mod", "elsewhere/broken"], "out of cheese"),
                             (["tiny", "--server", "no-such-server"], "no-such-server"),
                             (["tiny", "--mod", "elsewhere/needy"], "cheddar"),
                             (["tiny", "--mod", "elsewhere"], "elsewhere: not a mod's folder"),
                             (["tiny", "--game", "elsewhere"], "tiny: not a world's folder"),
                             (["lost"], "its game 'absent' is not installed"),
                             (["short"], "its mod 'gone' is not installed"),
                             (["elsewhere"], "elsewhere: not a game")]:
            message = self.dump(*words, "--out", "nodes.json", status=BAD_INPUT).stderr
            self.assertEqual(len(message.splitlines()), 1, message)
            self.assertIn(cause, message)
            self.assertFalse((self.folder / "nodes.json").exists())
