"""A file, a row or an override that nearly names something that is drawn is an error."""

import shutil

from harness import BAD_INPUT, CHECK_FAILED, TEST_DATA, needs
from projects import NODES, ProjectTest

COMPOSE = ["compose", "default_stone.png^default_dirt.png", "--out", "a.png", "--media", "textures"]
LINT = ["lint", "dress", "--media", "textures"]
MAPPED = ["--texture-map", "map.csv"]
CONVERT = ["pack", "dress", "--media", "textures", *MAPPED, "--out", "made"]
BLOCKS = "dress/assets/minecraft/textures/block"

MAP_SLIPS = ["stone_normal.png", "stone_N.png", "stone_n.png.png", "ston_n.png", "Stone_n.png",
             "stone_n", "stone_n.tif", "stone_n.pgn", "stone-n.png", "stone__n.png", "stonen.png",
             "stone_n (1).png", "stone_n .png", "stone_NormalGL.bmp"]
ALBEDO_FORMS = ["stone.png.png", "stone.tif", "stone.webp", "stone", "Stone.png",
                "stone_diffuse.png"]


class MisnamingTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.paint("textures/default_dirt.png")

    def copy_stone(self, *names):
        for name in names:
            shutil.copy(self.folder / "textures/default_stone.png",
                        self.folder / self.put(name, ""))

    def assert_slip(self, commands, *causes):
        for words in commands:
            done = self.skink(*words, status=CHECK_FAILED if words[0] == "lint" else BAD_INPUT)
            said = done.stdout if words[0] == "lint" else done.stderr.splitlines()[-1]
            for cause in causes:
                self.assertIn(cause, said)

    def assert_each_misnamed(self, start, slips, proper, commands):
        for slip in slips:
            with self.subTest(slip):
                self.copy_stone(start + slip)
                try:
                    self.assert_slip(commands, f"{proper}' for '", f"{slip}'?")
                finally:
                    (self.folder / (start + slip)).unlink()

    def assert_sound(self, commands):
        for words in commands:
            self.skink(*words)


class Packs(MisnamingTest):
    COMMANDS = [[*COMPOSE, "--pack", "dress"], LINT]

    def setUp(self):
        super().setUp()
        self.copy_stone("dress/default_dirt.png")

    def test_a_map_or_an_albedo(self):
        self.assert_each_misnamed("dress/default_", MAP_SLIPS, "stone_n.png", self.COMMANDS)
        self.assert_each_misnamed("dress/default_", [*ALBEDO_FORMS, "stnoe.png", "stome.png"],
                                  "stone.png", self.COMMANDS)

    def test_a_slip_that_the_albedo_and_its_map_share(self):
        self.copy_stone("dress/default_ston.png", "dress/default_ston_s.png")
        self.assert_slip(self.COMMANDS, "'default_stone.png' for 'default_ston.png'")

    def test_other_textures_sources_and_spares_are_no_slips(self):
        self.copy_stone("textures/default_dirty.png", *(f"dress/default_{name}" for name in (
            "stones.png", "stone2.png", "stone_b.png", "stone_side.png", "stone_e.png",
            "stone.xcf", "stone.png.bak", "stone_n.png.mcmeta", "dirty_s.png", "dirt.tif",
            "drit.png", "drit_s.png")), "dress/_old/default_stone.tif")
        self.assert_sound(self.COMMANDS)


class MappedPacks(MisnamingTest):
    COMMANDS = [[*COMPOSE, "--pack", "dress", *MAPPED], [*LINT, *MAPPED], CONVERT]

    def setUp(self):
        super().setUp()
        self.put("dress/pack.mcmeta", "{}")
        self.copy_stone(f"{BLOCKS}/stone.png", f"{BLOCKS}/dirt.png")
        self.map("default_dirt.png,block/dirt.png")

    def map(self, row):
        self.put("map.csv", f"game_texture,pack_path\ndefault_stone.png,block/stone.png\n{row}\n")

    def test_a_map_or_an_albedo(self):
        self.assert_each_misnamed(f"{BLOCKS}/", MAP_SLIPS, "stone_n.png", self.COMMANDS)
        (self.folder / BLOCKS / "stone.png").rename(self.folder / BLOCKS / "stone_s.png")
        self.assert_each_misnamed(f"{BLOCKS}/", [*ALBEDO_FORMS, "stnoe.png"], "stone.png",
                                  self.COMMANDS)

    def test_either_side_of_a_row(self):
        for row in ("default_dirt.png,block/drit.png", "default_dirt.png,block/Dirt.png",
                    "default_dirt.png,blok/dirt.png", "default_dirt.png,block/dirt.pgn",
                    "default_dirt.png,block/stoen.png", "default_drit.png,block/dirt.png",
                    "default:dirt,block/dirt.png", "default_dirt.jpg,block/dirt.png",
                    "block/dirt.png,default_dirt.png"):
            with self.subTest(row):
                self.map(row)
                self.assert_slip(self.COMMANDS, "map.csv:3: the row goes unused")
        self.skink(*CONVERT, "--allow-unused")

    def test_a_row_for_a_material_in_source_form(self):
        self.copy_stone(f"{BLOCKS}/gravel/color.png")
        self.map("default_dirt.png,block/gravle.png")
        self.assert_slip([CONVERT], "map.csv:3: the row goes unused")

    def test_rows_for_other_games_and_packs_are_no_slips(self):
        self.copy_stone(f"{BLOCKS}/glass.png", f"{BLOCKS}/rail_normal.png",
                        f"{BLOCKS}/../item/brick.png", f"{BLOCKS}/../item/stone_normal.png",
                        "dress/assets/other/textures/block/stone_n.png")
        for row in ("default_dirt.png,block/grass.png", "default_dirt.png,block/rail.png",
                    "default_dirt.png,block/bricks.png", "mcl_dirt.png,block/dirt.png"):
            with self.subTest(row):
                self.map(row)
                self.assert_sound(self.COMMANDS)


class Media(MisnamingTest):
    COMMANDS = [[*COMPOSE, "--media", "mod"]]

    def setUp(self):
        super().setUp()
        self.copy_stone("mod/default_dirt.png")

    def test_a_map_or_an_albedo(self):
        self.assert_each_misnamed("mod/default_", MAP_SLIPS, "stone_n.png", self.COMMANDS)
        self.assert_each_misnamed("mod/default_", [*ALBEDO_FORMS, "stone.jpg"], "stone.png",
                                  self.COMMANDS)

    def test_a_fixtures_own_unless_a_node_has_that_art(self):
        self.copy_stone("textures/default_stone_normal.png")
        preview = ["preview", "textures/default_stone.png", "--out", "a.png"]
        self.assert_slip([["render", self.fixture(pack=None)], preview], "of the media goes unused")
        nodes = {"my:other": {"tiles": ["default_stone_normal.png"]}}
        self.skink("render", self.fixture(pack=None, nodes=nodes))

    def test_a_mod_may_have_luantis_old_normal_maps_until_it_takes_up_labpbr(self):
        self.put("old/init.lua", "")
        self.copy_stone("old/textures/default_stone.png", "old/textures/default_stone_normal.png")
        commands = [[*COMPOSE, "--media", folder] for folder in ("old", "old/textures")]
        self.assert_sound(commands)
        self.copy_stone("old/textures/default_stone_s.png")
        self.assert_slip(commands, "'default_stone_n.png' for")

    @needs(TEST_DATA / "games")
    def test_a_real_game_has_no_slip_as_media_or_as_its_own_pack(self):
        game = TEST_DATA / "games/mineclone2"
        stack = "^".join(path.name for path in (game / "textures").glob("*stone*.png")
                         if "normal" not in path.name)
        self.skink("compose", stack, "--media", game, "--pack", game / "textures", "--out", "a.png")
        self.skink("compose", stack, "--media", game, "--out", "a.png")


class Overrides(MisnamingTest):
    def setUp(self):
        super().setUp()
        self.put("nodes.json", {"nodes": {**NODES, "my:dirt": {"tiles": ["default_dirt.png"]}}})
        self.fixture(nodes="../nodes.json", map=[{"node": "my:stone", "at": [0, -1, 0]}])
        self.lint = ["lint", "pack", "--media", "textures", "--nodes", "nodes.json"]

    def test_a_line_for_a_node_that_is_drawn(self):
        for line, cause in (("my:stne top default_dirt.png", "did you mean 'my:stone'?"),
                            ("stone top default_dirt.png", "did you mean 'my:stone'?"),
                            ("my:stone top,sids default_dirt.png", "no target 'sids'"),
                            ("my:stone default_dirt.png", "expected ITEM")):
            self.put("pack/override.txt", line)
            self.assert_slip([["render", "cube"], self.lint], "override.txt:1: ", cause)

    def test_the_files_own_name(self):
        self.put("pack/overrides.txt", "my:stone top default_dirt.png")
        self.assert_slip([["render", "cube"], self.lint], "did you mean 'override.txt'?")

    def test_lines_for_other_nodes_concern_lint_alone_and_those_for_other_mods_nobody(self):
        others = "their:stone top absent.png\nmy:stne inventory absent.png\n"
        self.put("pack/override.txt", others + "my:dirt top blank.png^default_stone.png")
        self.skink(*self.lint)
        self.put("pack/override.txt", others + "my:dirt tpo a.png\nmy:dirt top default_stone.pgn")
        self.skink("render", "cube")
        self.assert_slip([self.lint], "no target 'tpo'", "no image 'a.png'", "'default_stone.pgn'")
