"""What the command-line tests share: the program, a scratch folder and other people's data."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKINK = Path(os.environ.get("SKINK", ROOT / "build" / "skink")).resolve()
TEST_DATA = Path(os.environ.get("SKINK_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()

os.environ.pop("GITHUB_WORKSPACE", None)  # or the failures that tests ask for would be annotated

GOOD, CHECK_FAILED, BAD_INPUT, NO_DEVICE = range(4)
NO_DRIVER = {"VK_ICD_FILENAMES": "absent", "VK_DRIVER_FILES": "absent"}


def needs(path):
    """Skips a test, by name, where data from outside the repository is absent."""
    return unittest.skipUnless(Path(path).exists(), f"{path} is absent")


class SkinkTest(unittest.TestCase):
    """Each test runs in a scratch folder of its own, self.folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def run_program(self, *words, status=GOOD, env=None, **options):
        done = subprocess.run([str(word) for word in words], cwd=self.folder,
                              env={**os.environ, **(env or {})}, capture_output=True,
                              encoding="utf-8", errors="replace", check=False, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def skink(self, *words, **options):
        return self.run_program(SKINK, *words, **options)

    def assert_refused(self, words, *causes, status=BAD_INPUT, env=None):
        """The program ends with one line that holds every one of `causes`."""
        message = self.skink(*words, status=status, env=env).stderr
        self.assertEqual(len(message.splitlines()), 1, message)
        for cause in causes:
            self.assertIn(str(cause), message)
