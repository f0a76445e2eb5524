"""What tests/faults/plant.py takes as a proof, and that its edits still fit the source."""

import json
import sys
import unittest

from harness import ROOT, SKINK, SkinkTest

FAULTS = ROOT / "tests" / "faults"
sys.path.append(str(FAULTS))
from saboteurs import Saboteur, Stopped, read_saboteurs  # noqa: E402

GLOW = {"name": "it glows", "value": "lamp.luma", "near": "srgb(4 * 51 / 255)", "within": 1}
LAMP = {"format": "skink-fixture", "version": 1, "size": [32, 32], "tonemap": "linear",
        "camera": {"eye": [0, 0, -5], "look_at": [0, 0, 0], "height": 2}, "sky": {},
        "materials": [{"name": "lamp", "color": [255, 255, 255], "specular": [0, 0, 0, 51]}],
        "objects": [{"name": "lamp", "shape": "quad", "material": "lamp"}],
        "measures": [{"name": "lamp", "on": "lamp"},
                     {"name": "bright", "kind": "region", "where": "luma > 200"}]}
STALE = "lamp: the record has no proofs of it as it now stands"


class Edits(unittest.TestCase):
    def test_each_finds_its_text(self):
        for saboteur in read_saboteurs(FAULTS):
            with self.subTest(saboteur.name):
                for file, text in saboteur.patched_files().items():
                    self.assertNotEqual(text, (ROOT / file).read_text(encoding="utf-8"))

    def test_one_that_does_not_is_refused(self):
        for file, old in [("brdf.glsl", "no such words"), ("brdf.glsl", "float"), ("gone.c", "a"),
                          ("mesher.c", "a")]:
            with self.assertRaisesRegex(Stopped, file):
                Saboteur("", {}, edits=[[file, old, ""]]).patched_files()


class Proofs(SkinkTest):
    def setUp(self):
        super().setUp()
        self.fixtures = self.folder / "fixtures"
        self.fixtures.mkdir()
        (self.folder / "proofs.json").write_text("{}")
        self.set_checks(GLOW)
        self.set_saboteur('flags = "--set emission=2"')

    def set_checks(self, *checks, name="lamp"):
        (self.fixtures / f"{name}.json").write_text(json.dumps({**LAMP, "checks": checks}))

    def set_saboteur(self, action, patterns=("*",)):
        (self.folder / "some.toml").write_text(
            f"[dimmer]\n{action}\nbreaks.lamp = {json.dumps(patterns)}\n")

    def plant(self, *words, **options):
        return self.run_program(FAULTS / "plant.py", "--skink", SKINK, "--faults", self.folder,
                                "--fixtures", self.fixtures, *words, **options)

    def assert_fails(self, mode, cause):
        self.assertIn(cause, self.plant(mode, status=1).stderr)

    def test_a_written_record_replays(self):
        self.assert_fails("--quick", STALE)
        self.plant("--write")
        self.assertIn("1 of 1 checks", self.plant().stdout)
        self.assertIn("lamp: it glows: lamp.luma: dimmer", self.plant("--list").stdout)

    def test_a_check_that_is_added_or_edited_makes_it_stale(self):
        self.plant("--write")
        for checks in ([GLOW, {**GLOW, "name": "again"}], [{**GLOW, "name": "renamed"}],
                       [{**GLOW, "value": "lamp.rgb[0]"}], [{**GLOW, "within": 2}]):
            self.set_checks(*checks)
            self.assert_fails("--quick", STALE)

    def test_so_does_an_edited_saboteur(self):
        self.plant("--write")
        self.set_saboteur('flags = "--set emission=3"')
        self.assert_fails("--quick", STALE)

    def test_a_new_fixture_needs_proofs_too(self):
        self.plant("--write")
        self.set_checks(GLOW, name="other")
        self.assert_fails("--quick", "other: the record has no proofs")

    def test_a_check_that_cannot_fail_is_named_even_once_it_is_recorded(self):
        self.set_checks(GLOW, {**GLOW, "name": "lax", "within": 255})
        for mode in ("--write", "--quick"):
            self.assert_fails(mode, "nothing makes 'lax' fail")

    def test_a_saboteur_proves_only_the_checks_that_it_names(self):
        self.set_checks(GLOW, {**GLOW, "name": "unnamed"})
        self.set_saboteur('flags = "--set emission=2"', ["it *", "gone"])
        self.assert_fails("--write", "nothing makes 'unnamed' fail")
        self.assert_fails("--quick", "'dimmer' fails no check called 'gone'")

    def test_a_broken_also_or_a_measure_of_nothing_proves_nothing(self):
        self.set_checks({"name": "guarded", "value": "lamp.luma", "min": 0,
                         "also": [{"value": "lamp.luma", "min": 200}]},
                        {"name": "empty", "value": "bright.luma", "min": 0})
        said = self.plant("--write", status=1).stderr
        for check in ("guarded", "empty"):
            self.assertIn(f"nothing makes '{check}' fail", said)

    def test_nor_does_a_blank_frame(self):
        self.set_saboteur('flags = "--set exposure=0"')
        self.assert_fails("--write", "it blanks most of the frames")
        self.assert_fails("--quick", "nothing makes 'it glows' fail")

    def test_a_recorded_proof_that_does_not_replay_fails(self):
        self.set_saboteur('flags = "--set sss=0"')
        self.plant("--write", status=1)
        record = self.folder / "proofs.json"
        record.write_text(record.read_text().replace('"dimmer": ""', '"dimmer": "0"'))
        self.assert_fails("--quick", "'dimmer' no longer fails 'it glows'")
