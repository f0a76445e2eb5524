"""A small game to audit."""

import json

from PIL import Image

from harness import ROOT, SkinkTest

PAGE_SCRIPT = ROOT / "scripts" / "audit_page.py"
SLAB = {"drawtype": "nodebox", "paramtype": "light",
        "node_box": {"type": "fixed", "fixed": [-0.5, -0.5, -0.5, 0.5, 0, 0.5]}}


class AuditTest(SkinkTest):
    def setUp(self):
        super().setUp()
        (self.folder / "media").mkdir()
        self.paint("red.png", (200, 30, 30))
        self.paint("blue.png", (30, 30, 200))
        self.paint("blue_n.png", (160, 128, 255))
        self.nodes = {
            "rock:stone": {"tiles": ["red.png"]},
            "rock:stone_slab": {"tiles": ["red.png"], **SLAB},
            "tree:wood": {"tiles": ["blue.png"]},
            "tree:turned_wood": {"tiles": ["blue.png^[transformR90"]},
            "tree:lost_wood": {"tiles": ["red.png^gone.png"]},
            "misc:nothing": {"drawtype": "airlike"},
        }

    def paint(self, name, colour):
        Image.new("RGB", (16, 16), colour).save(self.folder / "media" / name)

    def audit(self, *flags, out="out"):
        (self.folder / "nodes.json").write_text(json.dumps({"nodes": self.nodes}))
        self.skink("audit", "--nodes", "nodes.json", "--media", "media", "--out", out, *flags)
        document = json.loads((self.folder / out / "audit.json").read_text())
        self.assertEqual((document["format"], document["version"]), ("skink-audit", 1))
        return document["nodes"]

    def page(self, *words, **options):
        return self.run_program(PAGE_SCRIPT, *words, **options)
