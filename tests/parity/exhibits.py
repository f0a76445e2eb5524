"""A game of every drawtype, and the nodes to show of it: each with its param2 and its neighbours.

A quarter of a tile has one pure hue, so that a picture tells which tile lies where and which way
up, however it is shaded.
"""

import colorsys
import json
from itertools import product
from typing import NamedTuple

from PIL import Image

HUES = 12
SIX = [f"tile{number}.png" for number in range(6)]
STEP = [[-.5, -.5, -.5, .5, 0, .5], [-.5, 0, 0, .25, .5, .5]]
SIDES = ((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))
# No turn or mirror takes it to itself.
WEDGE = """v -.4 -.5 -.3\nv .5 -.5 -.3\nv .3 -.5 .4\nv -.3 .4 -.3
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 1 0
g a\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 4/4/1 2/2/1\ng b\nf 2/2/1 4/4/1 3/3/1\nf 3/3/1 4/4/1 1/1/1\n"""
LIQUID = {"liquid_alternative_source": "parity:source", "liquid_alternative_flowing": "parity:flow",
          "use_texture_alpha": "opaque"}

SHAPES = {
    "cube": {},
    "box": {"drawtype": "nodebox", "node_box": {"type": "fixed", "fixed": STEP}},
    "plate": {"drawtype": "nodebox", "node_box": {
        "type": "wallmounted", "wall_top": [-.4, .1, -.3, .2, .5, .4],
        "wall_bottom": [-.2, -.5, -.4, .4, -.2, .3], "wall_side": [-.5, -.3, -.2, -.1, .4, .4]}},
    "heap": {"drawtype": "nodebox", "node_box": {"type": "leveled", "fixed": STEP[0]}},
    "pipe": {"drawtype": "nodebox", "connects_to": ["parity:pipe", "group:stone"], "node_box": {
        "type": "connected", "fixed": [-.2, -.2, -.2, .2, .2, .2],
        "connect_top": [-.2, .2, -.1, .2, .5, .1], "connect_left": [-.5, -.2, -.1, -.2, .2, .1],
        "connect_right": [.2, -.1, -.2, .5, .1, .2], "connect_front": [-.1, -.2, -.5, .1, .2, -.2],
        "disconnected_back": [-.4, -.4, .2, .4, .4, .3]}},
    "mesh": {"drawtype": "mesh", "mesh": "wedge.obj"},
    **{name: {"drawtype": name} for name in (
        "airlike", "allfaces", "allfaces_optional", "glasslike", "glasslike_framed_optional",
        "plantlike", "torchlike", "signlike", "firelike", "fencelike", "raillike")},
    "framed": {"drawtype": "glasslike_framed", "tiles": [SIX[0], "clear.png"],
               "special_tiles": SIX[2:3]},
    "rooted": {"drawtype": "plantlike_rooted", "special_tiles": SIX[3:4]},
    "source": {"drawtype": "liquid", "liquidtype": "source", **LIQUID},
    "flow": {"drawtype": "flowingliquid", "liquidtype": "flowing", "special_tiles": SIX[1:3],
             "paramtype2": "flowingliquid", **LIQUID},
    "overlaid": {"overlay_tiles": ["", "corner.png"]},
    "painted": {"tiles": ["white.png"], "palette": "palette.png",
                "overlay_tiles": [{"name": "corner.png", "color": "white"}]},
    **{f"wide{scale}": {"tiles": [{"name": SIX[0], "align_style": "world", "scale": scale}]}
       for scale in (2, 3)},
}


class Exhibit(NamedTuple):
    title: str
    nodes: dict  # a name and a param2, by their place about its middle


class Catalogue:
    def __init__(self):
        self.definitions = {"parity:stone": {"tiles": SIX[5:], "groups": {"stone": 1}}}
        self.exhibits = []

    def define(self, shape, paramtype2=None, **more):
        name = "_".join(filter(None, [f"parity:{shape}", paramtype2, *more]))
        self.definitions[name] = {"tiles": SIX, "paramtype": "light", "sunlight_propagates": True,
                                  "paramtype2": paramtype2 or "none", **SHAPES[shape], **more}
        return name

    def alone(self, shape, paramtype2=None, values=(0,), **more):
        name = self.define(shape, paramtype2, **more)
        self.exhibits += [Exhibit(f"{name} {value}", {(0, 0, 0): (name, value)})
                          for value in values]

    def among(self, shape, own=(), stones=(), param2=0):
        name = self.define(shape)
        self.exhibits.append(Exhibit(
            f"{name} {param2} beside its own at {own} and stone at {stones}",
            {**{at: (name, param2) for at in ((0, 0, 0), *own)},
             **{at: ("parity:stone", 0) for at in stones}}))


def add_turned_nodes(shown, version):
    mountings = range(8 if version >= (5, 9) else 6)
    for shape in "cube", "box", "mesh":
        shown.alone(shape, "facedir", range(24))
        shown.alone(shape, "4dir", range(4) if version >= (5, 7) else ())
    for shape in "plate", "mesh", "torchlike", "signlike", "plantlike", "rooted":
        shown.alone(shape, "wallmounted", mountings)
    for shape in "mesh", "plantlike":
        shown.alone(shape, "degrotate", (15, 77, 130, 239))
    shown.alone("plantlike", "meshoptions", (0, 1, 2, 3, 4, 8, 16 + 1, 32 + 2))
    shown.alone("rooted", "leveled", (8, 20))
    shown.alone("rooted", "leveled", (20,),
                special_tiles=[{"name": SIX[3], "tileable_vertical": True}])
    shown.alone("heap", "leveled", (9, 40, 64))
    shown.alone("framed", "glasslikeliquidlevel", (0, 20, 63))
    for paramtype2, values in (("color", (0, 200)), ("colorfacedir", (32 + 5, 192 + 22)),
                               ("colorwallmounted", (64 + 2,)), ("colordegrotate", (96 + 3,)),
                               ("color4dir", (128 + 1,) if version >= (5, 7) else ())):
        shown.alone("painted", paramtype2, values)


def add_joined_nodes(shown, version):
    for present in product((False, True), repeat=len(SIDES)):
        shown.among("raillike", [side for side, is_there in zip(SIDES, present) if is_there])
    for x, _, z in SIDES:
        shown.among("raillike", [(x, 1, z)])
        shown.among("firelike", stones=[(x, 0, z)])
        shown.among("pipe", [(x, 0, z)], [(0, 1, 0)] if x else [])
        shown.among("fencelike", [(x, 0, z)])
        shown.among("flow", param2=3)
        shown.exhibits[-1].nodes[x, 0, z] = (shown.define("source"), 0)
    shown.among("firelike", stones=[(0, 1, 0)])
    shown.among("firelike", stones=[(0, -1, 0)])
    shown.alone("flow", values=(1, 4, 7))
    shown.among("flow", [(0, 1, 0)], param2=7 + 8)
    # Before 5.7 a world-aligned tile lay one node off, and Skink follows the later versions.
    for shape in ("glasslike", "framed", "source", "allfaces",
                  *(("wide2", "wide3") if version >= (5, 15) else ())):
        shown.among(shape, [(1, 0, 0), (0, 1, 0), (0, 0, 1)])


def catalogue(version):
    """What a client of that version has."""
    shown = Catalogue()
    add_turned_nodes(shown, version)
    add_joined_nodes(shown, version)
    for shape in ("airlike", "allfaces_optional", "glasslike_framed_optional", "overlaid",
                  "torchlike", "signlike", "firelike"):
        shown.alone(shape)
    for shape in "plantlike", "mesh", "allfaces", "torchlike", "signlike", "firelike", "cube":
        shown.alone(shape, visual_scale=1.5)
    for node in shown.definitions.values():
        if version < (5, 10) and node.get("drawtype", "").startswith("allfaces"):
            node["tiles"] = SIX[:1]  # it showed no other
    if version < (5, 7):
        shown.definitions = {name: node for name, node in shown.definitions.items()
                             if "4dir" not in name}
    return shown


def hue(number):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(number % HUES / HUES, 1, 1))


def quartered(colours):
    image = Image.new("RGBA", (2, 2))
    image.putdata(colours)
    return image.resize((16, 16), Image.NEAREST)


def write_mod(mod, definitions):
    for folder in "textures", "models":
        (mod / folder).mkdir(parents=True)
    clear = (0, 0, 0, 0)
    images = {name: quartered([hue(2 * number + step) for step in (0, 3, 7, 9)])
              for number, name in enumerate(SIX)}
    images["corner.png"] = quartered([hue(5), clear, clear, clear])
    images["clear.png"] = quartered([clear] * 4)
    images["white.png"] = quartered([(255, 255, 255)] * 4)
    images["palette.png"] = Image.new("RGB", (16, 16))
    images["palette.png"].putdata([hue(7 + index // 32) for index in range(256)])
    for name, image in images.items():
        image.save(mod / "textures" / name)
    (mod / "models/wedge.obj").write_text(WEDGE)
    (mod / "nodes.json").write_text(json.dumps(definitions))
