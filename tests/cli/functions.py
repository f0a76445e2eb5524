"""Calls the shaders' functions on given or seeded numbers, and reads back what they give.

Each column of a wall's pixels works out one case, and each row shows three of its numbers.
"""

import math
import random
import re
from functools import cache
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

from PIL import Image

from exr import read_exr
from godot_scenes import Vec, unit
from harness import ROOT
from models import Art
from shading import ShadingTest

CASES = 256
ART_SIZE = (16, 8)
PIXEL_RADIANS = 0.008
SEEN = re.compile(r"\bseen (\w+) (\w+)( =[^;]+)?;")

# None is 0 or 1, at which a wrong product would give the right number.
SETTINGS = dict(
    normal=0.8, ao=0.7, roughness=0.9, specular=0.85, emission=3, sss=0.6, detail=0.9,
    parallax=0.9, parallax_range=30, parallax_shadow=0.8, parallax_short=0, parallax_short_range=6,
    entity_parallax=0.8, entity_refine=1, hair=0.4, hair_shader=0.7, micro_shadow=0.7,
    reflection=0.8, mirror_range=3, gather_range=0, absorption=0.75, gem=0.9, gem_facets=1.2,
    gem_bevels=0.8, gem_fire=1.5, gem_interior=0.7, gem_ore_transmission=0.8, gem_ore_depth=1.7,
    gem_transparency=0.9, gem_refraction=1.3, portal_veils=0.8, wetness=0.97, block_light=0.9,
    sky_light=0.8, sun_gate=0.7, vertex_ao=0.6, vertex_ao_light=0.4, shadow=0.85,
    lod_flatten_near=7, lod_flatten_far=20, stale_strength=0.6, haze=0, ambient=0.7, sky_fill=0.3,
    lamp=0.6, shadowed_lamps=2, sheen_in_art=0.6, bounces=2)

LIGHTS = {"block": [0.1, 0.5, 0, 0.3], "sky": [1, 0.7, 0.9, 0.4], "occlusion": [1, 0.5, 0.8, 0.6]}
CURVED = [{"at": [-3, 0, 5], "uv": [0.1, 0], "normal": [-0.4, 0.3, -1]},
          {"at": [-1.5, 1, 5], "uv": [1.7, 0.2], "normal": [0.3, 0.4, -1]},
          {"at": [-2, -1, 4.5], "uv": [0.6, 1.3], "normal": [0, -0.3, -1]}]
OBJECTS = [{"name": "wall", "shape": "quad", "size": [14, 14]},
           {"name": "node", "at": [0, 0, 4], "light": LIGHTS, "tint": [250, 200, 150]},
           {"name": "limb", "at": [1.8, 0.3, 4.5], "size": [0.7, 1.5, 1], "turn": [20, 30, 40],
            "uv": [0.25, 0.125, 0.875, 0.75]},
           {"name": "floor", "shape": "quad", "facing": "top", "at": [0, -1.2, 4], "size": [7, 7],
            "uv": [0, 0, 7, 7], "light": LIGHTS},
           {"name": "curved", "shape": "mesh", "vertices": CURVED, "indices": [0, 1, 2]}]
TRIANGLES = 29
GLOW = {"name": "glow", "color": [255, 200, 90], "normal": "none", "specular": [0, 0, 0, 99]}

# Each case also shows one of the scene's texels, mips and triangles, from which `Art` is made.
SCENE_PARTS = """
seen Shot shot;
seen uvec4 nth_texel = texelFetch(layer_texels, load_mip(own.layer, 0).first_texel + number);
seen Mip nth_mip = load_mip(own.layer, number);
"""
AS_RADIANCE = {
    "SHADE": "vec3 pixel_radiance(Fragment f, Surface s, float d, int i) { return probe(f); }",
    "TRACE": "#define PROBE s.emission = probe(f); s.is_lit = false;",
}


def seeded_units(count, seed, upwards=False):
    source = random.Random(seed)
    found = [unit(Vec(*(source.gauss(0, 1) for _ in range(3)))) for _ in range(count)]
    return [Vec(x, y, abs(z)) if upwards else Vec(x, y, z) for x, y, z in found]


def seeded_points(count, seed, low=0.0, high=1.0):
    source = random.Random(seed)
    return [Vec(*(source.uniform(low, high) for _ in range(3))) for _ in range(count)]


@cache
def structs():
    """Each one's members, as type, name and length. Arrays of a named length are left out."""
    folder = ROOT / "refrender/shaders"
    files = chain(*(folder.glob(each) for each in ("lib/*", "materials/*", "passes/*", "*.h")))
    text = re.sub("//.*", "", "".join(path.read_text() for path in files))
    return {name: re.findall(r"(?!mat4)\b(\w+)\s+(\w+)(?:\[(\d)\])?;", members)
            for name, members in re.findall(r"struct (\w+) \{([^}]*)\}", text)}


def layout(kind, name, length=""):
    """GLSL for each float that a value is shown as, and how to make it again from those."""
    if vector := re.fullmatch(r"(mat|vec|ivec|uvec)(\d)", kind) if not length else None:
        length = vector[2]
        kind = {"mat": f"vec{length}", "vec": "float", "ivec": "int", "uvec": "uint"}[vector[1]]
    if length:
        parts = [layout(kind, f"{name}[{i}]") for i in range(int(length))]
        return sum((own for own, _ in parts), []), lambda at: Vec(*(make(at) for _, make in parts))
    if kind in structs():
        named = {member: layout(own, f"{name}.{member}", count)
                 for own, member, count in structs()[kind]}
        return sum((own for own, _ in named.values()), []), lambda at: SimpleNamespace(
            **{member: make(at) for member, (_, make) in named.items()})
    if kind == "uint":
        return ([f"float({name} >> 16)", f"float({name} & 0xFFFFu)"],
                lambda at: int(next(at)) << 16 | int(next(at)))
    return [f"float({name})"], lambda at: {"float": float, "int": int, "bool": bool}[kind](next(at))


def probe_of(body):
    """The function that runs `body`, how many numbers it shows, and what they make."""
    shown, makers = [], {}

    def show(found):
        kind, name, value = found.groups()
        numbers, makers[name] = layout(kind, name)
        lines = [f"{kind} {name}{value};"] if value else []
        for number in numbers:
            row, part = divmod(len(shown), 3)
            lines.append(f"shown[{part}] = own.pixel.at.y == {row} ? {number} : shown[{part}];")
            shown.append(number)
        return "\n".join(lines)

    text = SEEN.sub(show, body)
    return (f"vec3 probe(Fragment own) {{ vec3 shown; int number = own.pixel.at.x;\n"
            f"case_seed = uint(number);\n{text}\nreturn shown; }}\n"), len(shown), makers


def any_texel(source):
    """An albedo, an `_n` and an `_s`."""
    albedo, normal, specular = ([source.randrange(256) for _ in range(4)] for _ in range(3))
    albedo[3] = source.choice([255, 255, 255, 0, albedo[3]])
    specular[1] = source.choice([specular[1], source.randrange(40), source.randrange(228, 233)])
    specular[3] = source.choice([255, specular[3]])
    return albedo, [64 + normal[0] // 2, 64 + normal[1] // 2, *normal[2:]], specular


def fields(found, name):
    """Each number in a value, with where it is."""
    if isinstance(found, SimpleNamespace):
        found = vars(found)
    if isinstance(found, (dict, tuple, list)):
        for key, part in found.items() if isinstance(found, dict) else enumerate(found):
            yield from fields(part, f"{name}.{key}")
    else:
        yield name, found


class FunctionTest(ShadingTest):
    def write_art(self, texel):
        source = random.Random(1)
        texels = [texel(source) for _ in range(math.prod(ART_SIZE))]
        (self.folder / "art").mkdir(exist_ok=True)
        for suffix, pixels in zip(("", "_n", "_s"), zip(*texels)):
            Image.frombytes("RGBA", ART_SIZE, bytes(chain(*pixels))).save(
                self.folder / f"art/art{suffix}.png")

    def run_probe(self, body, count, *words, include=(), helpers="", texel=any_texel, glowing=(),
                  eye=(0, 0, -4), **keys):
        probe, numbers, makers = probe_of(body)
        stage = "TRACE" if "trace" in keys else "SHADE"
        self.put("probe.glsl", "\n".join([
            f"#ifdef IN_{stage}_PASS", "#define material tested",
            *(f'#include "{name}"' for name in include), "#undef material",
            Path(__file__).with_name("cases.glsl").read_text(), helpers, probe, AS_RADIANCE[stage],
            "#endif", "void material(Fragment f, inout Surface s) {", "#ifdef PROBE", "PROBE",
            "#endif", "}\n"]))
        self.write_art(texel)
        rows = -(-numbers // 3)
        camera = {"eye": eye, "look_at": [0, 0, 0],
                  "fov": math.degrees(2 * math.atan(rows * PIXEL_RADIANS / 2))}
        material = {"name": "art", "texture": "art.png", "alpha": "opaque", "depth": 0.05,
                    "shader": "probe.glsl"}
        scene = self.wall(**{"size": [count, rows], "camera": camera, "supersample": 1,
                             "media": ["art"], "materials": [material, GLOW], "clock": 37.3,
                             "objects": [*({**each, "material": "art"} for each in OBJECTS),
                                         *({**each, "material": "glow"} for each in glowing)],
                             **keys})
        self.skink("render", scene, "--planes", "--out", "out", *words)
        planes = read_exr(self.folder / "out/scene/scene_main.exr")
        shown = chain(*zip(*(planes[f"radiance.{channel}"] for channel in "RGB")))
        return [SimpleNamespace(**{name: make(column) for name, make in makers.items()})
                for column in map(iter, zip(*shown))]

    def cases(self, body, *words, settings={}, **options):
        """Runs GLSL that picks its inputs by cases.glsl. A case has each variable that is marked
        `seen`, as it was there, and the `shot`, the `art` and the `settings`."""
        chosen = SETTINGS | settings
        found = self.run_probe(SCENE_PARTS + body, CASES, *words, set=chosen, **options)
        art = Art([case.nth_mip for case in found], [case.nth_texel for case in found])
        for case in found:
            case.art, case.settings = art, SimpleNamespace(**chosen)
            case.is_natural = options.get("look") == "natural"
        return found

    def evaluate(self, expressions, *inputs, **options):
        """For each vec3 expression, its value for each case. A case is one vec3 from each list of
        `inputs`, which an expression knows as a, b and c."""
        helpers, body = options.pop("helpers", ""), "Surface surface = plain_surface(own);"
        for name, cases in zip("abc", inputs):
            listed = ", ".join(f"vec3({x:.9e}, {y:.9e}, {z:.9e})" for x, y, z in cases)
            helpers += f"\nconst vec3 ALL_{name}[] = {{{listed}}};"
            body += f"vec3 {name} = ALL_{name}[number];"
        body += "".join(f"seen vec3 v{i} = vec3({each});" for i, each in enumerate(expressions))
        found = self.run_probe(body, len(inputs[0]), helpers=helpers, **options)
        return [list(row) for row in zip(*(vars(case).values() for case in found))]

    def assert_modelled(self, cases, model, within=1e-4):
        """`model` gives a case's values, or some members of them, by name. `within` is absolute
        under 1, and a share above."""
        for number, case in enumerate(cases):
            expected = model(case)
            found = dict(fields({name: getattr(case, name) for name in expected}, ""))
            for name, value in fields(expected, ""):
                if not abs(found[name] - value) <= within * max(1, abs(value)):
                    self.fail(f"case {number}: {name[1:]} is {found[name]}, not {value}")

    def assert_all_near(self, found, expected, within=1e-5):
        self.assertEqual(len(found), len(expected))
        for each, other in zip(found, expected):
            self.assert_near(each, other if isinstance(other, tuple) else [other] * 3, within)
