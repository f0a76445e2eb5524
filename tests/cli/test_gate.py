"""skink render, check, approve, measure and devices, on tiny fixtures."""

import json
from xml.etree import ElementTree

from PIL import Image

from harness import BAD_INPUT, CHECK_FAILED, NO_DEVICE, NO_DRIVER, SKINK, SkinkTest


class GateTest(SkinkTest):
    def fixture(self, name, least=1, check="lit", **keys):
        (self.folder / f"{name}.json").write_text(json.dumps({
            "format": "skink-fixture", "version": 1, "size": [32, 32],
            "camera": {"eye": [2, 2, -3], "look_at": [0, 0, 0], "fov": 30},
            "materials": [{"name": "stone", "texture": "default_stone.png"}],
            "objects": [{"name": "cube", "material": "stone"}],
            "measures": [{"name": "top", "on": "cube/top", "pixels": 3}],
            "checks": [{"name": check, "value": "top.luma", "min": least}], **keys}))
        return f"{name}.json"

    def test_a_missing_golden_and_one_changed_pixel_fail_and_leave_images(self):
        self.assertIn("no golden", self.skink("check", self.fixture("a"),
                                              status=CHECK_FAILED).stdout)
        self.assertTrue((self.folder / "out/a/a_main.png").exists())
        self.skink("approve", "a.json")
        self.skink("check", "a.json")
        path = self.folder / "golden/a/a_main.png"
        golden = Image.open(path).convert("RGB")
        golden.putpixel((0, 0), tuple(level ^ 1 for level in golden.getpixel((0, 0))))
        golden.save(path)
        self.assertRegex(self.skink("check", "a.json", status=CHECK_FAILED).stdout,
                         r"(?s)1 pixel changed.*skink approve a\.json")
        self.assertTrue((self.folder / "out/a/difference/a_main.png").exists())
        self.skink("approve", "a.json")
        self.skink("check", "a.json")
        self.assertEqual(list(self.folder.glob("out/a/*/*.png")), [])

    def test_approve_failed_takes_the_checks_flags_in_any_order(self):
        golden, tier = ["--golden", "g"], ["--tier", "low"]
        self.skink("check", self.fixture("a"), *golden, *tier, status=CHECK_FAILED)
        self.skink("approve", "--failed", *tier, *golden)
        self.skink("check", "a.json", *golden, *tier)

    def test_a_passing_frame_is_the_goldens_file_and_a_damaged_golden_leaves_a_frame(self):
        self.skink("approve", self.fixture("a"))
        self.skink("check", "a.json")
        golden, frame = (self.folder / name / "a/a_main.png" for name in ("golden", "out"))
        self.assertEqual(frame.read_bytes(), golden.read_bytes())
        pixels = Image.open(frame).tobytes()
        frame.unlink()
        golden.write_bytes(golden.read_bytes()[:60])
        self.assert_refused(["check", "a.json"], "golden/a/a_main.png")
        self.assertEqual(Image.open(frame).tobytes(), pixels)

    def test_stats_account_for_the_whole_run_and_change_no_result(self):
        self.skink("approve", self.fixture("a"))
        done = self.skink("check", "a.json", "--stats", "--json")
        self.assertEqual(json.loads(done.stdout)["passed"], 1)
        rows = {name: [float(figure) for figure in figures]
                for name, *figures in map(str.split, done.stderr.splitlines()[1:])}
        self.assertLessEqual({"scene", "visibility", "shadow.comp", "node.glsl", "comparing"},
                             set(rows))
        self.assertNotIn("gem.glsl", rows)
        for total, column in zip(rows.pop("total"), zip(*rows.values())):
            self.assertGreater(total, 0)
            self.assertAlmostEqual(total, sum(column), delta=0.1 * len(rows))

    def test_goldens_are_guarded(self):
        self.skink("approve", self.fixture("bad", least=999), status=CHECK_FAILED)
        self.assertFalse((self.folder / "golden").exists())
        self.skink("approve", self.fixture("a"))
        self.assert_refused(["render", "a.json", "--out", "golden"], "holds a golden")
        self.assert_refused(["approve", "a.json", "--tier", "low"], "needs --golden")
        self.assertIn("other settings", self.skink("check", "a.json", "--tier", "low",
                                                   status=CHECK_FAILED).stdout)
        self.skink("check", "a.json", "--tier", "low", "--numbers-only")

    def test_a_bad_fixture_hides_no_other_and_junit_keeps_names_as_text(self):
        (self.folder / "broken.json").write_text("{")
        done = self.skink("check", "broken.json", self.fixture("a"),
                          self.fixture("b", 999, '<grès> & "\x01'), "--numbers-only",
                          status=BAD_INPUT)
        self.assertEqual(done.stdout.splitlines()[-1], "1 passed, 2 failed")
        self.assertRegex(done.stderr, r"\Askink: broken\.json.*\n\Z")
        self.assertIn('FAIL <grès> & "?: ', done.stdout)
        cases = ElementTree.parse(self.folder / "out/junit.xml").iter("testcase")
        self.assertEqual([(case.get("classname"), case.get("name")) for case in cases if len(case)],
                         [("broken", "frames"), ("b", '<grès> & "\ufffd')])

    def test_measure_gives_renders_numbers_without_vulkan(self):
        self.skink("render", self.fixture("a"))
        done = self.skink("measure", "a.json", "out/a", "--json", env=NO_DRIVER)
        self.assertEqual(json.loads(done.stdout)["numbers"],
                         json.loads((self.folder / "out/a/numbers.json").read_text()))
        Image.new("RGB", (32, 32)).save(self.folder / "a_main.png")
        self.skink("measure", "a.json", ".", status=CHECK_FAILED)
        Image.new("RGB", (8, 8)).save(self.folder / "a_main.png")
        self.assert_refused(["measure", "a.json", "."], "a_main.png", "8x8", "32x32")

    def test_tolerant_passes_and_reports_a_small_change(self):
        self.skink("approve", self.fixture("a"))
        golden = Image.open(self.folder / "golden/a/a_main.png").convert("RGB")
        golden.putpixel((0, 0), tuple(level ^ 1 for level in golden.getpixel((0, 0))))
        golden.save(self.folder / "golden/a/a_main.png")
        self.assertIn("inside the tolerance", self.skink("check", "a.json", "--tolerant").stdout)
        self.skink("check", "a.json", "--tolerant", "--flip-max", "0", status=CHECK_FAILED)

    def test_init_then_approve_failed_then_an_orphan(self):
        self.skink("init", env=NO_DRIVER)
        self.assert_refused(["init"], "exists already")
        self.assertIn("skink approve fixtures/cube.json\n",
                      self.skink("check", "fixtures/", status=CHECK_FAILED).stdout)
        self.assert_refused(["approve", "--failed", "--golden", "g"], "flags that the check had")
        self.skink("approve", "--failed")
        self.skink("approve", self.fixture("gone"))
        for folder in ("fixtures/", "fixtures"):
            self.assertIn("golden/gone is a golden of no",
                          self.skink("check", folder, status=CHECK_FAILED).stderr)
        self.assertEqual(self.skink("check", "fixtures/cube.json").stderr, "")

    def test_a_goldens_setting_that_is_no_number_is_named(self):
        self.skink("approve", self.fixture("a"))
        path = self.folder / "golden/a/golden.json"
        for value in ("1", None):
            manifest = json.loads(path.read_text())
            manifest["settings"]["emission"] = value
            path.write_text(json.dumps(manifest))
            self.assert_refused(["check", "a.json"], "golden.json", "emission")

    def test_an_approval_that_is_killed_or_cannot_write_leaves_the_old_golden(self):
        def golden():
            return {path.name: path.read_bytes() for path in (self.folder / "golden/a").iterdir()}

        self.skink("approve", self.fixture("a"))
        (self.folder / "golden/a/notes.txt").write_text("mine")
        before = golden()
        words = ["approve", "a.json", "--tier", "lowest", "--golden", "golden"]
        for trap, status in (("", -25), ("trap '' XFSZ;", BAD_INPUT)):
            self.run_program("sh", "-c", f'{trap} ulimit -c 0; ulimit -f 1; exec "$@"', "sh",
                             SKINK, *words, status=status,
                             env={"MESA_SHADER_CACHE_DISABLE": "true"})
            self.assertEqual(golden(), before)
        self.skink(*words)
        self.assertNotEqual(golden(), before)
        self.assertEqual(golden()["notes.txt"], b"mine")
        self.assertEqual([path.name for path in (self.folder / "golden").iterdir()], ["a"])

    def test_approve_removes_only_the_frames_that_it_made(self):
        self.skink("approve", self.fixture("a", frames=[{"name": "old"}]))
        mine = ["a_sketch.png", "notes.part"]
        for name in mine:
            (self.folder / "golden/a" / name).write_text("mine")
        self.skink("approve", self.fixture("a"))
        self.assertCountEqual([path.name for path in (self.folder / "golden/a").iterdir()],
                              ["a_main.png", "golden.json", "numbers.json", *mine])

    def test_other_media_are_named_as_the_cause(self):
        self.skink("approve", self.fixture("a"))
        (self.folder / "pack").mkdir()
        Image.new("RGB", (16, 16), "teal").save(self.folder / "pack/default_stone.png")
        words = ["check", "a.json", "--pack", "pack"]
        self.assertRegex(self.skink(*words, status=CHECK_FAILED).stdout,
                         r"(?s)other media.*skink approve a\.json --pack pack --golden DIR")
        self.skink(*words, "--numbers-only")

    def test_a_project_is_checked_alike_from_any_directory(self):
        self.skink("init", "project")
        self.skink("approve", "project/fixtures")
        for place, fixtures in (("project", "fixtures/"), ("project/fixtures", "."),
                                ("project/pack", "../fixtures")):
            self.run_program("env", "-C", place, SKINK, "check", fixtures)
        self.assertEqual(list(self.folder.rglob("golden")), [self.folder / "project/golden"])

    def test_shards_share_the_fixtures_and_an_empty_one_fails(self):
        words = ["check", *map(self.fixture, "abc"), "--numbers-only", "--json", "--shard"]
        shares = [json.loads(self.skink(*words, shard).stdout) for shard in ("1/2", "2/2")]
        self.assertEqual([[each["name"] for each in share["fixtures"]] for share in shares],
                         [["a", "c"], ["b"]])
        self.assert_refused([*words, "4/4"], "nothing was checked", status=CHECK_FAILED)
        self.assert_refused([*words, "0/2"], "expected I/N")

    def test_any_number_of_jobs_gives_the_same_verdicts_in_order(self):
        slow = self.fixture("a", size=[512, 512])
        aside = {"name": "cube", "material": "stone", "at": [99, 0, 0]}
        unseen = self.fixture("c", objects=[aside])
        files = [slow, self.fixture("b", least=999), unseen, *map(self.fixture, "def")]
        results = []
        for jobs in "123":
            run = self.skink("check", *files, "--numbers-only", "--jobs", jobs, status=BAD_INPUT)
            results.append((run.stdout, run.stderr, (self.folder / "out/result.json").read_text(),
                            (self.folder / "out/f/f_main.png").read_bytes()))
        self.assertEqual(results[1:], results[:1] * 2)
        self.assertRegex(results[0][0], r"(?s)ok   a.*FAIL b.*FAIL c.*ok   d.*4 passed, 2 failed")
        self.assert_refused(["check", slow, "--jobs", "0"], "--jobs")

    def test_no_driver_gives_one_line(self):
        for words in (["devices"], ["check", self.fixture("a")]):
            self.assert_refused(words, status=NO_DEVICE, env=NO_DRIVER)
