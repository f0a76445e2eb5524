"""What reaches a golden, and what a golden says of how it was made."""

import json
import shutil

from PIL import Image

from harness import CHECK_FAILED, ROOT, SKINK
from projects import ProjectTest

CHANGED = "inputs have changed since the check"


class Failed(ProjectTest):
    def setUp(self):
        super().setUp()
        self.skink("approve", "cube")
        self.golden = self.files("golden")
        self.fixture(sky="dawn", checks=None)

    def assert_not_approved(self, *flags, cause=CHANGED):
        self.assert_refused(["approve", "--failed", *flags], cause)
        self.assertEqual(self.files("golden"), self.golden)

    def test_it_keeps_the_frames_that_the_check_showed(self):
        self.skink("check", status=CHECK_FAILED)
        self.skink("approve", "--failed")
        self.skink("diff", "out/cube/cube_main.png", "golden/cube/cube_main.png")
        self.skink("check")

    def test_it_refuses_after_a_change_of_fixture_media_shader_or_flag(self):
        self.skink("shaders", "lighting.glsl", "--out", "mine")
        flags = ["--shaders", "mine", "--golden", "golden"]
        for change in (lambda: self.fixture(sky="night", checks=None),
                       lambda: self.paint("textures/default_stone.png"), self.edit_shader,
                       lambda: self.edit_shader(old="const float", new="// A note.\nconst float"),
                       lambda: self.paint("out/cube/cube_main.png")):
            self.skink("check", *flags, status=CHECK_FAILED)
            change()
            self.assert_not_approved(*flags)
        (self.folder / "out/cube/cube_main.png").unlink()
        self.skink("check", *flags, status=CHECK_FAILED)
        self.assert_not_approved(*flags, "--set", "wetness=0.5")
        self.assert_not_approved("--shaders", "mine", cause="flags that the check had")

    def test_frames_drawn_since_do_not_pass_for_the_checks(self):
        self.skink("check", status=CHECK_FAILED)
        result = self.result()
        self.skink("render", self.fixture(sky="night", checks=None))
        self.assert_not_approved(cause="result.json")
        self.put("out/result.json", result)
        self.assert_not_approved()

    def test_a_result_without_fingerprints_rests_on_its_frames(self):
        self.skink("check", status=CHECK_FAILED)
        result = self.result()
        del result["fixtures"][0]["fingerprint"]
        self.put("out/result.json", result)
        self.fixture(sky="night", checks=None)
        self.assert_not_approved()
        self.fixture(sky="dawn", checks=None)
        self.skink("approve", "--failed")


class BuiltInGoldens(ProjectTest):
    def setUp(self):
        super().setUp()
        home = self.folder / "home"
        for name in ("fixtures", "textures", "pack"):
            shutil.copytree(self.folder / name, home / name)
        (home / "fixtures/cube.json").rename(home / "fixtures/chart.json")
        self.env = {"SKINK_HOME": str(home)}
        self.skink("approve", "chart", env=self.env)
        self.installed = self.files("home")
        self.edit_shader()

    def test_nothing_of_the_users_reaches_them(self):
        (self.folder / "link").symlink_to("home/golden")
        for words in (["chart", "--shaders", "mine"], ["home/fixtures", "--shaders", "mine"],
                      ["chart", "--set", "sun=2", "--golden", "home/golden"],
                      ["chart", "--media", "textures", "--golden", "link"],
                      ["cube", "--golden", "home/absent/../golden"]):
            self.assert_refused(["approve", *words], "Skink's own goldens", env=self.env)
        self.assertEqual(self.files("home"), self.installed)

    def test_a_printed_command_leads_elsewhere(self):
        self.paint("home/golden/chart/chart_main.png")
        damaged = self.files("home")
        for flags in ([], ["--shaders", "mine"], ["--golden", "home/golden", "--tier", "low"]):
            done = self.skink("check", "chart", *flags, env=self.env, status=CHECK_FAILED)
            self.assertEqual(self.printed_approval(done)[-2:], ["--golden", "DIR"])
            self.skink(*self.printed_approval(done), env=self.env)
            self.assert_refused(["approve", "--failed", *flags], env=self.env)
        self.assertEqual(self.files("home"), damaged)

    def test_in_a_checkout_but_not_an_installation_it_approves_them(self):
        self.paint("home/golden/chart/chart_main.png")
        in_home = ["env", "-C", "home", SKINK]
        done = self.run_program(*in_home, "check", env=self.env, status=CHECK_FAILED)
        self.assertEqual(self.printed_approval(done)[-2:], ["--golden", "DIR"])
        self.put("home/CMakeLists.txt", "")
        done = self.run_program(*in_home, "check", env=self.env, status=CHECK_FAILED)
        self.run_program(*in_home, *self.printed_approval(done), env=self.env)
        self.skink("check", "chart", env=self.env)


class Sources(ProjectTest):
    def said(self, *flags, status=CHECK_FAILED):
        return self.skink("check", *flags, status=status).stdout

    def test_each_file_of_the_media_that_differs_is_named(self):
        self.skink("approve", "cube")
        path = self.folder / "textures/default_stone.png"
        Image.open(path).save(path, compress_level=0)
        self.said(status=0)
        self.paint("pack/default_stone_n.png", (128, 128, 255))
        (self.folder / "pack/default_stone_s.png").rename(path.with_name("default_stone_s.png"))
        said = self.said()
        for line in ("pack/default_stone_n.png has changed", "textures/default_stone_s.png is new",
                     "default_stone_s.png (pack) is no longer used"):
            self.assertIn(line, said)
        self.assertNotIn("default_stone.png", said)

    def test_an_edited_shader_is_named_and_fails_unless_it_moves_no_pixel(self):
        self.skink("approve", "cube")
        self.edit_shader("brdf.glsl", "struct Lobes", "// A note.\nstruct Lobes")
        mine = ("--shaders", "mine")
        self.assertIn("note the golden was made with other shaders: mine/brdf.glsl is new",
                      self.said(*mine, status=0))
        self.skink("approve", "cube", *mine)
        self.assertIn("FAIL the golden was made with other shaders: brdf.glsl (edited) is no",
                      self.said())
        self.edit_shader("brdf.glsl", "* lobes.diffuse", "* lobes.diffuse * 0.9")
        self.assertIn("FAIL the golden was made with other shaders: mine/brdf.glsl has changed",
                      self.said(*mine))

    def test_a_built_in_shader_that_differs_is_named_once_a_frame_does(self):
        self.skink("approve", "cube")
        manifest = json.loads((self.folder / "golden/cube/golden.json").read_text())
        next(file for file in manifest["shaders"] if file["name"] == "rain.glsl")["sha256"] = "0"
        self.put("golden/cube/golden.json", manifest)
        self.assertNotIn("rain.glsl", self.said(status=0))
        self.fixture(sky="dawn")
        self.assertIn("other built-in shaders: rain.glsl\n", self.said())

    def test_a_version_1_golden_opens_and_notices_other_media(self):
        shutil.copytree(ROOT / "tests/releases/0.1.0/project", self.folder, dirs_exist_ok=True)
        self.said(status=0)
        self.paint("pack/default_stone_s.png")
        self.assertIn("made with other media", self.said())
        self.skink("approve", "--failed")
        self.assertEqual(json.loads(self.files()["golden/cube/golden.json"])["version"], 2)
