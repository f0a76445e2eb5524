"""--shaders, and skink shaders."""

import json
import re
import shlex

from glowing import GlowingTest
from harness import CHECK_FAILED, ROOT

NO_DEVICE = {"VK_ICD_FILENAMES": "none", "VK_DRIVER_FILES": "none"}


class Copying(GlowingTest):
    def test_the_copies_are_the_sources_and_need_no_source_tree(self):
        self.skink("shaders", "--out", "a/b", env={"SKINK_HOME": "nowhere", **NO_DEVICE})
        sources = {path.name: path.read_text() for path in (ROOT / "refrender/shaders").iterdir()}
        del sources["CMakeLists.txt"]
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


class Drawing(GlowingTest):
    def glow(self, folder="mine", env=None):
        done = self.skink("render", self.fixture, "--shaders", folder, env=env)
        numbers = json.loads((self.folder / "out/glow/numbers.json").read_text())
        return round(numbers["glow"]["luma"]), done.stderr

    def assert_not_compiled(self, *causes):
        self.assert_refused(["render", self.fixture, "--shaders", "mine/"], *causes, env=NO_DEVICE)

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
        luma, said = self.glow()
        self.assertEqual(luma, 170)
        self.assertIn(f"warning: mine/labpbr.glsl:{line}: ", said)

    def test_a_new_file_may_be_included(self):
        path, _ = self.edit_emission("GAIN")
        path.write_text('  # include "gain.glsl"\n#if 0\n#include "absent"\n#endif\n' +
                        path.read_text())
        (path.parent / "gain.glsl").write_text("const float GAIN = 2.0;")
        self.assertEqual(self.glow(), (170, ""))

    def test_an_inexact_operation_warns_once_with_its_line(self):
        self.skink("shaders", "exact.glsl", "--out", "mine")
        path = self.folder / "mine/exact.glsl"
        path.write_text("float over(float a, float b) {\n return a / b / b;\n}\n" +
                        path.read_text().replace("clamp(x, 0.0, 1.0)",
                                                 "clamp(over(x, 1.0), 0.0, 1.0)"))
        self.assertEqual(self.glow(), (124, "skink: warning: mine/exact.glsl:2: not the same on "
                                            "every driver: division; use reciprocal()\n"))

    def test_an_error_names_its_file_and_line_before_vulkan_starts(self):
        path, line = self.edit_emission("GAIN")
        self.assert_not_compiled(f" mine/labpbr.glsl:{line}: error", "'GAIN'")
        path.write_text("")
        self.assert_not_compiled(" built-in brdf.glsl:", "undeclared")

    def test_files_that_cannot_be_compiled(self):
        path, _ = self.edit_emission("2.0")
        for text, causes in {
            b'\n#include "labpbr.glsl"': [":2: error", "includes itself"],
            b'#include "node.comp"': [":1: error", "includes itself"],
            b'#include "absent.glsl"\n': [":1: error", "absent.glsl"],
            b'#include "../glow.glsl"': [":1: error", "another folder"],
            "float x;".encode("utf-16"): ["UTF-16"],
        }.items():
            with self.subTest(text):
                path.write_bytes(text)
                self.assert_not_compiled("mine/labpbr.glsl", *causes)
        path.unlink()
        path.symlink_to("gone")
        self.assert_not_compiled("mine/labpbr.glsl", "leads nowhere")

    def test_a_resource_that_nothing_supplies_is_refused(self):
        path, _ = self.edit_emission("2.0")
        text = path.read_text()
        for declaration, cause in {
            "layout(binding = 99) uniform utextureBuffer more;": "binding 99",
            "layout(binding = BINDING_TEXELS) uniform sampler2D more;": "no such resource",
            "layout(binding = BINDING_TEXELS) buffer More { float more; };": "no such resource",
            "layout(binding = BINDING_SHOT) buffer More { float more; };": "no such resource",
            "layout(set = 1, binding = 1) uniform utextureBuffer more;": "set 1",
        }.items():
            with self.subTest(declaration):
                path.write_text(text + declaration)
                self.assert_not_compiled("node.comp", cause)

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
