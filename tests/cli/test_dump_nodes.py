"""scripts/dump_nodes.py and the commands that run it, with a real server and a game of our own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest

from PIL import Image

from harness import BAD_INPUT, GOOD, ROOT, SkinkTest
from worlds import blocks_of, write_world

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
class InstallationTest(SkinkTest):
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

    def home(self, **more):
        return {"HOME": str(self.folder / "home"), "XDG_CACHE_HOME": str(self.folder / "cache"),
                **{name: str(self.folder / path) for name, path in more.items()}}


class Dumping(InstallationTest):
    def dump(self, *words, status=GOOD, **variables):
        return self.run_program(sys.executable, ROOT / "scripts" / "dump_nodes.py", *words,
                                status=status, env=self.home(**variables))

    def test_a_node_is_what_the_engine_copied_when_it_was_registered(self):
        self.add_mod("elsewhere", "thrifty", """\ufefflocal own = {drawtype = "airlike"}
            core.register_node("thrifty:unseen", own)
            own.drawtype = "allfaces"
            core.register_node(":thrifty:seen", own)
            core.register_node("thrifty:gone", {})
            core.unregister_item("thrifty:gone")""")
        nodes = json.loads(self.dump("tiny", "--mod", "elsewhere/thrifty").stdout)["nodes"]
        self.assertEqual({name: node["drawtype"] for name, node in nodes.items() if "thr" in name},
                         {"thrifty:unseen": "airlike", "thrifty:seen": "allfaces"})

    def test_entities_and_the_images_of_items(self):
        self.add_mod("elsewhere", "zoo", """
            core.register_entity("zoo:cat", {visual = "cube", glow = 1, on_step = print,
                initial_properties = {glow = 2, backface_culling = false}})
            core.register_craftitem("zoo:fish", {inventory_image = "a.png", wield_image = "b.png"})
            """)
        dump = json.loads(self.dump("tiny", "--mod", "elsewhere/zoo").stdout)
        self.assertEqual(dump["entities"]["zoo:cat"],
                         {"visual": "cube", "glow": 2, "backface_culling": False})
        self.assertEqual(dump["items"]["zoo:fish"], {"image": "b.png"})
        self.assertNotIn("base:stone", dump["items"])

    def test_tiles_under_any_key_count_where_the_engine_takes_them(self):
        self.add_mod("elsewhere", "odd", "core.register_node('odd:a', {tiles = {name = 'a.png'}})")
        dump = json.loads(self.dump("tiny", "--mod", "elsewhere/odd").stdout)
        is_old = int(dump["engine"].split(".")[1]) < 16
        self.assertEqual(dump["nodes"]["odd:a"].get("tiles"), ["a.png"] if is_old else None)

    def test_mods_have_a_single_players_settings_but_are_not_trusted(self):
        self.write("home/.minetest/minetest.conf",
                   "wall = brick\nsecure.trusted_mods = nosy\nsecure.enable_security = false\n"
                   'bind_address = 127.0.0.2\nmotd = """\nwall = straw\n"""\nnoise = {\nwall = 1\n')
        self.add_mod("elsewhere", "nosy", """
            assert(core.is_singleplayer() and not core.request_insecure_environment())
            core.register_node("nosy:" .. core.settings:get("wall"), {})""")
        self.assertIn("nosy:brick", self.dump("tiny", "--mod", "elsewhere/nosy").stdout)

    def test_a_worlds_game_is_found_as_luanti_finds_it(self):
        shutil.copytree(self.folder / "home/.minetest/games/tiny", self.folder / "far/new_game")
        self.write("far/new_game/game.conf", "aliases = older, old_game\n")
        for game_id, found in (("tiny_game", "tiny"), ("new", "new_game"), ("old", "new_game")):
            self.write("world/world.mt", f"gameid = {game_id}\nload_mod_gone = true\n")
            done = self.dump("world", LUANTI_GAME_PATH="far")
            self.assertEqual(json.loads(done.stdout)["game"], found)
            self.assertIn("its mod 'gone' is not installed", done.stderr)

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

    def test_a_signal_ends_it_quietly_and_leaves_nothing(self):
        self.add_mod("elsewhere", "endless", "while true do end")
        (self.folder / "tmp").mkdir()
        for ending in signal.SIGINT, signal.SIGTERM:
            with subprocess.Popen(
                    [sys.executable, ROOT / "scripts/dump_nodes.py", "tiny", "--mod",
                     "elsewhere/endless", "--timeout", "20"], cwd=self.folder,
                    env=os.environ | self.home(TMPDIR="tmp"), stderr=subprocess.PIPE,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
                while run.poll() is None and not list(self.folder.glob("tmp/*/server.conf")):
                    time.sleep(0.01)
                time.sleep(0.2)  # for the server to start
                run.send_signal(ending)
                self.assertEqual((run.stderr.read(), run.wait()), (b"", 128 + ending))
            self.assertEqual(os.listdir(self.folder / "tmp"), [])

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
        for words, cause in [(["tiny", "--mod", "elsewhere/broken"], "out of cheese"),
                             (["tiny", "--server", "no-such-server"], "no-such-server"),
                             (["tiny", "--mod", "elsewhere/needy"], "cheddar"),
                             (["tiny", "--mod", "elsewhere"], "elsewhere: not a mod's folder"),
                             (["tiny", "--game", "elsewhere"], "tiny: not a world's folder"),
                             (["lost"], "its game 'absent' is not installed"),
                             (["elsewhere"], "elsewhere: not a game")]:
            message = self.dump(*words, "--out", "nodes.json", status=BAD_INPUT).stderr
            self.assertEqual(len(message.splitlines()), 1, message)
            self.assertIn(cause, message)
            self.assertFalse((self.folder / "nodes.json").exists())


class OneCommand(InstallationTest):
    def setUp(self):
        super().setUp()
        self.world = write_world(self.folder / "home/.minetest/worlds/-my $world",
                                 blocks_of({(8, 8, 8): ("own:a", 0, 0)}),
                                 settings="gameid = tiny\nload_mod_skin = true\n")
        self.mod = self.world / "worldmods" / "own"
        self.add_mod(self.mod.parent, "own", "core.register_node('own:a', {tiles = {'a.png'}})")
        self.add_mod("home/.minetest/mods", "skin")
        self.write("home/.minetest/mods/skin/mod.conf", "name = skin\ndepends = own\n")
        self.paint(self.mod, "a.png", "red")

    def paint(self, folder, name, colour):
        (self.folder / folder / "textures").mkdir(exist_ok=True)
        Image.new("RGB", (16, 16), colour).save(self.folder / folder / "textures" / name)

    def strongest_channel(self):
        self.done = self.skink("view", self.world, "--size", "32x32", "--eye", "7,9,7", "--look-at",
                               "8,8,8", "--look", "goanna", "--out", "a.png", env=self.home())
        self.assertNotIn("warning", self.done.stderr)
        with Image.open(self.folder / "a.png") as frame:
            pixel = frame.convert("RGB").getpixel((16, 20))
        return "rgb"[pixel.index(max(pixel))]

    def test_the_mods_run_once_and_again_after_a_change(self):
        self.assertEqual(self.strongest_channel(), "r")
        self.assertIn("running the mods", self.done.stderr)
        self.assertEqual((self.strongest_channel(), self.done.stderr), ("r", ""))
        self.paint(self.mod, "b.png", "blue")
        self.write(self.mod / "init.lua", "core.register_node('own:a', {tiles = {'b.png'}})")
        self.assertEqual(self.strongest_channel(), "b")
        self.assertEqual(len(list((self.folder / "cache/skink-dumps").iterdir())), 1)

    def test_a_later_mods_image_wins_and_the_games_own_over_that(self):
        self.paint("home/.minetest/mods/skin", "a.png", "green")
        self.assertEqual(self.strongest_channel(), "g")
        self.paint("home/.minetest/games/tiny", "a.png", "blue")
        self.assertEqual(self.strongest_channel(), "b")

    def test_classify_and_audit_take_a_game_or_a_world(self):
        self.assertIn("base:stone", self.skink("classify", "tiny", env=self.home()).stdout)
        done = self.skink("audit", self.world, "--only", "own:*", "--look", "goanna",
                          "--out", "out", env=self.home())
        self.assertIn("1 nodes, 0 with authored maps, 0 with problems", done.stdout)

    def test_a_failure_is_one_line(self):
        for words, cause in ((["classify", "absent"], "absent: not a game's folder"),
                             (["classify", "tiny", "--server", "gone"], "gone: not found"),
                             (["classify", "tiny", "--nodes", "n.json"], "not both"),
                             (["classify", "--nodes", "n.json", "--mod", "m"], "--mod would go")):
            self.assert_refused(words, cause, env=self.home())
