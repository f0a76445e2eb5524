"""--shaders, and skink shaders."""

import json
import re
import shlex

from PIL import Image

from glowing import GlowingTest
from harness import CHECK_FAILED, ROOT
from shading import ShadingTest

NO_DEVICE = {"VK_ICD_FILENAMES": "none", "VK_DRIVER_FILES": "none"}


class Copying(GlowingTest):
    def test_the_copies_are_the_sources_and_need_no_source_tree(self):
        self.skink("shaders", "--out", "a/b", env={"SKINK_HOME": "nowhere", **NO_DEVICE})
        sources = {path.name: path.read_text()
                   for path in (ROOT / "refrender/shaders").rglob("*.*")
                   if path.parent.name != "runtime" and path.name != "CMakeLists.txt"}
        self.assertEqual({path.name: path.read_text() for path in self.folder.glob("a/b/*")},
                         sources)
        self.assertCountEqual(self.skink("shaders").stdout.split(), sources)

    def test_an_edit_is_never_replaced(self):
        path, _ = self.edit_emission("2.0")
        edited = path.read_text()
        self.assertIn("mine/labpbr.glsl is already", self.skink("shaders", "--out", "mine").stderr)
        self.assertEqual(path.read_text(), edited)

    def test_an_unknown_name_copies_nothing(self):
        self.assert_refused(["shaders", "brdf.glsl", "bdrf.glsl", "--out", "mine"], "'bdrf.glsl'")
        self.assertFalse((self.folder / "mine").exists())


class PlainBackdrop(ShadingTest):
    def test_an_edited_sky_or_tone_runs_on_every_pixel(self):
        for name, old, new in (
                ("sky.comp", "FAR_NODES)", "FAR_NODES); store_radiance(pixel, i, "
                 "vec3(pixel.at.x / 32.0), FAR_NODES)"),
                ("tone.comp", "tone_map(radiance)", "vec3(pixel.at.x / 32.0)")):
            self.skink("shaders", name, "--out", name)
            path = self.folder / name / name
            path.write_text(path.read_text().replace(old, new))
            self.skink("render", self.wall(), "--shaders", name, "--out", "out")
            with Image.open(next(self.folder.glob("out/*/*.png"))) as frame:
                self.assertEqual(len({frame.getpixel((x, 0)) for x in range(32)}), 32, name)


class Drawing(GlowingTest):
    def glow(self, folder="mine", env=None):
        done = self.skink("render", self.fixture, "--shaders", folder, env=env)
        numbers = json.loads((self.folder / "out/glow/numbers.json").read_text())
        return round(numbers["glow"]["luma"]), done.stderr

    def assert_not_compiled(self, *causes):
        self.assert_refused(["render", self.fixture, "--shaders", "mine/"], *causes)

    def test_unedited_copies_are_the_built_in_set(self):
        self.skink("shaders", "--out", "mine")
        self.assertEqual(self.glow(), (124, ""))

    def test_one_edited_file_joins_the_built_in_rest_and_leaves_no_litter(self):
        self.edit_emission("2.0", "my shäders: 1")
        (self.folder / "tmp").mkdir()
        env = {"TMPDIR": str(self.folder / "tmp")}
        self.assertEqual(self.glow("my shäders: 1", env), (170, ""))
        self.assertEqual(list(self.folder.glob("tmp/*")), [])

    def test_a_file_saved_on_windows_reads_the_same(self):
        path, line = self.edit_emission("sqrt(4.0 * present)")
        path.write_text("\ufeff" + path.read_text() + "// café", newline="\r\n")
        self.assertEqual(self.glow(), (170, ""))
        path.write_text(path.read_text().replace("sqrt(4.0", "sqr(4.0"), newline="\r\n")
        self.assert_not_compiled(f"mine/labpbr.glsl:{line}: error")

    def test_a_copy_may_lie_where_it_does_in_the_source(self):
        self.edit_emission("2.0", "mine/lib")
        self.assertEqual(self.glow(), (170, ""))

    def test_the_cache_follows_the_text_and_outlives_damage(self):
        env = {"XDG_CACHE_HOME": str(self.folder / "cache")}
        path, _ = self.edit_emission("2.0")
        self.assertEqual(self.glow(env=env), (170, ""))
        entries = set(self.folder.glob("cache/skink/shaders/*"))
        self.assertTrue(entries)
        path.write_text("// A comment.\n" + path.read_text().replace("\n", " // more\n", 1))
        for entry in entries:
            entry.write_bytes(entry.read_bytes()[:-99])
        self.assertEqual(self.glow(env=env), (170, ""))
        path.write_text(path.read_text().replace("emission * 2.0", "emission * 1.0"))
        self.assertEqual(self.glow(env=env), (124, ""))
        self.assertEqual(self.glow(env={"XDG_CACHE_HOME": "/dev/null"})[0], 124)

    def test_a_new_file_may_be_included(self):
        path, _ = self.edit_emission("GAIN")
        path.write_text('  # include "gain.glsl"\n#if 0\n#include "absent"\n#endif\n' +
                        path.read_text())
        (path.parent / "gain.glsl").write_text("const float GAIN = 2.0;")
        self.assertEqual(self.glow(), (170, ""))

    def test_an_error_names_its_file_and_line(self):
        path, line = self.edit_emission("GAIN")
        self.assert_not_compiled(f" mine/labpbr.glsl:{line}: error", "'GAIN'")
        path.write_text("")
        self.assert_not_compiled(" built-in ", ": error")

    def test_files_that_cannot_be_compiled(self):
        path, _ = self.edit_emission("2.0")
        for text, causes in {
            b'\n#include "labpbr.glsl"': [":2: error", "includes itself"],
            b'#include "absent.glsl"\n': [":1: error", "'absent.glsl' cannot be found"],
            "float x;".encode("utf-16"): ["UTF-16"],
        }.items():
            with self.subTest(text):
                path.write_bytes(text)
                self.assert_not_compiled("mine/labpbr.glsl", *causes)
        path.unlink()
        path.symlink_to("gone")
        self.assert_not_compiled("mine/labpbr.glsl", "leads nowhere")

    def test_the_folder_must_exist_and_keep_the_interface(self):
        self.assert_not_compiled("mine/", "No such file")
        (self.folder / "mine").mkdir()
        (self.folder / "mine/interface.h").write_text("#define BINDING_SHOT 1\n")
        self.assert_not_compiled("mine/interface.h", "remove it")

    def test_a_change_is_seen_and_the_printed_command_approves_it(self):
        self.skink("approve", self.fixture)
        self.edit_emission("2.0")
        said = self.skink("check", self.fixture, "--shaders", "mine", status=CHECK_FAILED).stdout
        self.skink(*shlex.split(re.search(r"skink (approve .*)", said)[1]))
        self.skink("check", self.fixture, "--shaders", "mine")
        self.skink("check", self.fixture, status=CHECK_FAILED)


class Helpers(ShadingTest):
    def test_a_shader_that_keeps_its_helpers_fails_the_gate_and_does_not_crash(self):
        self.skink("shaders", "pixel.glsl", "--out", "mine")
        path = self.folder / "mine/pixel.glsl"
        path.write_text(path.read_text().replace("has_flag(lane.x >> 16, LANE_IS_HELPER)", "false"))
        self.skink("check", "everyday_shaders", "--shaders", "mine", "--out", "out",
                   status=CHECK_FAILED)
