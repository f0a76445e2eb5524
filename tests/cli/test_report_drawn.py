"""scripts/report.py after a render or an ab."""

from harness import BAD_INPUT, CHECK_FAILED, ROOT
from projects import ProjectTest
from test_report import Page

RENDER = ["render", "cube"]
AB = ["ab", "cube", "--set", "sun=2", "--runs", "1", "--out", "out"]


class DrawnReport(ProjectTest):
    def report(self, *words, **options):
        return self.run_program(ROOT / "scripts/report.py", *words or ["out"], **options)

    def page(self, name="report.html"):
        return Page((self.folder / "out" / name).read_text(encoding="utf-8"))

    def summary(self):
        return (self.folder / "out/summary.md").read_text()

    def test_an_ab_shows_its_sides_what_moved_and_what_each_fails(self):
        self.fixture(checks=[{"name": "lit", "value": "top.luma", "min": 1}])
        dark = ["--a-set", "exposure=0", "--a-set", "contrast=1"]
        self.skink(*AB, *dark)
        self.report()
        page = self.page()
        for text in ("1 of 1 fixture moved from a to b", "Side b|--set sun=2", "Wipe|Flicker",
                     "Side a|--set exposure=0 --set contrast=1", "Side a: lit failed",
                     "moved|Side a|Side b|Change", "top.luma"):
            self.assertIn(text, page.text)
        self.assertNotIn("Golden", page.text)
        images = {image["src"] for image in page.attributes("img")}
        self.assertEqual(images, {f"./cube/{kind}/cube_main.png"
                                  for kind in ("a", "b", "difference", "flip")})
        self.assertTrue(all((self.folder / "out" / image).exists() for image in images))

    def test_a_render_shows_its_failed_checks(self):
        self.fixture(checks=[{"name": "never", "value": "top.luma", "min": 999}])
        self.skink(*RENDER, status=CHECK_FAILED)
        self.report()
        self.assertIn("fail|never", self.page().text)
        self.assertIn("1 fixture rendered, and 1 failed", self.summary())

    def test_neither_passes_for_a_check(self):
        for words in RENDER, AB:
            self.skink(*words)
            self.report()
            self.assertEqual(self.page().attributes("header"), [{"class": "quiet"}])
            self.assertRegex(self.summary(), "^## Skink: Not a check: ")
            self.assertNotIn("pass", self.summary())
            self.assert_refused(["approve", "--failed"], "result.json")
            self.report("merged", "--merge", "out", status=BAD_INPUT)
            (self.folder / "out/drawn.json").rename(self.folder / "out/result.json")
            self.assert_refused(["approve", "--failed"], "format")
            self.report(status=BAD_INPUT)
            (self.folder / "out/result.json").unlink()

    def test_nor_do_they_hide_one(self):
        self.fixture("fixtures/other.json")
        self.skink("check", "other", status=CHECK_FAILED)
        self.skink(*RENDER)
        self.assertIn("drawn.html", self.report().stderr)
        self.assertIn("1 of 1 fixture failed", self.summary())
        self.assertIn("1 fixture rendered", self.page("drawn.html").text)

    def test_a_run_that_stops_early_leaves_no_earlier_page(self):
        for words in RENDER, AB, ["check"]:
            self.skink(*RENDER)
            self.report()
            self.skink(*words, "--jsno", status=BAD_INPUT)
            self.assertEqual([path.name for path in self.folder.glob("out/*.*") if path.is_file()],
                             [])
