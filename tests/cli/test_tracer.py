"""The path tracer's error, its two traversals, its interruption and its flag."""

import json
import math
import os
import pty
import signal
import statistics
import subprocess

from exr import read_exr
from harness import ROOT, SKINK
from traces import BY_BVH, GLOWING, WHITE, TraceTest, level, scene

LUMA_WEIGHTS = {"R": 0.2126, "G": 0.7152, "B": 0.0722}

# Sun, sky, a lamp, a glowing panel and a glossy floor.
YARD = scene(
    [WHITE, {**WHITE, "name": "floor", "color": [200, 160, 120], "specular": [102, 10, 0, 255]},
     {"name": "glow", "color": [255, 200, 120], **GLOWING}],
    [level("floor", "floor", 0), level("panel", "glow", 1.2, (1, 1), (-1, 0), facing="bottom"),
     {"name": "box", "material": "white", "at": [0.5, 0.5, 0]}],
    size=[32, 32], camera={"eye": [1, 2, -3], "look_at": [0, 0.3, 0], "fov": 40},
    sky={"sun": [0.5, 0.7, 0.3], "ambient": 0.4}, lamps=[{"at": [0, 0.5, -1], "level": 8}])


def gallery():
    """Every kind of node that the mesher draws."""
    fixture = json.loads((ROOT / "fixtures" / "gallery.json").read_text())
    return {**{key: fixture[key] for key in ("format", "version", "camera", "lists", "map")},
            "nodes": str(ROOT / "fixtures" / fixture["nodes"]),
            "media": [str(ROOT / "fixtures" / "art")], "look": "natural", "size": [192, 112]}


class TracerTest(TraceTest):
    def lumas(self, name="scene_main"):
        """Of each pixel of a frame that was drawn with --planes."""
        planes = read_exr(self.folder / "out" / "scene" / f"{name}.exr")
        channels = [[weight * each for row in planes[f"radiance.{channel}"] for each in row]
                    for channel, weight in LUMA_WEIGHTS.items()]
        return list(map(sum, zip(*channels)))

    def traced_lumas(self, fixture, samples, *words, **env):
        self.render(fixture, "--trace", samples, "--planes", *words, env=env)
        return self.lumas()


class Error(TracerTest):
    def errors(self, samples):
        """The standard error that it reports, and the spread between seeds."""
        frames = [{"name": f"s{seed}", "set": {"trace_seed": seed}} for seed in range(8)]
        figures = self.figures({**YARD, "frames": frames}, "--trace", samples, "--planes")
        pixels = zip(*(self.lumas("scene_" + frame["name"]) for frame in frames))
        return (math.sqrt(statistics.fmean(each["standard_error"] ** 2 for each in figures)),
                math.sqrt(statistics.fmean(map(statistics.variance, pixels))))

    def test_it_falls_as_the_root_of_the_samples_or_faster_and_is_reported_truly(self):
        errors = {samples: self.errors(samples) for samples in (2, 7, 32, 128)}
        for samples, (reported, spread) in errors.items():
            self.assertAlmostEqual(reported / spread, 1, delta=0.1, msg=f"at {samples}")
        scaled = [spread * math.sqrt(samples) for samples, (_, spread) in errors.items()]
        self.assertEqual(scaled, sorted(scaled, reverse=True))

    def test_one_sample_has_none(self):
        self.assertIsNone(self.figures(YARD, "--trace", 1)[0]["standard_error"])
        said = self.skink("render", self.write(YARD), "--trace", 1, "--out", "out").stdout
        self.assertIn("too few for a standard error", said)


class Sameness(TracerTest):
    def test_the_size_of_a_wave_and_the_number_of_threads_change_no_bit(self):
        self.assertEqual(self.traced_lumas(YARD, 21),
                         self.traced_lumas(YARD, 21, SKINK_TRACE_WAVE="1024", LP_NUM_THREADS="1"))

    def test_the_grid_meets_the_faces_that_the_bvh_does(self):
        words = self.dressed("void material(Fragment f, inout Surface s) { apply_layer(f, s); }")
        by_grid = self.traced_lumas(gallery(), 1, *words)
        by_bvh = self.traced_lumas(gallery(), 1, *words, **BY_BVH)
        # The grid's faces are a little wider, which turns a rare path another way.
        self.assertNotEqual(by_grid, by_bvh, "only one of them ran")
        strays = sum(not math.isclose(a, b, rel_tol=0.01) for a, b in zip(by_grid, by_bvh))
        self.assertLess(strays, 0.001 * len(by_grid))


class Interruption(TracerTest):
    def interrupted(self, command):
        """Its status and its output, after a Ctrl-C that comes once its progress shows."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        words = [SKINK, command, self.write({**YARD, "size": [128, 128]}), "--trace", "65536",
                 "--out", "out", "--json"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, stderr=theirs) as run:
            os.close(theirs)
            shown = b""
            while b"tracing" not in shown:
                shown += os.read(ours, 100)
            run.send_signal(signal.SIGINT)
            output, _ = run.communicate()
        return run.returncode, output

    def test_the_frame_is_what_fewer_samples_give(self):
        status, output = self.interrupted("render")
        self.assertEqual(status, -signal.SIGINT)
        samples = json.loads(output)["fixtures"][0]["frames"][0]["trace"]["samples"]
        self.assertLess(samples, 65536)
        frame = self.folder / "out" / "scene" / "scene_main.png"
        kept = frame.read_bytes()
        frame.unlink()
        self.render({**YARD, "size": [128, 128]}, "--trace", samples)
        self.assertEqual(kept, frame.read_bytes())

    def test_no_verdict_rests_on_a_part_of_the_samples(self):
        self.assertEqual(self.interrupted("check"), (-signal.SIGINT, b""))


class Flag(TraceTest):
    def test_bad_counts_are_refused_with_the_range(self):
        for count in ("0", "-4", "2.5", "65537", "many", "nan", "1e30"):
            with self.subTest(count):
                self.assert_refused(["render", self.write(YARD), "--trace", count],
                                    "--trace", 65536)

    def test_bad_counts_are_refused_in_a_fixture(self):
        for keys, name in (({"trace": -1}, "trace"), ({"trace": 2.5}, "trace"),
                           ({"set": {"bounces": 101}}, "bounces")):
            with self.subTest(keys):
                self.assert_refused(["render", self.write({**YARD, **keys})], name)

    def test_a_frames_count_goes_over_the_flags_and_that_over_the_fixtures(self):
        fixture = {**YARD, "trace": 2, "frames": [{"name": "a"}, {"name": "b", "trace": 5}]}
        for words, counts in (((), [2, 5]), (("--trace", 3), [3, 5])):
            self.assertEqual([each["samples"] for each in self.figures(fixture, *words)], counts)
