"""A garden of 32x32 nodes in the built-in art, with a surface for each of the materials."""

import json
import re
import shutil
from itertools import product

from harness import ROOT

ART = ROOT / "fixtures/art"
GALLERY = json.loads((ROOT / "fixtures/nodes/gallery.json").read_text())["nodes"]
SHEET = {"drawtype": "nodebox", "use_texture_alpha": "blend", "paramtype": "light",
         "walkable": False, "light_source": 11}
DEFINITIONS = {
    **{f"gallery:{name}": GALLERY[f"gallery:{name}"] for name in (
        "stone", "sand", "wood", "tree", "turf", "glass", "stained_glass", "ice", "lava", "torch",
        "stair", "fence", "flower", "lava_flowing", "water_flowing")},
    **{f"gallery:{name}": {**GALLERY[f"gallery:{name}"], "waving": wave}
       for name, wave in (("leaves", 1), ("grass", 1), ("water", 3))},
    "gallery:gold": {"tiles": ["default_gold_block.png"]},
    "gallery:diamond_ore": {"tiles": ["gem_diamond_ore.png"]},
    "gallery:portal": {**SHEET, "tiles": ["[combine:16x16^[noalpha^[colorize:#6428c8^[opacity:150"],
                       "node_box": {"type": "fixed", "fixed": [-.5, -.5, -.1, .5, .5, .1]}},
    "gallery:end_portal": {**SHEET, "tiles": ["default_stone.png^[multiply:#404040"],
                           "node_box": {"type": "fixed", "fixed": [-.5, -.5, -.5, .5, .25, .5]}},
}
# A name, and its lowest and highest corners. A later one replaces what it overlaps.
BOXES = [
    ("stone", (-16, 0, 0), (15, 1, 31)), ("turf", (-16, 2, 0), (15, 2, 31)),
    ("turf", (-16, 3, 24), (-3, 4, 31)), ("turf", (-16, 5, 27), (-7, 6, 31)),
    ("sand", (-9, 0, 8), (-1, 2, 16)), ("water", (-8, 1, 9), (-2, 2, 15)),
    ("ice", (-8, 2, 14), (-6, 2, 15)),
    ("stone", (3, 2, 7), (7, 2, 11)), ("lava", (4, 2, 8), (6, 2, 10)),
    ("wood", (2, 3, 18), (9, 7, 24)), ("air", (3, 3, 19), (8, 6, 23)),
    ("glass", (3, 4, 18), (4, 5, 18)), ("stained_glass", (7, 4, 18), (8, 5, 18)),
    ("leaves", (-9, 7, 18), (-5, 9, 22)), ("tree", (-7, 3, 20), (-7, 8, 20)),
    ("stone", (-2, 3, 21), (1, 7, 21)), ("portal", (-1, 4, 21), (0, 6, 21)),
    ("end_portal", (0, 2, 13), (1, 2, 14)), ("gold", (0, 3, 8), (0, 3, 8)),
    ("diamond_ore", (1, 3, 6), (1, 3, 6)), ("stone", (1, 3, 5), (1, 3, 5)),
    ("fence", (9, 3, 8), (9, 3, 14)), ("stair", (5, 3, 16), (6, 3, 16)),
    ("grass", (-4, 3, 6), (-2, 3, 6)), ("flower", (3, 3, 14), (5, 3, 14)),
]
# Each moves light: a lamp comes and one goes, the sun is let in and shut out, and glass passes it.
EDITS = [
    ("torch", (4, 3, 21), 1), ("air", (6, 7, 21), 0), ("stone", (-1, 12, 15), 0),
    ("torch", (0, 3, 16), 1), ("air", (0, 3, 16), 0), ("glass", (5, 7, 20), 0),
    ("stair", (2, 3, 12), 3), ("air", (5, 3, 18), 0), ("wood", (6, 7, 21), 0),
    ("air", (-1, 2, 3), 0), ("air", (-1, 1, 3), 0), ("air", (-1, 0, 3), 0),
]


def full_name(name):
    return name if name == "air" else f"gallery:{name}"


def garden_nodes():
    return {place: (full_name(name), 0, 0) for name, low, high in BOXES
            for place in product(*(range(a, b + 1) for a, b in zip(low, high)))}


def write_garden(mod):
    (mod / "textures").mkdir(parents=True)
    (mod / "nodes.json").write_text(json.dumps(DEFINITIONS))
    shutil.copy(ROOT / "tests/parity/edits.lua", mod / "init.lua")
    for stem in set(re.findall(r"(\w+)\.png", json.dumps(DEFINITIONS))):
        for file in (ART / f"{stem}{mark}.png" for mark in ("", "_n", "_s")):
            if file.exists():
                shutil.copy(file, mod / "textures")


def start_edits(world):
    (world / "edits.new").write_text(json.dumps(
        [{"name": full_name(name), "at": at, "param2": param2} for name, at, param2 in EDITS]))
    (world / "edits.new").rename(world / "edits.json")
