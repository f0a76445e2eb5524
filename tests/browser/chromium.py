"""Headless Chromium, for the pages that the scripts write."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
         "disable-background-networking", "disable-component-update", "window-size=1300,2600"]


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in FLAGS + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class InBrowser:
    """Gives a class of tests one browser."""

    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)
