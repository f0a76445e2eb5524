"""skink diff on two folders."""

import json

from clients import ClientTest
from harness import BAD_INPUT, CHECK_FAILED, GOOD


class DiffFolders(ClientTest):
    def setUp(self):
        super().setUp()
        for side in "ab":
            self.shoot(f"{side}/one.png")
            self.shoot(f"{side}/deep/er/two é.jpg")

    def diff(self, *words, status=GOOD):
        return self.skink("diff", "a", "b", *words, status=status)

    def statuses(self):
        return {each["name"]: each["frames"][0]["status"] for each in self.result()["fixtures"]}

    def test_equal_folders_pass_with_a_result_and_a_report(self):
        self.put("a/log.txt", "drawn")
        self.put("b/one.exr", "the planes of one.png")
        (self.folder / "a/deep/round").symlink_to("..")
        self.assertEqual(self.diff().stdout, "2 passed, 0 failed\n")
        self.assertEqual(self.statuses(), {"one.png": "same", "deep/er/two é.jpg": "same"})
        self.assertEqual(self.failed_suites(), [])
        self.assertIn("2 images passed", self.report())

    def test_each_kind_of_difference_fails_and_is_shown(self):
        self.shoot("b/one.png", spot=(255, 0, 0))
        self.shoot("a/old.png")
        self.shoot("b/new.png")
        self.shoot("a/grown.png")
        self.shoot("b/grown.png", size=(64, 64))
        before = self.files("a") | self.files("b")
        done = self.diff(status=CHECK_FAILED)
        for line in ("one.png: 1 pixel changed", "old.png: it is only in a",
                     "new.png: it is only in b", "48x32 in a and 64x64 in b", "1 passed, 4 failed"):
            self.assertIn(line, done.stdout)
        self.assertEqual(sorted(self.failed_suites()),
                         ["grown.png", "new.png", "old.png", "one.png"])
        page = self.report()
        for text in ("4 of 5 images failed", "only in A", "only in B", "diff/flip/one.png"):
            self.assertIn(text, page)
        self.assertNotIn("Approving", page)
        self.assertEqual(json.loads(self.diff("--json", status=CHECK_FAILED).stdout), self.result())
        self.assertEqual(self.files("a") | self.files("b"), before)
        self.assert_refused(["approve", "--failed"], "a diff's")

    def test_a_tolerance_passes_rounding_and_sixteen_bits_count_without_it(self):
        self.shoot_deep("a/one.png", 30000)
        self.shoot_deep("b/one.png", 30001)
        self.diff(status=CHECK_FAILED)
        self.assertIn("inside the tolerance", self.diff("--tolerant").stdout)
        self.assertEqual(self.statuses()["one.png"], "tolerated")
        self.shoot_deep("b/one.png", 30000)
        self.diff()
        self.assertNotIn("out/diff/flip/one.png", self.files("out"))

    def test_an_image_that_cannot_be_read_fails_alone(self):
        for side in "ab":
            self.put(f"{side}/three.webp", "RIFF")
        self.assertIn("three.webp: not an image", self.diff(status=BAD_INPUT).stderr)
        self.assertEqual(self.failed_suites(), ["three.webp"])
        self.assertIn("1 of 3 images failed", self.report())

    def test_nothing_to_compare_is_an_error_and_leaves_no_earlier_result(self):
        self.put("c/log.txt", "no frames")
        self.put("d/log.txt", "no frames")
        self.skink("diff", "a", "c", status=CHECK_FAILED)
        for words, cause in ((["c", "d"], "neither c nor d holds an image"),
                             (["a", "e"], "e: No such"), (["e", "f", "--out", "out"], "e: No such"),
                             (["a", "b", "--exact"], "--exact"), (["a", "b", "--x"], "--x")):
            self.diff()
            self.assert_refused(["diff", *words], cause)
            self.assertFalse((self.folder / "out/result.json").exists())
        self.assert_refused(["diff", "a", "b/one.png"], "two images or two folders")

    def test_nothing_is_written_among_the_images(self):
        self.diff()
        self.shoot("other/diff/new/one.png")
        before = self.files()
        self.assert_refused(["diff", "a", "b", "--out", "b/report"], "among the images of b")
        self.assert_refused(["diff", "a", "out/diff/new", "--out", "out"], "among the images")
        self.assertIn("not a picture that Skink wrote",
                      self.diff("--out", "other", status=BAD_INPUT).stderr)
        self.assertIn("no result is written",
                      self.skink("diff", "a", "out", status=CHECK_FAILED).stderr)
        self.assertLessEqual(before.items(), self.files().items())
