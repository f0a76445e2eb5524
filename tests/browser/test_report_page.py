"""The report of a real, sharded run, in headless Chromium. Run with tests/cli on PYTHONPATH."""

import json
import os
import shutil
import sys
from xml.etree import ElementTree

from selenium import webdriver
from selenium.webdriver.common.by import By

from chromium import open_browser
from harness import BAD_INPUT, CHECK_FAILED, ROOT, SkinkTest

NAME = "<i>`grès` #1"


class ReportPageTest(SkinkTest):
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

        browser = open_browser()
        self.addCleanup(browser.quit)
        browser.get((out / "report.html").as_uri())

        def find(selector):
            return browser.find_element(By.CSS_SELECTOR, selector)

        if "SKINK_SCREENSHOT" in os.environ:
            browser.save_screenshot(os.environ["SKINK_SCREENSHOT"])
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
        self.assertEqual(browser.get_log("browser"), [])
