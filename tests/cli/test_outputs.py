"""No command loses a file, and no verdict outlives its run."""

import os
import re
import shutil
import signal
import subprocess
import time

from PIL import Image, PngImagePlugin
from PIL.PngImagePlugin import PngInfo

from harness import BAD_INPUT, CHECK_FAILED, NO_DEVICE, ROOT, SKINK
from projects import NODES, ProjectTest

RESULTS = ["junit.xml", "report.html", "result.json", "summary.md"]
STONE = "textures/default_stone.png"


class Replacing(ProjectTest):
    def assert_nothing_lost(self, words, *causes):
        before = self.files()
        self.assert_refused(words, *causes)
        self.assertEqual(self.files(), before)

    def writers(self):
        """Each command that writes a file of the user's choosing and reads the stone."""
        return [[*self.empty_world(), "--media", "textures"], ["preview", STONE],
                ["compose", "default_stone.png", "--media", "textures"],
                ["diff", STONE, STONE], ["export", "fixtures/cube.json"]]

    def test_no_input_is_replaced_by_any_path_or_link(self):
        writers = self.writers()
        (self.folder / "soft").symlink_to(STONE)
        os.link(self.folder / STONE, self.folder / "hard")
        (self.folder / "art").symlink_to("textures")
        for words in writers:
            for out in (STONE, f"pack/../{STONE}", "soft", "hard", "art/default_stone.png"):
                with self.subTest(command=words[0], out=out):
                    self.assert_nothing_lost([*words, "--out", out], out)

    def test_no_file_of_another_kind_is_replaced(self):
        writers = self.writers()
        self.put("notes", "mine")
        self.put("misnamed.png", "mine")
        for words in writers:
            for out in ("world/map.sqlite", "nodes.json", "fixtures/cube.json", "notes",
                        "misnamed.png", "fixtures"):
                with self.subTest(command=words[0], out=out):
                    self.assert_nothing_lost([*words, "--out", out], out)

    def test_an_earlier_output_or_an_empty_file_is_replaced_even_among_the_media(self):
        for words in self.writers():
            out = self.put(f"textures/{words[0]}", "")
            for _ in range(2):
                self.skink(*words, "--out", out)
            self.assertIn((self.folder / out).read_bytes()[:4], (b"\x89PNG", b"glTF"))

    def test_art_is_kept_wherever_it_lies(self):
        self.paint("textures/unread.png")
        self.paint("elsewhere/art.png")
        Image.new("RGB", (16, 16), "teal").save(self.folder / "fast.png", compress_level=1)
        self.put("chair.glb", 'glTF{"nodes":[{"name":"skink on a chair"}]}')
        *painters, export = self.writers()
        for words in painters:
            for out in ("textures/unread.png", "elsewhere/art.png", "fast.png"):
                self.assert_nothing_lost([*words, "--out", out], out, "that Skink wrote")
        self.assert_nothing_lost([*export, "--out", "chair.glb"], "that Skink wrote")

    def test_a_picture_that_was_edited_is_kept_though_it_keeps_its_mark(self):
        for words in self.writers()[:-1]:
            (self.folder / "mine.png").unlink(missing_ok=True)
            self.skink(*words, "--out", "mine.png")
            with Image.open(self.folder / "mine.png") as picture:
                mark = PngImagePlugin.PngInfo()
                mark.add_text("Software", picture.text["Software"])
                picture.rotate(90).save(self.folder / "mine.png", pnginfo=mark)
            self.assert_nothing_lost([*words, "--out", "mine.png"], "that Skink wrote")

    def test_so_is_a_model(self):
        words = ["export", "fixtures/cube.json", "--out", "cube.glb"]
        self.skink(*words)
        model = self.folder / "cube.glb"
        written = model.read_bytes()
        model.write_bytes(written.replace(b'"surfaces"', b'"my_edits"'))
        self.assert_nothing_lost(words, "cube.glb")
        model.write_bytes(written.replace(b"skink_digest", b"as_in_v0_1_0"))
        self.skink(*words)

    def test_a_picture_in_the_unmarked_form_of_the_first_release_is_replaced(self):
        for words in self.writers()[:-1]:
            shutil.copy(ROOT / "tests/releases/0.1.0/output/failed/cube/cube_main.png",
                        self.folder / "old.png")
            self.skink(*words, "--out", "old.png")

    def test_art_is_not_replaced_as_a_companion(self):
        words = ["compose", "default_stone.png", "--media", "textures", "--pack", "pack", "--out"]
        for companion in ("textures/x_n.png", "elsewhere/x_s.png"):
            self.paint(companion)
            self.assert_nothing_lost([*words, companion[:-6] + ".png"], companion)

    def test_compose_removes_no_companion_that_it_did_not_leave_there(self):
        flat = ["compose", "[fill:2x2:red", "--out"]
        self.skink(*flat, "a_n.png")
        self.assert_nothing_lost([*flat, "a.png"], "a_n.png")
        self.skink("compose", "default_stone.png", "--media", "textures", "--pack", "pack",
                   "--out", "b.png")
        with Image.open(self.folder / "b_n.png") as normal:
            kept = PngInfo()
            kept.add_text("Software", normal.info["Software"])
            normal.rotate(90).save(self.folder / "b_n.png", pnginfo=kept)
        self.assert_nothing_lost([*flat, "b.png"], "b_n.png")

    def test_no_picture_takes_a_name_that_sqlite_would_delete(self):
        words = [*self.empty_world(), "--out", "world/map.sqlite-journal"]
        self.assert_nothing_lost(words, "SQLite")

    def test_a_picture_goes_through_a_link_but_never_into_a_golden(self):
        self.skink("approve", "cube")
        self.skink("compose", "[fill:1x1:red", "--out", "site/picture.png")
        (self.folder / "link.png").symlink_to("site/picture.png")
        (self.folder / "trap.png").symlink_to("golden/cube/cube_main.png")
        words = ["compose", "[fill:3x2:red", "--out"]
        self.skink(*words, "link.png")
        self.assertTrue((self.folder / "link.png").is_symlink())
        self.assertIn("of 6 pixels", self.skink("diff", *["site/picture.png"] * 2).stdout)
        for out in ("golden/cube/cube_main.png", "trap.png", "golden/cube/new.png"):
            self.assert_nothing_lost([*words, out], "part of a golden")
        self.assert_nothing_lost(["ab", "cube", "--set", "sun=2", "--out", "golden"], "a golden")

    def test_the_names_that_skink_chooses_are_guarded_too(self):
        self.put("nodes.json", {"nodes": NODES})
        audit = ["audit", "--nodes", "nodes.json", "--media", "textures", "--out", "out"]
        for words, name in ((["check"], "out/result.json"), (["check"], "out/junit.xml"),
                            (["render", "cube"], "out/cube/numbers.json"),
                            (["render", "cube"], "out/cube/cube_main.png"),
                            (audit, "out/audit.json"),
                            (["approve", "cube"], "golden/cube/golden.json"),
                            (["approve", "cube"], "golden/cube/numbers.json"),
                            (["approve", "cube"], "golden/cube/cube_main.png")):
            with self.subTest(name):
                self.put(name, {"by": "me"})
                self.assert_nothing_lost(words, name)
                (self.folder / name).unlink()

    def check_in_shards(self):
        """Returns the command that merges them."""
        self.skink("check", "--out", "shard")
        return ROOT / "scripts/report.py", "merged", "--merge", "shard"

    def test_another_programs_frames_and_numbers_are_kept(self):
        self.skink("approve", "cube")
        merge = self.check_in_shards()
        out = ["cube", "--out", "merged"]
        ab = ["ab", *out, "--set", "sun=2", "--runs", "1"]
        for name in ("cube_main.png", "numbers.json"):
            for words, folder in ((["render", *out], "cube"), (["check", *out], "cube"),
                                  (["approve", "cube", "--golden", "merged"], "cube"),
                                  (ab, "cube/b"), (None, "cube")):
                with self.subTest(name=name, words=words):
                    theirs = self.folder / self.put(f"merged/{folder}/{name}", {"mine": 1})
                    if name.endswith(".png"):
                        Image.new("RGB", (160, 120), "teal").save(theirs, optimize=True)
                    before = theirs.read_bytes()
                    done = self.run_program(*[SKINK, *words] if words else merge, status=BAD_INPUT)
                    self.assertRegex(done.stderr, f"{name}.* not replaced")
                    self.assertEqual(theirs.read_bytes(), before)
                    shutil.rmtree(self.folder / "merged")

    def test_nor_is_a_picture_in_the_place_of_a_map_of_changes_removed(self):
        self.skink("approve", "cube")
        self.paint("out/cube/flip/cube_main.png")
        self.skink("check")
        self.assertTrue((self.folder / "out/cube/flip/cube_main.png").exists())

    def recompress_golden(self):
        with Image.open(self.folder / "golden/cube/cube_main.png") as frame:
            frame.copy().save(frame.filename, optimize=True)

    def test_a_recompressed_golden_and_its_copies_are_replaced(self):
        for sun in (1, 2):
            self.skink("approve", self.fixture(set={"sun": sun}))
            self.recompress_golden()
            self.run_program(*self.check_in_shards())
        self.put("golden/cube/golden.json", '<<<<<<< {"format": "skink-golden"')
        self.skink("approve", "cube")

    def test_so_are_the_copies_of_the_first_release_which_kept_no_record(self):
        self.skink("approve", "cube")
        for folder in ("shard", "merged"):
            shutil.copytree(self.folder / "golden", self.folder / folder,
                            ignore=shutil.ignore_patterns("golden.json"))
        self.skink("approve", self.fixture(set={"sun": 2}))
        self.run_program(*self.check_in_shards())
        self.recompress_golden()
        self.fixture()
        for words, status in ((["render", "cube"], 0), (["check"], CHECK_FAILED)):
            shutil.copy(self.folder / "golden/cube/cube_main.png", self.folder / "shard/cube")
            self.skink(*words, "--out", "shard", status=status)

    def test_a_new_frame_does_not_replace_a_picture_kept_beside_the_golden(self):
        self.skink("approve", "cube")
        self.paint("golden/cube/cube_sketch.png")
        self.fixture(frames=[{"name": "sketch"}])
        self.assert_nothing_lost(["approve", "cube"], "cube_sketch.png exists already")

    def test_only_the_guard_writes_or_removes_files(self):
        calls = re.compile(r"\b(write_file|remove|unlink|rename|renameat2)\(|fopen\(.*\"[wa]")
        writers = {path.relative_to(ROOT / "refrender").as_posix()
                   for path in (ROOT / "refrender").rglob("*.c") if calls.search(path.read_text())}
        self.assertEqual(writers, {"support/output.c", "support/drafts.c", "support/files.c",
                                   "gate/approval.c", "compiler/cache.c",
                                   "luanti/leveldb_folder.c"})


class Wholeness(ProjectTest):
    def test_a_full_disk_leaves_the_earlier_outputs_and_no_litter(self):
        for words in (["render", "cube"], ["export", "cube", "--out", "a.glb"],
                      ["preview", STONE, "--out", "a.png"]):
            self.skink(*words)
            before = self.files()
            for name in ("out/cube/numbers.json", "out/drawn.json"):  # scripts would use them
                before.pop(name, None)
            for trap, status in (("", -signal.SIGXFSZ), ("trap '' XFSZ;", BAD_INPUT)):
                self.run_program("sh", "-c", f'{trap} ulimit -c 0; ulimit -f 2; exec "$@"', "sh",
                                 SKINK, *words, "--set", "sun=2", status=status,
                                 env={"MESA_SHADER_CACHE_DISABLE": "true"})
                self.assertEqual(self.files(), before)

    def test_an_interrupted_audit_leaves_the_earlier_one_whole_but_set_aside(self):
        self.put("nodes.json", {"nodes": {f"my:n{i}": NODES["my:stone"] for i in range(2000)}})
        words = ["audit", "--nodes", "nodes.json", "--media", "textures", "--out", "out"]
        self.skink(*words, "--only", "my:n1")
        before = self.files()
        with subprocess.Popen([SKINK, *words, "--set", "sun=2"], cwd=self.folder) as audit:
            while audit.poll() is None and not any(self.folder.glob("out/swatches/.*.part")):
                time.sleep(0.005)
            audit.terminate()
        self.assertEqual(audit.returncode, -signal.SIGTERM)
        before["out/audit.earlier.json"] = before.pop("out/audit.json")
        self.assertEqual(self.files(), before)
        self.skink(*words, "--only", "my:n1")
        self.assertEqual([path.name for path in self.folder.glob("out/*.json")], ["audit.json"])

    def test_init_writes_all_or_nothing(self):
        self.put("new/pack/default_stone_s.png", "mine")
        self.assert_refused(["init", "new"], "exists already")
        self.assertEqual([path.name for path in (self.folder / "new").iterdir()], ["pack"])


class EarlierResults(ProjectTest):
    def results(self):
        return sorted(path.name for path in self.folder.glob("out/*.*") if path.is_file())

    def pass_and_report(self):
        self.skink("check")
        self.run_program(ROOT / "scripts/report.py", "out")
        self.assertEqual(self.results(), RESULTS)

    def test_a_check_that_stops_early_leaves_none(self):
        self.skink("approve", "cube")
        no_driver = {"VK_ICD_FILENAMES": "absent", "VK_DRIVER_FILES": "absent"}
        for words, options in ((["--tolerent"], {}), (["--flip-max", "1"], {}), (["cueb"], {}),
                               (["--set", "sun=x"], {}), (["--shaders", "absent"], {}),
                               (["--jsno", "--out", "out"], {}),
                               ([], {"env": no_driver, "status": NO_DEVICE})):
            with self.subTest(words):
                self.pass_and_report()
                self.skink("check", *words, **{"status": BAD_INPUT, **options})
                self.assertEqual(self.results(), [])

    def test_nor_the_numbers_of_the_fixtures_that_it_was_to_draw(self):
        self.fixture("fixtures/other.json")
        for words in (["check", "cube", "--media", "absent"], ["render", "cube", "--jsno"],
                      ["check", "--shard", "1/2", "--set", "sun=x"]):
            self.skink("render", "fixtures")
            self.skink(*words, status=BAD_INPUT)
            left = [path.parent.name for path in self.folder.glob("out/*/numbers.json")]
            self.assertEqual(left, ["other"])

    def test_a_report_goes_with_its_result_but_the_users_own_files_stay(self):
        self.skink("approve", "cube")
        self.pass_and_report()
        for words in (["check", "--help"], ["check", "--list"]):
            self.skink(*words)
            self.assertEqual(self.results(), RESULTS)
        self.skink("render", "blend_probe")
        self.assertEqual(self.results(), ["drawn.json", *RESULTS])
        self.put("out/summary.md", "mine")
        self.skink("check", "--set", "sun=2", status=CHECK_FAILED)
        self.assertEqual(self.results(), ["junit.xml", "result.json", "summary.md"])
        self.skink("render", "cube")
        self.assertEqual(self.results(), ["drawn.json", "summary.md"])

    def test_so_does_a_comparison_that_replaces_its_frames_or_a_mistyped_report(self):
        self.skink("approve", "cube")
        self.pass_and_report()
        self.run_program(ROOT / "scripts/report.py", "out", "--mreg", status=BAD_INPUT)
        self.assertEqual(self.results(), ["junit.xml", "result.json"])
        self.skink("ab", "cube", "--set", "sun=2", "--runs", "1", "--out", "out")
        self.assertEqual(self.results(), ["drawn.json"])

    def test_a_report_says_that_no_golden_was_compared(self):
        self.skink("check", "--numbers-only")
        self.run_program(ROOT / "scripts/report.py", "out")
        self.assertIn("passed, on numbers only", (self.folder / "out/summary.md").read_text())
