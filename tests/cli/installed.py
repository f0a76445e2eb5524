"""What the tests of an installed Skink share."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, SKINK, SkinkTest

HEADERS = sorted((ROOT / "core/include/skink").glob("*.h"))
EXAMPLES = ROOT / "docs/examples"
RECORDING = ROOT / "tests/data/recording"


def run(*words, cwd=None, env=None):
    """The standard output of a command that must succeed."""
    done = subprocess.run([str(word) for word in words], cwd=cwd, env={**os.environ, **(env or {})},
                          capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode != 0:
        raise AssertionError(f"{done.args} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(source, folder, *options, env=None):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options, env=env)
    run("cmake", "--build", folder, env=env)
    return folder


def sanitizers_of(flags):
    return " ".join(flag for flag in flags.split() if "sanitize" in flag or "coverage" in flag)


def build_host(source, folder, *options, flags=""):
    """`flags` are those of the library, which may have been built with a sanitizer."""
    warnings = "-O1 -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers"
    if os.environ.get("CI"):
        warnings += " -Werror"
    return build(source, folder, *options, env={"CFLAGS": f"{warnings} {sanitizers_of(flags)}"})


def replay(program, *words, recording=RECORDING / "packets.bin", status=0):
    """Runs a program with a recording on its standard input."""
    # Mesa's OpenGL leaks, and is unloaded before its leaks can be named.
    leaks = ":detect_leaks=0" if program.name == "replay" else ""
    with open(recording, "rb") as packets:
        done = subprocess.run([program, *map(str, words)], stdin=packets, capture_output=True,
                              env={**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1",
                                   "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + leaks,
                                   "MESA_SHADER_CACHE_DISABLE": "true"}, check=False)
    if done.returncode != status:
        raise AssertionError(f"{done.args} gave {done.returncode}:\n{done.stderr.decode()}")
    return done


def lasting_folder(test_class):
    """A scratch folder for all of a class's tests. Its name has a space, as people's do."""
    scratch = tempfile.TemporaryDirectory(prefix="skink test ")
    test_class.addClassCleanup(scratch.cleanup)
    return Path(scratch.name).resolve()


def public_functions():
    return {name for header in HEADERS
            for name in re.findall(r"^SKINK_API[^(]*\b(skink_\w+)\(", header.read_text(), re.M)}


def cached(name):
    """A setting of the build that is under test."""
    return re.search(f"^{name}:\\w+=(.*)$", (SKINK.parent / "CMakeCache.txt").read_text(), re.M)[1]


class InstalledTest(SkinkTest):
    """The build under test is installed, and then moved to self.prefix."""

    @classmethod
    def setUpClass(cls):
        cls.shared = lasting_folder(cls)
        run("cmake", "--install", SKINK.parent, "--prefix", cls.shared / "first")
        cls.prefix = (cls.shared / "first").rename(cls.shared / "moved")
        cls.libraries = cls.prefix / cached("CMAKE_INSTALL_LIBDIR")
