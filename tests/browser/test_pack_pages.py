"""The pages of pack, lint and preview, in headless Chromium. Run with tests/cli on PYTHONPATH."""

from chromium import InBrowser
from test_match import MatchTest
from test_pack import BLOCKS

MARKUP = '"><img src=x onerror=document.title=1>'
SAVE = """const done = arguments[0];
URL.createObjectURL = (blob) => { blob.text().then(done); return "#"; };
HTMLAnchorElement.prototype.click = () => {};
document.querySelector("button").click();"""


class PackPages(InBrowser, MatchTest):
    def open_page(self):
        self.browser.get((self.folder / "page.html").as_uri())
        self.assertEqual(self.browser.title, "Skink: pack")
        for image in self.find("img"):
            self.assertGreater(image.get_property("naturalWidth"), 0)

    def test_the_pairs_that_are_ticked_become_a_map(self):
        self.blocks("stone", "dirt", "red_tulip", "pink_tulip", f"sand{MARKUP[:2]}")
        self.arts("flowers_tulip", "default_dirt", "default_sand")
        self.suggest("--page", "page.html")
        self.open_page()
        self.find("input[value*=pink_tulip]")[0].click()
        self.find("input[name='default_dirt.png'][value='']")[0].click()
        self.write("map.csv", self.browser.execute_async_script(SAVE))
        self.convert()
        self.assertEqual({name for name in self.files("out") if ".png" in name},
                         {"default_stone.png", "default_sand.png", "flowers_tulip.png"})

    def test_a_name_stays_text_and_the_light_moves(self):
        self.paint(f"{BLOCKS}/{MARKUP}_s.png", (0, 240, 0, 255))
        for words in ["lint", "pack", "--page"], ["preview", "pack", "--out"]:
            self.skink(*words, "page.html")
            self.open_page()
            self.assertIn(MARKUP, self.find("h2")[0].get_attribute("textContent"))
            frame, strip = self.find(".moving")[0], self.find(".moving img")[0]
            self.assertEqual(strip.size["width"], 8 * frame.size["width"])
            self.assertEqual(strip.value_of_css_property("animation-name"), "play")
