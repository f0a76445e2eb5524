"""The audit's page, in headless Chromium. Run with tests/cli on PYTHONPATH."""

from audits import AuditTest
from chromium import InBrowser
from harness import CHECK_FAILED

MARKUP_NAME = '"><img src=x onerror=document.title=1></script>:stone'


class AuditPage(InBrowser, AuditTest):
    def texts(self, selector):
        return [each.get_attribute("textContent") for each in self.find(selector)
                if each.is_displayed()]

    def choose(self, facet, value):
        next(option for option in self.find(f"select[name={facet}] option")
             if option.get_attribute("value") == value).click()

    def open_page(self, *flags, **options):
        self.audit("--allow-unused")
        self.page("out", *flags, **options)
        self.browser.get((self.folder / "out" / "audit.html").as_uri())

    def test_search_filters_and_totals(self):
        self.open_page()
        self.assertEqual(self.texts("output"), ["6 of 6 shown"])
        self.assertEqual(self.texts("#total-authored td"),
                         ["generated", "4", "66.7%", "authored", "2", "33.3%"])
        for facet, value, names in (
                ("mod", "rock", ["rock:stone", "rock:stone_slab"]),
                ("class", "stone", ["rock:stone", "rock:stone_slab"]),
                ("signal", "drawtype", ["misc:nothing"]),
                ("authored", "authored", ["tree:turned_wood", "tree:wood"]),
                ("problems", "any", ["tree:lost_wood"])):
            self.choose(facet, value)
            self.assertEqual(self.texts("article h3"), names)
            self.choose(facet, "all")
        self.choose("mod", "tree")
        self.find("input")[0].send_keys("wood RED.png\n")
        self.assertEqual(self.texts("article h3"), ["tree:lost_wood"])
        self.assertEqual(self.browser.get_log("browser"), [])

    def test_a_comparison_shows_both_swatches(self):
        self.audit(out="the #1 before")
        self.paint("blue.png", (30, 200, 30))
        self.open_page("--against", "the #1 before", status=CHECK_FAILED)
        self.choose("change", "look")
        self.assertEqual(self.texts("article h3"), ["tree:turned_wood", "tree:wood"])
        widths = self.browser.execute_script(
            "return Promise.all([...document.querySelectorAll('article:not([hidden]) img')]"
            ".map((image) => image.decode().then(() => image.naturalWidth)))")
        self.assertEqual(widths, [128] * 4)

    def test_names_stay_text(self):
        self.nodes = {MARKUP_NAME: {"tiles": ["<b>.png"]}}
        self.open_page()
        self.assertEqual(self.texts("article h3"), [MARKUP_NAME])
        self.assertEqual(self.texts(".problem code"), ["<b>.png"])
        self.assertEqual((len(self.find("img")), self.browser.title), (1, "Skink: Audit of 1 node"))
