"""Whatever the user names and Skink does not use is an error."""

import shutil

from harness import BAD_INPUT, CHECK_FAILED
from projects import NODES, ProjectTest
from worlds import blocks_of, write_world

FLAT = {"materials": [{"name": "stone", "color": [99, 99, 99]}]}


class Unused(ProjectTest):
    def setUp(self):
        super().setUp()
        (self.folder / "empty").mkdir()
        self.paint("typo/defualt_stone.png")

    def drawing_commands(self):
        return [["check", "--numbers-only"], ["render", "cube"],
                ["approve", "cube", "--golden", "g"],
                ["ab", "cube", "--set", "sun=2", "--runs", "1"],
                [*self.empty_world(), "--out", "a.png"],
                ["audit", "--nodes", "nodes.json", "--out", "audited"]]

    def assert_error(self, words, *causes):
        last_line = self.skink(*words, status=BAD_INPUT).stderr.splitlines()[-1]
        for cause in causes:
            self.assertIn(cause, last_line)

    def test_media_and_packs_on_every_command(self):
        self.skink("render", "cube", "--out", "frames")
        for words in (*self.drawing_commands(), ["measure", "cube", "frames/cube"],
                      ["export", "cube", "--out", "a.glb"],
                      ["export", "world", "--nodes", "nodes.json", "--box", "0,0,0:1,1,1",
                       "--out", "a.glb"],
                      ["compose", "default_stone.png", "--out", "a.png"]):
            with self.subTest(words):
                words = [*words, "--media", "textures"]
                self.assert_error([*words, "--media", "empty"], "empty: ", "holds no image")
                self.assert_error([*words, "--pack", "typo"], "typo: ",
                                  "did you mean 'default_stone.png' for 'defualt_stone.png'?")
        self.assertEqual([name for name in ("g", "a.png", "a.glb", "audited")
                          if (self.folder / name).exists()], [])

    def test_a_pack_that_reaches_nothing_drawn(self):
        stone = self.cube["materials"][0]
        self.paint("textures/sand.png")
        self.paint("sandy/sand_s.png")
        self.fixture(pack=None, materials=[stone, {"name": "idle", "texture": "sand.png"}])
        self.assert_error(["render", "cube", "--pack", "sandy"], "sandy")
        self.fixture(pack=None, materials=[{**stone, "normal": "none", "specular": "none"}])
        self.assert_error(["render", "cube", "--pack", "pack"], "pack")

    def test_an_export_of_a_fixture_with_shaders(self):
        words = ["export", "everyday_shaders", "--out", "a.glb"]
        self.assert_refused(words, "its shaders would go unused")
        self.skink(*words, "--allow-unused")

    def test_the_cause_is_named(self):
        shutil.copytree(self.folder / "textures", self.folder / "copy")
        self.paint("hidden/_old/default_stone.png")
        self.paint("minecraft/block/stone.png")
        self.put("minecraft/pack.mcmeta", "{}")
        self.put("map.csv", "pack_block,game_texture\nstone,default_stoen.png\n")
        for words, cause in (
                (["--media", "copy", "--media", "textures"], "a later --media"),
                (["--pack", "hidden"], "starts with _"),
                (["--pack", "pack", "--no-companions"], "--no-companions"),
                (["--pack", "minecraft"], "needs --texture-map"),
                (["--pack", "minecraft", "--texture-map", "map.csv"], "'default_stone.png' for")):
            self.assert_error(["render", "cube", *words], cause)

    def test_the_result_of_such_a_check_is_not_green_unless_it_is_allowed(self):
        words = ["check", "--numbers-only", "--media", "typo"]
        self.assert_error(words, "typo")
        self.assertFalse(self.result()["pass"])
        self.assertIn("typo: nothing", self.result()["problems"][0])
        self.assertIn("<failure>typo: nothing", (self.folder / "out/junit.xml").read_text())
        self.skink(*words, "--allow-unused")
        self.assertTrue(self.result()["pass"])

    def test_one_fixture_of_a_run_is_use_enough_in_any_shard_and_for_approving(self):
        self.fixture("fixtures/flat.json", **FLAT)
        flags = ["--pack", "pack", "--golden", "g"]
        self.assert_error(["check", "flat", *flags], "nothing in the pack")
        done = self.skink("check", *flags, "--shard", "2/2", status=CHECK_FAILED)
        self.skink(*self.printed_approval(done))
        self.skink("check", *flags, status=CHECK_FAILED)
        self.skink("approve", "--failed", *flags)
        self.skink("check", *flags)
        self.assert_error(["check", "--pack", "typo", "--numbers-only", "--shard", "2/2"], "typo")

    def test_a_fixtures_own_pack_must_dress_some_of_its_media(self):
        self.skink("render", self.fixture(**FLAT))
        self.assert_error(["render", self.fixture(pack="../typo")], "cube.json: ",
                          "did you mean 'default_stone.png'")

    def test_dressing_other_art_does_not_excuse_a_slip_in_it(self):
        for name in ("textures/brick.png", "textures/brick2.png", "pack/brick2_n.png"):
            self.paint(name)
        self.fixture(materials=[{"name": "stone", "texture": "brick.png"}])
        self.skink("render", "cube")
        self.paint("pack/brik_n.png")
        for words in (["render", "cube"], ["export", "cube", "--out", "a.glb"]):
            self.assert_error(words, "'brick_n.png' for 'brik_n.png'")

    def test_nor_does_its_other_map(self):
        normal = self.folder / "pack/default_stone_n.png"
        for slip in ("defualt_stone_n.png", "default_stone_N.png", "default_stone_normal.png",
                     "default_stone_n.png.png"):
            normal = normal.rename(normal.with_name(slip))
            self.assert_error(["render", "cube"], f"'default_stone_n.png' for '{slip}'")
        normal.rename(normal.with_name("default_snow_n.png"))
        self.skink("render", "cube")

    def dressing_commands(self):
        """Each draws the stone."""
        *others, _, audit = self.drawing_commands()
        write_world(self.folder / "full", blocks_of({(0, 0, 0): ("my:stone", 0, 0)}))
        world = ["full", "--nodes", "nodes.json"]
        return [[*words, "--media", "textures", "--pack", "pack"] for words in (
            *others, audit, ["export", "cube", "--out", "a.glb"],
            ["view", *world, "--size", "16x16", "--out", "a.png"],
            ["export", *world, "--box", "0,0,0:1,1,1", "--out", "a.glb"],
            ["compose", "default_stone.png", "--out", "a.png"])]

    def test_a_misnamed_map_in_a_pack_that_is_otherwise_used(self):
        self.fixture(pack=None)
        specular = self.folder / "pack/default_stone_s.png"
        lint = ["lint", "pack", "--media", "textures"]
        for slip in ("default_stone_S.png", "default_ston_s.png", "default_stone_s.png.png",
                     "Default_stone_s.png", "default_stone_spec.png"):
            specular = specular.rename(specular.with_name(slip))
            hint = f"'default_stone_s.png' for '{slip}'"
            self.assert_error(["render", "cube", "--pack", "pack"], hint)
            self.assertIn(hint, self.skink(*lint, status=CHECK_FAILED).stdout)
        self.assertIn(hint, self.skink("lint", "pack", status=CHECK_FAILED).stdout)
        for words in self.dressing_commands():
            with self.subTest(words):
                self.assert_error(words, hint)
        self.skink("render", "cube", "--pack", "pack", "--allow-unused")

    def test_a_neighbours_map_or_a_jpeg_is_not_misnamed(self):
        (self.folder / "pack/default_stone_s.png").unlink()
        for name in ("pack/default_store.png", "pack/default_store_s.png",
                     "textures/default_stove.png", "pack/default_stove_s.png",
                     "textures/default_stone_spec.png", "pack/default_stone_spec.png"):
            self.paint(name)
        self.skink("render", self.fixture(pack=None), "--pack", "pack")
        self.skink("lint", "pack", "--media", "textures")
        (self.folder / "textures/default_stone_spec.png").unlink()
        self.paint("own/default_stone_s.jpg")
        self.skink("render", self.fixture(pack="../own"))

    def test_a_link_that_leads_nowhere_on_every_command(self):
        self.put("map.csv", "game_texture,pack_path\ndefault_stone.png,default_stone.png\n")
        tools = [[*words, "pack", "--media", "textures", "--out", "made"]
                 for words in (["cap", "--size", "128"], ["pack", "--texture-map", "map.csv"])]
        commands = [words for words in self.dressing_commands() if words[0] != "ab"] + tools
        (self.folder / "pack/default_stone_s.png").unlink()
        for name in ("pack/ores", "pack/default_stone_s.png"):
            (self.folder / name).symlink_to("nowhere")
            for words in (*commands, ["lint", "pack"]):
                with self.subTest(name=name, words=words):
                    fails = words[0] in ("check", "render", "approve", "lint")
                    done = self.skink(*words, status=CHECK_FAILED if fails else BAD_INPUT)
                    self.assertIn(f"{name} is a link that leads nowhere", done.stdout + done.stderr)
            (self.folder / name).unlink()
        (self.folder / name).symlink_to("nowhere")
        self.assert_error(["preview", "pack/default_stone_n.png", "--out", "a.png"], "nowhere")

    def test_a_missing_image_does_not_excuse_composes_media(self):
        self.assert_error(["compose", "default_stone.png", "--media", "typo", "--allow-missing",
                           "--out", "a.png"], "did you mean")

    def test_so_must_its_own_map_and_its_folders_may_show_no_slip(self):
        self.paint("spare/default_stone2.png")
        self.skink("render", self.fixture(media=["../textures", "../spare"]))
        self.put("map.csv", "game_texture,pack_path\ndefualt_stone.png,default_stone.png\n")
        for keys, cause in (({"media": ["../textures", "../typo"]}, "did you mean"),
                            ({"media": ["../empty", "../textures"]}, "holds no image"),
                            ({"texture_map": "../map.csv"}, "no row joins")):
            self.assert_error(["render", self.fixture(**keys)], "cube.json: ", cause)

    def test_frames_drawn_without_what_was_named_are_not_offered_for_approval(self):
        self.paint("other/brick.png")
        flags = ["--pack", "other", "--golden", "g"]
        self.assertNotIn("skink approve", self.skink("check", *flags, status=BAD_INPUT).stdout)
        self.assertNotIn("approve", self.result()["fixtures"][0])
        self.assert_refused(["approve", "--failed", *flags], "nothing in the pack")

    def test_media_for_nodes_that_are_out_of_view_is_used(self):
        view = self.empty_world()
        self.paint("mod/mod_ore.png")
        self.put("nodes.json",
                 {"nodes": {**NODES, "mod:ore": {"tiles": ["default_stone.png^mod_ore.png"]}}})
        self.skink(*view, "--media", "textures", "--media", "mod", "--pack", "pack",
                   "--out", "a.png")
        self.put("pack/pack.mcmeta", "{}")
        self.assert_error([*view, "--media", "textures", "--pack", "pack", "--out", "a.png"],
                          "needs --texture-map")

    def test_shaders_that_draw_nothing_on_every_command(self):
        self.edit_shader("water.glsl", "void material", "// An edit.\nvoid material")
        for words in (*self.drawing_commands(),
                      ["preview", "textures/default_stone.png", "--out", "a.png"]):
            with self.subTest(words):
                self.assert_error([*words, "--shaders", "mine"], "mine/water.glsl", "drew anything")
        self.skink("shaders", "--out", "mine")
        self.edit_shader()
        self.assert_error(["render", "cube", "--shaders", "mine"], "mine/water.glsl")
        self.skink("render", "cube", "--shaders", "mine", "--allow-unused")

    def test_a_shader_under_a_wrong_name_or_in_a_wrong_place(self):
        self.skink("shaders", "brdf.glsl", "--out", "mine")
        for name in ("README.md", "brdf.glsl~", "brdf.glsl.orig", ".hidden.glsl", "art/a.png"):
            self.put(f"mine/{name}", "")
        words = ["render", "cube", "--shaders", "mine"]
        self.skink(*words)
        for name, cause in (("Lighting.glsl", "'lighting.glsl'?"), ("lighting", "'lighting.glsl'?"),
                            ("lihgting.glsl", "'lighting.glsl'?"), ("extra.gdshader", "no shader"),
                            ("brdf.glsl.txt", "'brdf.glsl'?"),
                            ("sub/lighting.glsl", "keep it directly in the folder")):
            self.assert_refused(words, self.put(f"mine/{name}", ""), cause)
            (self.folder / "mine" / name).unlink()
        self.assert_refused([*words[:3], "empty"], "empty holds no shader")

    def test_each_name_given_to_only(self):
        words = ["audit", "--nodes", self.put("nodes.json", {"nodes": NODES}), "--out", "audited",
                 "--only", "my:stone", "--only"]
        for pattern, meant in (("my:stnoe", "my:stone"), ("stone", "my:stone"), ("ny:*", "my:*")):
            self.assert_refused([*words, pattern], f"'{pattern}'", f"did you mean '{meant}'?")

    def test_a_setting_or_tier_that_every_frame_overrides(self):
        own = {"name": "own", "tier": "low", "set": {"sun": 3}}
        path = self.fixture(frames=[own])
        for flag, value in (("--set", "sun=2"), ("--set", "parallax_short=0"), ("--tier", "ultra")):
            self.assert_error(["render", path, flag, value], "would go unused: every frame")
        self.skink("render", path, "--set", "sun=3", "--tier", "low")
        self.skink("render", path, "--set", "sun=2", "--allow-unused")
        both = self.fixture(frames=[own, {"name": "plain"}], measures=[], checks=[])
        self.skink("render", both, "--set", "sun=2")

    def test_a_fixtures_own_map_must_serve_another_pack_too(self):
        self.paint("other/default_stone.png")
        self.put("map.csv", "game_texture,pack_path\ndefualt_stone.png,default_stone.png\n")
        self.assert_error(["render", self.fixture(texture_map="../map.csv"), "--pack", "other"],
                          "no row joins")

    def test_flags_that_another_leaves_idle(self):
        self.assert_refused(["check", "--numbers-only", "--golden", "g"], "--golden would go")
        self.assert_refused(["check", "--numbers-only", "--tolerant"], "--tolerant would go")
        self.assert_refused(["render", "cube", "--set", "sun=2", "--set", "sun=1"], "sun is given")
        self.assert_refused(["ab", "cube", "--set", "sun=2", "--planes"], "--planes would go")
        self.assert_refused(["preview", "textures/default_stone.png", "--normal-y", "down"],
                            "--normal-y would go")
        self.assert_refused(["check", "--list", "--shard", "1/2"], "--shard would go")
        self.assert_refused(["measure", "cube", "out", "--set", "exposure=3"], "exposure would go")
        self.assert_refused(["compose", "[fill:1x1:red", "--set", "sun=2", "--out", "a.png"],
                            "--set sun would go")
