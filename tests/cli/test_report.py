"""scripts/report.py."""

import json
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from harness import BAD_INPUT, ROOT, SkinkTest

DEVICE = {"name": "llvmpipe (LLVM 15.0.6, 256 bits)", "driver": "Mesa 22.3.6", "type": "cpu"}


def check(name, passed=True, **keys):
    return {"name": name, "formula": "front / top", "value": 0.31, "min": 0.3, "margin": 0.01,
            "pass": passed, **keys}


def frame(name, status="same", **keys):
    return {"name": name, "image": f"chart/{name}.png", "status": status, **keys}


def fixture(name, passed=True, **keys):
    return {"name": name, "description": "Twelve cubes.", "pass": passed, "problems": [],
            "approve": f"skink approve {name}", "checks": [], "frames": [], **keys}


def result(*fixtures, **keys):
    passed = sum(each["pass"] for each in fixtures)
    return {"format": "skink-result", "version": 1, "device": DEVICE, "passed": passed,
            "failed": len(fixtures) - passed, "fixtures": fixtures, **keys}


class Page(HTMLParser):
    """A page's start tags, and its visible text with a bar between the pieces."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source[source.index("<body"):])

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data + "|"

    def attributes(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


class ReportTest(SkinkTest):
    def script(self, folder, **options):
        return self.run_program(sys.executable, "-B", ROOT / "scripts" / "report.py", folder,
                                **options)

    def page(self):
        return Page((self.folder / "report.html").read_text(encoding="utf-8"))

    def report(self, content):
        (self.folder / "result.json").write_text(json.dumps(content))
        self.script(".")
        return self.page()

    def test_a_good_run_shows_its_device_frames_and_checks(self):
        page = self.report(result(fixture("chart", checks=[check("lit")], frames=[frame("noon")])))
        for text in ("1 fixture passed", *DEVICE.values(), "Twelve cubes.",
                     "pass|lit|front / top|0.31|at least 0.3|+0.01"):
            self.assertIn(text, page.text)
        self.assertEqual([image["src"] for image in page.attributes("img")], ["./chart/noon.png"])
        self.assertIn("open", page.attributes("details")[0])
        self.assertNotIn("approve", page.text)

    def test_failures_come_first_and_unfolded(self):
        checks = [check("holds"), check("broke", False)]
        page = self.report(result(fixture("fine"), fixture("faulty", False, checks=checks)))
        self.assertIn("1 of 2 fixtures failed", page.text)
        self.assertRegex(page.text, r"fail\|faulty\|.*fail\|broke\|.*pass\|holds\|.*pass\|fine\|")
        self.assertEqual(["open" in each for each in page.attributes("details")], [True, False])
        self.assertIn("Mend the failed checks first", page.text)

    def test_a_changed_frame_shows_its_golden_its_difference_and_how_to_approve(self):
        frames = [frame("dawn", "missing"),
                  frame("noon", "changed", pixels_changed=1234567, golden="g.png",
                        flip_map="d.png")]
        page = self.report(result(fixture("chart", False, frames=frames, problems=["luma moved"])))
        self.assertEqual([image["src"] for image in page.attributes("img")],
                         ["./g.png", "./chart/noon.png", "./d.png", "./chart/dawn.png"])
        for text in ("1,234,567 pixels changed", "dawn|no golden", "luma moved",
                     "approve it:|skink approve chart"):
            self.assertIn(text, page.text)

    def test_further_conditions_and_undefined_values_are_shown(self):
        further = {"formula": "clip", "value": None, "max": 0.25, "margin": None, "pass": False}
        checks = [check("snow", False, max=0.9, also=[further])]
        page = self.report(result(fixture("chart", False, checks=checks)))
        self.assertIn("0.3 to 0.9|+0.01|fail|and|clip|not a number|at most 0.25|none", page.text)

    def test_names_stay_text_in_the_page_and_in_urls(self):
        def report_with(name):
            frames = [frame(name, "changed", image=name, golden=f"//{name}", flip_map=name)]
            content = fixture(name, False, description=name, problems=[name], frames=frames,
                              checks=[check(name, formula=name)])
            return self.report(result(content, device=dict.fromkeys(DEVICE, name)))

        name = "a:b <i class='x'>\"&amp;</title> #1? 100% \\ grès"
        page, plain = report_with(name), report_with("plain")
        self.assertEqual(page.text, plain.text.replace("plain", name))
        self.assertEqual([(tag, list(attributes)) for tag, attributes in page.tags],
                         [(tag, list(attributes)) for tag, attributes in plain.tags])
        urls = [urlsplit(image["src"]) for image in page.attributes("img")]
        self.assertEqual([unquote(url.path) for url in urls],
                         [f".///{name}", f"./{name}", f"./{name}"])
        self.assertFalse(any(url.scheme or url.netloc or url.query or url.fragment for url in urls))

    def test_a_long_summary_stays_inside_githubs_limit(self):
        self.report(result(*(fixture(f"f{i}", False, problems=["é" * 500] * 9)
                             for i in range(200))))
        [summary] = (path.read_bytes() for path in self.folder.rglob("summary.md"))
        self.assertTrue(900_000 < len(summary) < 2 ** 20, len(summary))
        self.assertTrue(summary.decode().endswith("`\n\nThe rest is in `report.html`.\n"))

    def test_a_run_of_nothing_is_not_shown_as_a_pass(self):
        self.assertIn("Nothing was checked", self.report(result()).text)

    def test_a_fault_of_the_whole_run_is_shown_and_never_green(self):
        for keys, shown in (({"pass": False}, ""),
                            ({"pass": True, "problems": ["--pack p is unused"]}, "p is unused"),
                            ({"orphans": ["golden/gone"]}, "golden/gone is a golden of no")):
            page = self.report(result(fixture("chart"), **keys))
            self.assertEqual(page.attributes("header"), [{"class": "bad"}])
            for text in (page.text, (self.folder / "summary.md").read_text()):
                self.assertIn("The run failed, though no fixture did", text)
                self.assertIn(shown, text)

    def test_a_note_is_shown_and_fails_nothing(self):
        page = self.report(result(fixture("chart", notes=["built-in stone"]), **{"pass": True}))
        self.assertEqual(page.attributes("header"), [{"class": "good"}])
        self.assertIn("Note: built-in stone", page.text)
        self.assertEqual((self.folder / "summary.md").read_text(),
                         "## Skink: 1 fixture passed\n\n"
                         "- ` chart `\n  - Note: ` built-in stone `\n")

    def test_a_fixture_that_cannot_be_approved_offers_no_command(self):
        unfit = fixture("chart", False, problems=["a NaN"])
        del unfit["approve"]
        page = self.report(result(unfit))
        self.assertIn("a NaN|Approving cannot mend this.", page.text)
        self.assertNotIn("approve", page.text + (self.folder / "summary.md").read_text())

    def test_bad_input_replaces_an_earlier_page_with_the_cause(self):
        for content, cause in (
                (result(format="other"), 'format must be "skink-result"'),
                (result(version=2), "version must be 1"),
                (result(fixture("a", checks=[{"pass": True}])),
                 'fixtures[0].checks[0] has no "name"'),
                (result(fixture("a", frames=[frame("b", "odd")])), "status must be one of"),
                (None, "No such file")):
            self.report(result(fixture("chart")))
            (self.folder / "result.json").unlink()
            if content:
                (self.folder / "result.json").write_text(json.dumps(content))
            message = self.script(".", status=BAD_INPUT).stderr
            self.assertRegex(message, r"\Aresult\.json: .*\n\Z")
            self.assertIn(cause, message)
            self.assertIn(f"The check left no result|{message.strip()}", self.page().text)

    def test_a_folder_that_is_absent_is_refused(self):
        self.assertEqual(self.script("absent", status=BAD_INPUT).stderr,
                         "absent/result.json: No such file or directory\n")
