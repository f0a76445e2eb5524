"""scripts/probe_values.py, which ties the probes' expected colours to the reference."""

import json
import sys
from statistics import fmean

from harness import BAD_INPUT, CHECK_FAILED, ROOT, SKINK, SkinkTest
from PIL import Image, ImageStat

FIXTURES = ROOT / "fixtures"
TONE = (FIXTURES / "tone_probe.json").read_text(encoding="utf-8")


def reference(fixture, name="reference"):
    cases = json.loads((FIXTURES / fixture).read_text(encoding="utf-8"))["lists"][name]
    return {case["name"]: (case["r"], case["g"], case["b"]) for case in cases}


def level(radiance):
    return 255 * (1.055 * radiance ** (1 / 2.4) - 0.055)


def linear(byte):
    return ((byte / 255 + 0.055) / 1.055) ** 2.4 if byte > 10 else byte / 255 / 12.92


def luminance(colour):
    return sum(weight * linear(byte) for weight, byte in zip((0.2126, 0.7152, 0.0722), colour))


class ProbeValuesTest(SkinkTest):
    def probe_values(self, *words, **options):
        return self.run_program(sys.executable, "-B", ROOT / "scripts" / "probe_values.py",
                                "--skink", SKINK, *words, **options)

    def test_every_expected_colour_is_the_references(self):
        self.assertEqual(self.probe_values().stdout, "")

    def test_a_wrong_colour_is_named_and_then_rewritten(self):
        red = reference("tone_probe.json")["red by default"][0]
        probe = self.folder / "mine.json"
        probe.write_text(TONE.replace(f'"r": {red:.2f}', '"r": 1'), encoding="utf-8")
        [line] = self.probe_values(probe, status=CHECK_FAILED).stdout.splitlines()
        self.assertIn("red by default", line)
        self.probe_values(probe, "--write")
        self.assertEqual(probe.read_text(encoding="utf-8"), TONE)

    def test_a_scene_beyond_the_reference_is_refused_and_left_alone(self):
        probe = self.folder / "mine.json"
        textured = TONE.replace('"color": "{c.color}"', '"texture": "default_stone.png"')
        probe.write_text(textured, encoding="utf-8")
        [line] = self.probe_values(probe, "--write", status=BAD_INPUT).stderr.splitlines()
        self.assertIn("mine.json", line)
        self.assertEqual(probe.read_text(encoding="utf-8"), textured)

    def test_emission_16_is_its_closed_form(self):
        self.assertAlmostEqual(reference("material_probe.json")["emission 16"][0],
                               level(linear(128) * 4 * 16 / 255), delta=0.005)

    def test_a_radiance_is_its_closed_form_past_white(self):
        self.assertAlmostEqual(reference("tone_probe.json", "radiances")["red before the curve"][0],
                               linear(190) * 16 * 51 / 255, delta=1e-5)

    def test_glowstones_means_are_its_arts(self):
        with Image.open(FIXTURES / "art" / "mcl_nether_glowstone_s.png") as specular, \
                Image.open(FIXTURES / "art" / "mcl_nether_glowstone.png") as art:
            glows = [byte % 255 / 255 for byte in specular.getchannel("A").tobytes()]
            albedo = art.convert("RGB").resize(specular.size, Image.NEAREST)
        emission = fmean(glow * luminance(texel) for glow, texel in zip(glows, albedo.getdata()))
        colour = luminance(ImageStat.Stat(albedo).mean)
        chart = (FIXTURES / "distance_chart.json").read_text(encoding="utf-8")
        self.assertIn(f"(4 * {emission:.5f})", chart)
        self.assertIn(f"(4 * {emission:.5f} + 1.5 * 0.8 * 0.825 * {colour:.5f})", chart)

    def test_the_f0_swatches_tell_each_byte_from_the_next(self):
        """A black swatch's radiance goes with F0, so the next byte's level follows from its own."""
        colours = reference("material_probe.json")
        tolerance, rounding = 0.6, 0.5
        for byte in (6, 10, 15, 20, 26):
            own = colours[f"F0 byte {byte} alone"][0]
            self.assertGreater(level(linear(own) * (byte + 1) / byte) - own, tolerance + rounding)
