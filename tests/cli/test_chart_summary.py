"""scripts/chart_summary.py."""

import json
import re
import sys

from harness import BAD_INPUT, CHECK_FAILED, ROOT, SkinkTest

TIMES = ("noon", "afternoon", "dawn", "night")


def passing_run():
    def patch(luma):
        return {"rgb": [luma] * 3, "luma": luma, "clip": 0, "sd": 8, "albedo_sd": 10,
                "albedo_mean": 124}

    def numbers(top):
        return {"frame_clip": 0.01, "open/separability": {"gap": 9, "pair": "stone/gravel"},
                "open/stone/top": patch(top), "open/stone/front": patch(40),
                "bay/stone/top": patch(30), "bay/stone/front": patch(20),
                "dark/stone/front": patch(10), "open/snow/top": patch(220)}

    return {time: numbers(50 if time == "night" else 100) for time in TIMES}


def changed(*path_and_value):
    """The passing run with one value replaced."""
    *path, last, value = path_and_value
    run = owner = passing_run()
    for key in path:
        owner = owner[key]
    owner[last] = value
    return run


# Each line, the place in a run that it reads, the value on its limit and one just past it.
EDGES = [
    *(("classes told apart", (time, "open/separability", "gap"), 5, 4.99) for time in TIMES[:3]),
    *(("snow keeps its texture", (time, "open/snow/top", key), limit, past)
      for time in TIMES[:2] for key, limit, past in (("sd", 3.5, 3.49), ("clip", 0.25, 0.26))),
    *(("clipping outside the sky", (time, "frame_clip"), 0.1, 0.101) for time in TIMES),
    ("roofed bay dark", ("noon", "bay/stone/front", "luma"), 35, 35.1),
    ("verticals lit", ("noon", "open/stone/front", "luma"), 30, 29.9),
    ("verticals not blue", ("noon", "open/stone/front", "rgb", 2), 52, 52.1),
    ("bay not blue", ("noon", "bay/stone/top", "rgb", 2), 55, 55.1),
    ("night visible, not day", ("night", "open/stone/top", "luma"), 30, 29.9),
    ("night visible, not day", ("night", "open/stone/top", "luma"), 95, 95.1),
    ("sky light channel bites", ("noon", "dark/stone/front", "luma"), 32, 32.1),
]


def lines_with(verdict, output):
    return re.findall(rf"^{verdict} +(.+? at \w+)", output, re.MULTILINE)


class ChartSummaryTest(SkinkTest):
    def script(self, *words, **options):
        return self.run_program(sys.executable, "-B", ROOT / "scripts" / "chart_summary.py",
                                *words, **options)

    def summary(self, *runs, flags=(), **options):
        names = [f"run{number}.json" for number in range(len(runs))]
        for name, run in zip(names, runs):
            (self.folder / name).write_text(json.dumps(run))
        return self.script(*names, *flags, **options).stdout

    def test_a_good_run_passes_15_lines_with_values_and_limits(self):
        output = self.summary(passing_run())
        self.assertEqual(len(set(lines_with("PASS", output))), 15)
        self.assertRegex(output, r"verticals lit at noon +front/top 0\.4 \(at least 0\.3\)")
        self.assertIn("15 passed, 0 failed, 0 skipped", output)

    def test_each_line_passes_on_its_limit_and_fails_alone_past_it(self):
        for name, path, limit, past in EDGES:
            with self.subTest(path=path, past=past):
                self.summary(changed(*path, limit))
                output = self.summary(changed(*path, past), status=CHECK_FAILED)
                self.assertEqual(lines_with("FAIL", output), [f"{name} at {path[0]}"])

    def test_a_near_miss_is_not_rounded_onto_its_limit(self):
        run = changed("noon", "open/stone/front", "luma", 29.9999)
        self.assertIn("0.299999 (at least 0.3)", self.summary(run, status=CHECK_FAILED))

    def test_a_black_or_undefined_patch_fails(self):
        for luma in (0, None, float("nan")):
            output = self.summary(changed("dawn", "open/stone/top", "luma", luma),
                                  status=CHECK_FAILED)
            self.assertRegex(output, r"FAIL +classes told apart at dawn +gap/top not a number")

    def test_missing_data_skips_its_lines_and_fails_unless_that_is_allowed(self):
        run = passing_run()
        del run["night"], run["noon"]["open/snow/top"]["sd"]
        self.assertEqual(lines_with("SKIP", self.summary(run, flags=["--allow-skips"])), [
            "snow keeps its texture at noon", "clipping outside the sky at night",
            "night visible, not day at night"])
        self.assertIn("run0.json: it lacks the data for 3 of the 15 lines",
                      self.script("run0.json", status=CHECK_FAILED).stderr)

    def test_a_run_is_not_compared_with_itself(self):
        (self.folder / "numbers.json").write_text(json.dumps(passing_run()))
        self.assertIn("are one file", self.script(".", "numbers.json", status=BAD_INPUT).stderr)

    def test_an_earlier_run_of_no_chart_is_refused(self):
        (self.folder / "numbers.json").write_text(json.dumps(passing_run()))
        (self.folder / "other.json").write_text("{}")
        self.assertIn("other.json: it holds none",
                      self.script("other.json", "numbers.json", status=BAD_INPUT).stderr)

    def test_a_run_with_nothing_to_check_fails(self):
        (self.folder / "empty.json").write_text("{}")
        self.assertIn("empty.json: nothing could be checked",
                      self.script("empty.json", "--allow-skips", status=CHECK_FAILED).stderr)

    def test_the_folder_and_a_file_saved_on_windows_read_alike(self):
        expected = self.summary(passing_run())
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "numbers.json").write_text(json.dumps(passing_run(), indent=2),
                                                      encoding=encoding, newline="\r\n")
            self.assertEqual(self.script(".").stdout, expected)

    def test_bad_input_gets_one_line_with_the_file_and_the_cause(self):
        for text, cause in (
                (None, "No such file"), ('{"noon": ', "not JSON"), ("[" * 100000, "not JSON"),
                ("[]", "the top level must be an object"),
                (json.dumps(changed("noon", "open/stone/top", "luma", True)),
                 'noon["open/stone/top"].luma must be a number'),
                (json.dumps(changed("noon", "bay/stone/top", "rgb", [1])), "three numbers")):
            if text:
                (self.folder / "bad.json").write_text(text)
            done = self.script("bad.json", status=BAD_INPUT)
            self.assertRegex(done.stderr, rf"\Abad\.json: .*{re.escape(cause)}.*\n\Z")
            self.assertEqual(done.stdout, "")

    def test_two_runs_show_what_moved_largest_first(self):
        after = changed("noon", "open/stone/front", "luma", 25)
        after["noon"]["frame_clip"] = 0.02
        after["dawn"]["open/separability"]["pair"] = "snow/wool"
        del after["night"]["dark/stone/front"]["sd"]
        output = self.summary(passing_run(), after, status=CHECK_FAILED)
        self.assertRegex(output, r"PASS -> FAIL +verticals lit at noon +front/top 0\.4 -> 0\.25")
        self.assertEqual([" ".join(row.split()) for row in output.splitlines()[-5:]], [
            "Values that moved: 4",
            "noon open/stone/front luma 40 -> 25 -15",
            "noon frame_clip 0.01 -> 0.02 +0.01",
            'dawn open/separability pair "stone/gravel" -> "snow/wool"',
            "night dark/stone/front sd 8 -> absent"])

    def test_the_second_run_gives_the_verdict(self):
        self.assertIn("FAIL -> PASS", self.summary(changed("noon", "frame_clip", 1), passing_run()))

    def test_equal_runs_move_nothing(self):
        self.assertIn("Nothing moved.", self.summary(passing_run(), passing_run()))

    def test_a_long_list_of_moves_is_cut_unless_all_are_asked_for(self):
        runs = passing_run(), changed("noon", "extra", list(range(30)))
        self.assertIn("and 5 more", self.summary(*runs))
        self.assertEqual(self.summary(*runs, flags=["--all"]).count("noon extra["), 30)
