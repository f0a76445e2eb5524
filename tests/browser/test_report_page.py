"""The reports of real runs, in headless Chromium. Run with tests/cli on PYTHONPATH."""

import json
import os
import re
import shutil
import sys
from xml.etree import ElementTree

from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from chromium import open_browser
from harness import BAD_INPUT, CHECK_FAILED, ROOT, SkinkTest

NAME = "<i>`grès` #1"


class ReportPageTest(SkinkTest):
    def open(self):
        self.browser = open_browser()
        self.addCleanup(self.browser.quit)
        self.browser.get((self.folder / "out/report.html").as_uri())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def assert_zoom_reads(self, **images):
        """At its first pixel, and then under the pointer."""
        WebDriverWait(self.browser, 60).until(lambda _: self.find("[data-key=image] samp").text)
        for _ in range(2):
            at = tuple(map(int, re.findall(r"\d+", self.find("output").text)))
            for key, path in images.items():
                with Image.open(self.folder / "out" / path) as image:
                    self.assertEqual(self.find(f"[data-key={key}] samp").text,
                                     "RGB {}, {}, {}".format(*image.getpixel(at)))
            webdriver.ActionChains(self.browser).move_to_element_with_offset(
                self.find(".stage"), 40, -30).perform()
        if "SKINK_SCREENSHOT" in os.environ:
            self.browser.save_screenshot(os.environ["SKINK_SCREENSHOT"])
        self.assertEqual(self.browser.get_log("browser"), [])

    def open_report_of(self, *words):
        self.skink("init")
        self.skink(*words, "cube", "--out", "out")
        self.run_program(sys.executable, "-B", ROOT / "scripts" / "report.py", "out")
        self.open()

    def test_the_zoom_of_an_ab_reads_both_sides(self):
        self.open_report_of("ab", "--set", "sun=2", "--runs", "1")
        self.assert_zoom_reads(golden="cube/a/cube_main.png", image="cube/b/cube_main.png")

    def test_the_zoom_of_a_render_reads_its_frame(self):
        self.open_report_of("render")
        self.assert_zoom_reads(image="cube/cube_main.png")

    def test_shards_merge_into_a_page_whose_viewer_works(self):
        self.skink("init")
        cube, changed = (self.folder / "fixtures" / f"{name}.json" for name in ("cube", NAME))
        shutil.copy(cube, changed)
        self.skink("approve", "fixtures/")
        changed.write_text(json.dumps({**json.loads(cube.read_text()), "sky": "16:00"}))
        self.skink("check", "fixtures/", "--shard", "1/2", "--out", "1", status=CHECK_FAILED)
        self.skink("check", "fixtures/", "--shard", "2/2", "--out", "2")
        report = [sys.executable, "-B", ROOT / "scripts" / "report.py", "out", "--merge"]
        self.run_program(*report, "2", status=BAD_INPUT)
        self.run_program(*report, "2", "1")
        out = self.folder / "out"
        self.assertEqual(len(ElementTree.parse(out / "junit.xml").getroot()), 2)
        self.assertIn(f"1 of 2 fixtures failed\n\n- `` {NAME} ``",
                      (out / "summary.md").read_text(encoding="utf-8"))

        self.open()
        browser, find = self.browser, self.find
        self.assertEqual(find("h2").text, NAME)
        self.assertIn("top.luma", find(".moved").text)
        self.assertTrue(find(".patches rect").is_displayed())
        new = find(".stage .new")
        self.assertEqual(new.get_property("naturalWidth"), 320)
        find(".controls input").send_keys(webdriver.Keys.END)
        self.assertIn("100%", new.value_of_css_property("clip-path"))
        find(".controls button:nth-child(2)").click()
        self.assertEqual(new.value_of_css_property("animation-name"), "flicker")
        webdriver.ActionChains(browser).move_to_element(find(".stage")).perform()
        self.assertRegex(find("output").text, r"pixel (159|160), (119|120)")
        self.assert_zoom_reads(golden=f"{NAME}/golden/{NAME}_main.png",
                               image=f"{NAME}/{NAME}_main.png")
