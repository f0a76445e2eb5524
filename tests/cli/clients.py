"""Frames as another renderer would leave them, on a machine without Vulkan."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

from PIL import Image

from harness import NO_DRIVER, ROOT
from projects import ScratchTest

SIZE = (48, 32)
SPOT = (20, 10)


class ClientTest(ScratchTest):
    def skink(self, *words, **options):
        return super().skink(*words, **{**options, "env": NO_DRIVER})

    def save(self, name, image):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        image.save(self.folder / name)

    def shoot(self, name, spot=(90, 120, 150), size=SIZE):
        image = Image.new("RGBA" if len(spot) == 4 else "RGB", size, (90, 120, 150))
        image.putpixel(SPOT, spot)
        self.save(name, image)

    def shoot_deep(self, name, spot):
        image = Image.new("I;16", SIZE, 20000)
        image.putpixel(SPOT, spot)
        self.save(name, image)

    def failed_suites(self):
        return [suite.get("name") for suite in ElementTree.parse(self.folder / "out/junit.xml")
                .iter("testsuite") if suite.get("failures") != "0"]

    def report(self, *words):
        """The page, all of whose pictures lie beside it."""
        self.run_program(ROOT / "scripts/report.py", "out", *words)
        page = (self.folder / "out/report.html").read_text()
        for source in re.findall(r'<img src="([^"]*)"', page):
            self.assertTrue((self.folder / "out" / unquote(source)).is_file(), source)
        return page
