"""What the tests of an installed Skink share."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, SKINK, SkinkTest

HEADERS = sorted((ROOT / "core/include/skink").glob("*.h"))
CLIENT = ROOT / "tests/client"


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


def build_client(prefix, folder, flags="", compiler="c++"):
    """`flags` are for a library that was built with a sanitizer."""
    warnings = "-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers"
    if os.environ.get("CI"):
        warnings += " -Werror"
    sanitizers = " ".join(flag for flag in flags.split()
                          if "sanitize" in flag or "coverage" in flag)
    return build(CLIENT, folder, f"-DCMAKE_PREFIX_PATH={prefix}",
                 env={"CXX": compiler, "CXXFLAGS": f"{warnings} {sanitizers}"})


def run_client(folder, script, seed=1, microseconds=1000, threads=2, cwd=None):
    """Its answers. It must have nothing to warn of."""
    sanitizer = os.environ.get("ASAN_OPTIONS", "")
    if "draw" in script:  # Mesa's OpenGL leaks, and is unloaded before its leaks can be named
        sanitizer += ":detect_leaks=0"
    done = subprocess.run([folder / "client", ROOT / "fixtures/art", str(seed), str(microseconds),
                           str(threads)], input=script, cwd=cwd, capture_output=True, text=True,
                          env={**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1",
                               "ASAN_OPTIONS": sanitizer,
                               "MESA_SHADER_CACHE_DISABLE": "true"}, check=False)
    if done.returncode != 0 or done.stderr:
        raise AssertionError(f"the client gave {done.returncode}:\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()]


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
