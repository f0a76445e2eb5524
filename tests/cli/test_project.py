"""Which fixtures a command means, and the goldens that belong to none."""

import json
import shutil
import tempfile
from xml.etree import ElementTree

from harness import BAD_INPUT, CHECK_FAILED, ROOT, SKINK
from projects import NODES, ProjectTest
from worlds import blocks_of, write_world

MERGE = [ROOT / "scripts/report.py", "out", "--merge", "1", "2"]
FAILING = [{"name": "never", "value": "top.luma", "min": 999}]


class Finding(ProjectTest):
    def listed(self, *words, place="."):
        return self.run_program("env", "-C", place, SKINK, "check", "--list", *words).stdout.split()

    def test_a_bare_check_means_the_project_from_anywhere_in_it(self):
        self.fixture("fixtures/ores/deep/iron.json")
        for place, start in ((".", ""), ("pack", "../"), ("fixtures/ores", "../../")):
            self.assertEqual(self.listed(place=place), [f"{start}fixtures/cube.json",
                                                        f"{start}fixtures/ores/deep/iron.json"])
        self.skink("approve", "fixtures")
        self.skink("check")
        self.fixture("fixtures/ores/deep/iron.json", checks=FAILING)
        self.assertIn("FAIL iron", self.skink("check", status=CHECK_FAILED).stdout)

    def test_outside_a_project_it_means_the_built_in_fixtures(self):
        shutil.rmtree(self.folder / "fixtures")
        self.put("fixtures/users.json", [{"model": "user"}])
        self.assertEqual(self.listed(place="pack"),
                         sorted(str(path) for path in ROOT.glob("fixtures/*.json")))

    def test_what_is_left_of_a_project_never_passes_as_the_built_in_fixtures(self):
        self.skink("approve", "cube")
        self.put("fixtures/cube.json", "")
        self.assert_refused(["check"], "fixtures/cube.json")
        (self.folder / "fixtures/cube.json").unlink()
        self.assert_refused(["check"], "fixtures holds no fixtures")
        (self.folder / "fixtures").rmdir()
        self.assert_refused(["check"], "goldens in golden but no fixtures")

    def test_nor_does_a_repository_whose_project_lies_below(self):
        self.skink("init", "repository/tests/visual")
        shutil.rmtree(self.folder / "fixtures")
        (self.folder / "repository/.git").mkdir()
        done = self.run_program("env", "-C", "repository", SKINK, "check", status=BAD_INPUT)
        self.assertIn("as in tests/visual/fixtures", done.stderr)
        shutil.rmtree(self.folder / "repository/tests")
        self.fixture("repository/visual/cube.json")
        self.skink("approve", "repository/visual/cube.json")
        done = self.run_program("env", "-C", "repository", SKINK, "check", status=BAD_INPUT)
        self.assertIn("as in visual/", done.stderr)

    def test_projects_below_are_mentioned(self):
        self.assertEqual(self.skink("check", "--list").stderr, "")
        for name in ("mods/a", "mods/b"):
            self.skink("init", name)
        self.skink("approve", "mods/a/fixtures")
        self.assertIn("named: mods/a/fixtures, mods/b/fixtures\n",
                      self.skink("check", "--numbers-only").stderr)

    def test_a_fixture_with_a_slip_in_its_extension_is_not_skipped(self):
        for name in ("cube.json~", "cube.jsonc", "old.json.bak", "off.json.disabled"):
            self.fixture(f"fixtures/{name}")
        self.put("fixtures/notes.txt", 'Each starts with "skink-fixture".')
        self.assertEqual(self.listed(), ["fixtures/cube.json"])
        for name in ("b.jsonc", "b.json5", "b.jsn", "b.jsno", "b.json.txt", "b", "sub/b.jsonc"):
            path = self.fixture(f"fixtures/{name}")
            self.assertIn(path, self.listed())
            (self.folder / path).unlink()
        self.put("fixtures/b.jsonc", "// A comment.\n" + json.dumps(self.cube))
        self.assertIn("FAIL b", self.skink("check", status=BAD_INPUT).stdout)

    def test_an_empty_argument_names_nothing(self):
        for words in (["approve", ""], ["check", "cube", ""], ["init", ""], ["lint", ""]):
            self.assert_refused(words, "an argument is empty")

    def test_no_subfolder_drops_out_unseen(self):
        self.fixture("fixtures/metals/golden.json")
        self.fixture("fixtures/metals/steel.json", format=None, measures=None)
        self.assertIn("FAIL steel", self.skink("check", "metals", status=BAD_INPUT).stdout)
        (self.folder / "fixtures/shared").symlink_to("moved")
        self.assert_refused(["check"], "fixtures/shared may be a folder of fixtures")

    def test_a_linked_fixture_has_its_golden_where_the_link_is(self):
        self.skink("init", "other")
        self.skink("approve", "other/fixtures")
        before = self.files("other")
        (self.folder / "fixtures/cube.json").unlink()
        (self.folder / "fixtures/cube.json").symlink_to("../other/fixtures/cube.json")
        self.paint("textures/default_stone.png")
        self.skink("approve", "cube")
        self.skink("check")
        self.assertEqual(self.files("other"), before)

    def test_fixtures_that_lie_loose_make_a_project(self):
        self.fixture("v1.2.json")
        self.put("package.json", {"name": "mine"})
        self.put("redirected.json", "")
        self.assertEqual(self.listed(), ["v1.2.json", "fixtures/cube.json"])
        shutil.rmtree(self.folder / "fixtures")
        self.assertEqual(self.listed() + self.listed("v1.2"), ["v1.2.json"] * 2)

    def test_a_name_is_the_projects_first(self):
        self.assertEqual(self.listed("chart"), [str(ROOT / "fixtures/chart.json")])
        self.fixture("fixtures/mine/chart.json")
        self.assertEqual(self.listed("chart", "cube"),
                         ["fixtures/mine/chart.json", "fixtures/cube.json"])
        self.assert_refused(["check", "cueb"], "did you mean 'cube'?")
        self.assert_refused(["export", "sky_porbe", "--out", "a.glb"], "did you mean 'sky_probe'?")

    def test_a_built_in_fixture_does_not_pass_for_one_that_was_renamed(self):
        self.skink("approve", self.fixture("fixtures/gallery.json"))
        (self.folder / "fixtures/gallery.json").rename(self.folder / "fixtures/mine.json")
        self.assert_refused(["check", "gallery"], "golden/gallery")
        self.fixture("fixtures/Chart.json")
        self.assert_refused(["check", "chart"], "fixtures/Chart.json")

    def test_fixtures_beside_the_projects_folder(self):
        self.fixture("drafts/new.json")
        self.assertIn("drafts", self.skink("check", "--numbers-only").stderr)
        self.fixture("fixture/new.json")
        self.assert_refused(["check"], "fixture has fixtures", "did you mean 'fixtures'?")

    def test_namesakes_are_refused(self):
        self.skink("approve", "cube")
        other = self.fixture("fixtures/old/cube.json", sky="dawn")
        for words in (["check"], ["check", "cube"], ["approve", other]):
            self.assert_refused(words, other, "fixtures/cube.json")

    def test_a_subfolder_may_hold_other_json_but_a_broken_fixture_there_fails(self):
        self.put("fixtures/nodes/game.json", {"nodes": NODES})
        self.put("fixtures/nodes/cameras.json", {"hut": {"look_at": [0, 0, 0]}})
        (self.folder / "fixtures/nodes/loop").symlink_to("..")
        self.assertEqual(self.listed(), ["fixtures/cube.json"])
        whole = json.dumps(self.cube)
        for text in (whole[:-9], whole.replace("skink-fixture", "skink"), ""):
            self.put("fixtures/ores/iron.json", text)
            self.assertIn("FAIL iron", self.skink("check", status=BAD_INPUT).stdout)

    def test_a_fixture_keeps_its_golden_when_it_moves_and_a_subfolder_its_own_goldens(self):
        self.skink("approve", "cube")
        (self.folder / "fixtures/cube.json").unlink()
        self.fixture("fixtures/shapes/cube.json")
        self.skink("check")
        (self.folder / "golden").rename(self.folder / "fixtures/shapes/golden")
        self.skink("check")


class Orphans(ProjectTest):
    def setUp(self):
        super().setUp()
        self.fixture("fixtures/ores/iron.json")
        self.skink("approve", "fixtures")

    def test_a_golden_of_no_fixture_fails_everything_that_reads_the_verdict(self):
        (self.folder / "fixtures/ores/iron.json").unlink()
        for words in (["--list"], ["fixtures"], ["fixtures/", "--golden", "golden"], []):
            done = self.skink("check", *words, status=CHECK_FAILED)
            self.assertIn("golden/iron is a golden of no fixture", done.stderr)
        self.assertEqual((self.result()["pass"], len(self.result()["orphans"])), (False, 1))
        self.assertEqual(len(list(ElementTree.parse(self.folder / "out/junit.xml")
                                  .iter("failure"))), 1)
        self.run_program(ROOT / "scripts/report.py", "out")
        self.assert_refused(["approve", "--failed"], "golden of no", status=CHECK_FAILED)
        self.assertNotIn("passed", (self.folder / "out/summary.md").read_text().splitlines()[0])

    def test_so_does_one_that_has_lost_its_manifest(self):
        for name in ("fixtures/ores/iron.json", "golden/iron/golden.json"):
            (self.folder / name).unlink()
        self.assertIn("golden/iron is a", self.skink("check", "--list", status=CHECK_FAILED).stderr)

    def test_a_check_of_a_part_does_not_orphan_the_rest(self):
        for words in (["fixtures/ores"], ["fixtures/ores", "--golden", "golden"], ["cube"], ["."],
                      ["--shard", "2/2"]):
            self.skink("check", *words)

    def test_shards_merge_with_their_orphan_once(self):
        shutil.copytree(self.folder / "golden/iron", self.folder / "golden/tin")
        for shard in "12":
            self.skink("check", "--shard", f"{shard}/2", "--out", shard, status=CHECK_FAILED)
        self.run_program(ROOT / "scripts/report.py", "out", "--merge", "1", "2")
        self.assertEqual([self.result()[key] for key in ("pass", "passed")], [False, 2])
        self.assertEqual(len(list(ElementTree.parse(self.folder / "out/junit.xml")
                                  .iter("failure"))), 1)

    def test_one_shard_says_so_and_merges_with_no_other_run(self):
        self.skink("check", "--shard", "2/2", "--out", "2")
        self.run_program(ROOT / "scripts/report.py", "2")
        self.assertIn("Shard 2 of 2 only", (self.folder / "2/summary.md").read_text())
        self.fixture("fixtures/ores/iron.json", checks=FAILING)
        self.skink("check", "--shard", "1/2", "--out", "1")
        done = self.run_program(ROOT / "scripts/report.py", "out", "--merge", "1", "2",
                                status=BAD_INPUT)
        self.assertIn("not of one run", done.stderr)

    def test_shards_with_other_flags_do_not_merge(self):
        shutil.copytree(self.folder / "pack", self.folder / "other")
        for shard, pack in (("1", "pack"), ("2", "other")):
            self.skink("check", "--numbers-only", "--shard", f"{shard}/2", "--out", shard,
                       "--pack", pack)
        self.assertIn("flags differ", self.run_program(*MERGE, status=BAD_INPUT).stderr)

    def test_a_shard_is_stale_once_anything_that_only_it_reads_has_changed(self):
        def build(node):
            shutil.rmtree(self.folder / "world", ignore_errors=True)
            write_world(self.folder / "world", blocks_of({(0, -1, 0): (node, 0, 0)}))

        build("my:stone")
        self.paint("own/default_stone.png")
        self.put("nodes.json", {"nodes": NODES})
        self.fixture("fixtures/ores/iron.json", media=["../../own"], nodes="../../nodes.json",
                     world={"path": "../../world", "at": [0, -1, 0], "to": [0, -1, 0]},
                     measures=[], checks=[])
        self.skink("approve", "iron")
        for change, part in ((lambda: self.paint("golden/iron/iron_main.png"), "golden"),
                             (lambda: shutil.rmtree(self.folder / "golden/iron"), "golden"),
                             (lambda: self.paint("own/default_stone.png", "red"), "media"),
                             (lambda: self.paint("own/default_stone_n.png"), "media"),
                             (lambda: self.put("nodes.json", {"nodes": NODES, "a": 1}), "media"),
                             (lambda: build("air"), "media")):
            self.skink("approve", "iron")
            self.skink("check", "--shard", "2/2", "--out", "2")
            change()
            self.skink("check", "--shard", "1/2", "--out", "1")
            self.assertIn(f"'the {part} of iron' changed",
                          self.run_program(*MERGE, status=BAD_INPUT).stderr)

    def test_a_shard_is_stale_once_a_shader_or_its_image_has_changed(self):
        post = ('#include "tint.glsl"\nuniform sampler2D art;\nout vec4 c;\n'
                "void main() { c = TINT * texture(art, vec2(0.5)); }")
        self.put("own/post.frag", post)
        self.put("own/tint.glsl", "const float TINT = 1.0;")
        self.paint("own/art.png")
        self.fixture("fixtures/ores/iron.json", post=["../../own/post.frag"],
                     uniforms={"art": "../../own/art.png"}, measures=[], checks=[])
        for change in (lambda: self.put("own/tint.glsl", "const float TINT = 0.5;"),
                       lambda: self.paint("own/art.png", "red")):
            self.skink("approve", "iron")
            self.skink("check", "--shard", "2/2", "--out", "2")
            change()
            self.skink("check", "--shard", "1/2", "--out", "1")
            self.assertIn("'the shaders of iron' changed",
                          self.run_program(*MERGE, status=BAD_INPUT).stderr)

    def test_shards_merge_from_other_checkouts_and_with_their_output_among_the_media(self):
        self.fixture(media=[".."], pack=None)
        self.skink("approve", "cube")
        self.skink("check", "--shard", "1/2", "--out", "1")
        with tempfile.TemporaryDirectory() as other:
            shutil.copytree(self.folder, other, dirs_exist_ok=True, copy_function=shutil.copy)
            self.run_program("env", "-C", other, SKINK, "check", "--shard", "2/2", "--out",
                             self.folder / "2")
        self.run_program(*MERGE)
        self.assertTrue(self.result()["pass"])

    def test_ctest_finds_subfolders_and_orphans(self):
        self.put("fixtures/nodes/game.json", {"nodes": NODES})
        self.put("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.22)
            project(mine NONE)
            enable_testing()
            add_executable(skink::program IMPORTED)
            set_target_properties(skink::program PROPERTIES IMPORTED_LOCATION "{SKINK}")
            include("{ROOT}/refrender/cmake/SkinkFixtures.cmake")
            skink_add_fixture_tests(fixtures)""")
        self.run_program("cmake", "-B", "build", "-G", "Ninja")
        self.assertRegex(self.run_program("ctest", "--test-dir", "build").stdout,
                         r"(?s)fixture\.cube.*fixture\.iron.*0 tests failed out of 3")
        shutil.copytree(self.folder / "golden/iron", self.folder / "golden/tin")
        self.assertIn("goldens.fixtures (Failed)",
                      self.run_program("ctest", "--test-dir", "build", status=8).stdout)
