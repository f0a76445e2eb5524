"""The ways in that docs/install.md gives, each built afresh from a copy of the source."""

import io
import json
import re
import shutil
from pathlib import Path

from PIL import Image

from harness import ROOT, SkinkTest
from installed import EXAMPLES, build, build_host, lasting_folder, public_functions, replay, run

HOST = Path(__file__).resolve().parent / "host"
STRICT = "-DSKINK_WARNINGS_AS_ERRORS=ON"


def publish(folder):
    """The URL of a new repository that holds the source as it now is."""
    shutil.copytree(ROOT, folder, ignore=lambda parent, names: [
        name for name in names if name == "node_modules" or
        Path(parent) == ROOT and re.fullmatch(r"\.g[il].?|build.*|out", name)])
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org")
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message=test")
    return folder.as_uri()


class Program(SkinkTest):
    """Its source and its build are gone before it runs."""

    @classmethod
    def setUpClass(cls):
        cls.shared = lasting_folder(cls)
        clone = cls.shared / "clone"
        run("git", "clone", publish(cls.shared / "origin"), clone)
        build(clone, clone / "build", "-DSKINK_BUILD_TESTS=OFF")
        run("cmake", "--install", clone / "build", "--prefix", cls.shared / "prefix")
        run("cpack", cwd=clone / "build")
        (package,) = clone.glob("build/*.deb")
        cls.package = package.rename(cls.shared / package.name)
        shutil.rmtree(clone)

    def assert_checks_and_reports(self, prefix):
        result = json.loads(self.run_program(prefix / "bin/skink", "check", "--json").stdout)
        self.assertEqual(result["passed"], len(list(ROOT.glob("fixtures/*.json"))))
        self.run_program(prefix / "bin/skink-report", "out")
        self.assertIn("chart", (self.folder / "out/report.html").read_text())

    def test_installed_from_a_clone(self):
        self.assert_checks_and_reports(self.shared / "prefix")

    def test_unpacked_from_the_debian_package(self):
        run("dpkg-deb", "--extract", self.package, self.shared / "root")
        self.assert_checks_and_reports(self.shared / "root/usr")

    def test_apt_can_install_the_package_and_a_driver_with_it(self):
        self.assertIn("Inst skink", run("apt-get", "install", "--simulate", self.package))
        needs = run("dpkg-deb", "--field", self.package, "Depends")
        for name in ("libvulkan1", "mesa-vulkan-drivers", "libdeflate", "libtinyexr"):
            self.assertIn(name, needs)


class Library(SkinkTest):
    def assert_needs_only_a_compiler(self, compiler, *options):
        built = build(HOST, self.folder / "build", STRICT, *options, env={"CC": compiler})
        run(built / "with_skink")
        run(built / "with_shared")
        self.assertNotRegex((built / "CMakeCache.txt").read_text(),
                            r"(?m)^(PKG_CONFIG|SKINK_PYTHON|CMAKE_CXX_COMPILER)")
        (library,) = built.rglob("libskink.so")
        needed = re.findall(r"NEEDED +lib(\w+)", run("objdump", "--private-headers", library))
        self.assertLessEqual(set(needed), {"c", "m"})

    def test_gcc_builds_the_core_folder_with_nothing_around_it(self):
        core = shutil.copytree(ROOT / "core", self.folder / "core")
        self.assert_needs_only_a_compiler("gcc", f"-DSKINK_FOLDER={core}")

    def test_clang_builds_it_through_fetch_content(self):
        self.assert_needs_only_a_compiler("clang", f"-DSKINK_URL={publish(self.folder / 'origin')}")

    def test_the_examples_build_and_run_from_a_git_url(self):
        built = build_host(EXAMPLES, self.folder / "build",
                           f"-DSKINK_URL={publish(self.folder / 'origin')}")
        self.assertIn(b"water vertices", replay(built / "first_mesh").stdout)
        frame = replay(built / "replay", 12, 6, 4, 13, 2, 6, 10, 0).stdout
        red, green, blue = Image.open(io.BytesIO(frame)).getpixel((320, 300))
        self.assertGreater(green, 1.2 * max(red, blue))  # the lawn

    def test_mingw_builds_a_dll_that_exports_the_api(self):
        built = build(HOST, self.folder / "build", STRICT, f"-DSKINK_FOLDER={ROOT}",
                      "-DCMAKE_SYSTEM_NAME=Windows", env={"CC": "x86_64-w64-mingw32-gcc"})
        (library,) = built.rglob("*skink.dll")
        about = run("x86_64-w64-mingw32-objdump", "--private-headers", library)
        self.assertEqual(set(re.findall(r"^\t\[ *\d+\] (\w+)$", about, re.M)), public_functions())
