"""Quads and cameras in Godot's axes, with the geometry that a test of a .gdshader expects."""

import math
from collections import namedtuple

from exr import read_exr
from shading import ShadingTest

WIDTH, HEIGHT = 32, 24
PIXELS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
NEAR, FAR = 0.05, 4000
BACKGROUND = 0.2


class Vec(tuple):
    """Its arithmetic goes number by number, as a shader's does."""

    def __new__(cls, *numbers):
        return super().__new__(cls, numbers)

    def pairs(self, other):
        return zip(self, other if isinstance(other, (tuple, list)) else [other] * len(self))

    def __add__(self, other):
        return Vec(*(a + b for a, b in self.pairs(other)))

    def __sub__(self, other):
        return Vec(*(a - b for a, b in self.pairs(other)))

    def __mul__(self, other):
        return Vec(*(a * b for a, b in self.pairs(other)))

    def __truediv__(self, other):
        return Vec(*(a / b for a, b in self.pairs(other)))

    def __neg__(self):
        return self * -1

    def __rsub__(self, other):
        return -self + other

    def __getattr__(self, name):
        """A swizzle, such as `x`, `zy` or `rgb`."""
        if not set(name) <= set("xyzwrgba"):
            raise AttributeError(name)
        picked = [self["xyzwrgba".index(letter) % 4] for letter in name]
        return Vec(*picked) if len(picked) > 1 else picked[0]

    def map(self, change):
        return Vec(*map(change, self))

    __radd__, __rmul__ = __add__, __mul__


X, Y, Z, ZERO, ONE = Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1), Vec(0, 0, 0), Vec(1, 1, 1)


def dot(a, b):
    return sum(Vec(*a) * b)


def cross(a, b):
    return Vec(*(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)))


def unit(a):
    return Vec(*a) / math.hypot(*a)


def mix(a, b, share):
    return a * (1 - share) + b * share


def clamp(x, low=0, high=1):
    return min(max(x, low), high)


def linear(encoded):
    return encoded / 12.92 if encoded <= 0.04045 else ((encoded + 0.055) / 1.055) ** 2.4


def mirrored(a):
    """From Godot's axes to a fixture's, or back."""
    return Vec(*a) * (1, 1, -1)


def flat(value):
    is_list = isinstance(value, (tuple, list))
    return [number for each in value for number in flat(each)] if is_list else [float(value)]


class Pose:
    """Three perpendicular axes and an origin. A matrix is a list of its columns."""

    def __init__(self, axes, at):
        self.axes, self.at = list(axes), Vec(*at)

    def turned(self, direction):
        return sum(axis * length for axis, length in zip(self.axes, direction))

    def unturned(self, direction):
        return Vec(*(dot(axis, direction) for axis in self.axes))

    def to_world(self, point):
        return self.at + self.turned(point)

    def to_local(self, point):
        return self.unturned(Vec(*point) - self.at)

    def seen_from(self, other):
        return Pose(map(other.unturned, self.axes), other.to_local(self.at))

    def matrix(self):
        return [*((*axis, 0) for axis in self.axes), (*self.at, 1)]


WORLD = Pose([X, Y, Z], ZERO)


class Camera(Pose):
    """It looks down its own -Z. With a `height` it is orthographic."""

    def __init__(self, eye, target=ZERO, fov=40, height=None):
        back = unit(Vec(*eye) - target)
        right = unit(cross(Y, back))
        super().__init__([right, cross(back, right), back], eye)
        self.is_flat = height is not None
        half = height / 2 if self.is_flat else math.tan(math.radians(fov / 2))
        self.reach = Vec(half * WIDTH / HEIGHT, -half)
        self.keys = {"eye": mirrored(eye), "look_at": mirrored(target),
                     **({"height": height} if self.is_flat else {"fov": fov})}

    def across(self, pixel):
        return (screen_uv(pixel) * 2 - 1) * self.reach

    def ray(self, pixel):
        """Its start, and its step for each unit of depth."""
        x, y = self.across(pixel)
        if self.is_flat:
            return self.to_world((x, y, 0)), -self.axes[2]
        return self.at, self.turned((x, y, -1))

    def clip_depth(self, depth):
        """1 at the near plane, and 0 at the far one."""
        if self.is_flat:
            return (FAR - depth) / (FAR - NEAR)
        return (1 / depth - 1 / FAR) / (1 / NEAR - 1 / FAR)

    def projection(self):
        span = FAR - NEAR
        last = ([(0, 0, 1 / span, 0), (0, 0, FAR / span, 1)] if self.is_flat
                else [(0, 0, NEAR / span, -1), (0, 0, NEAR * FAR / span, 0)])
        return [(1 / self.reach[0], 0, 0, 0), (0, 1 / self.reach[1], 0, 0), *last]

    def inverse_projection(self):
        span = FAR - NEAR
        last = ([(0, 0, span, 0), (0, 0, -FAR, 1)] if self.is_flat
                else [(0, 0, 0, span / NEAR / FAR), (0, 0, -1, 1 / FAR)])
        return [(self.reach[0], 0, 0, 0), (0, self.reach[1], 0, 0), *last]


def screen_uv(pixel):
    return (Vec(*pixel) + 0.5) / (WIDTH, HEIGHT)


def fixture_turn(direction, turn):
    """As docs/fixtures.md has it: Y towards Z, then Z towards X, then X towards Y."""
    moved = list(mirrored(direction))
    for (a, b), degrees in zip(((1, 2), (2, 0), (0, 1)), turn):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        moved[a], moved[b] = cos * moved[a] - sin * moved[b], sin * moved[a] + cos * moved[b]
    return mirrored(moved)


Hit = namedtuple("Hit", "depth world local uv")


class Quad(Pose):
    """It faces its own +Z. With no shader it has Skink's. `look` has more keys of its object."""

    def __init__(self, shader, at=ZERO, turn=ZERO, size=(2, 2), **look):
        super().__init__([fixture_turn(axis, turn) for axis in (X, Y, Z)], at)
        self.shader, self.size = shader, size
        self.keys = {"shape": "quad", "at": mirrored(at), "turn": turn, "size": size, **look}

    def moved(self, at, axes=None):
        """Where a shader should draw it."""
        other = Quad(self.shader, at, size=self.size)
        other.axes = axes or self.axes
        return other

    def hit(self, start, step):
        depth = dot(self.at - start, self.axes[2]) / dot(step, self.axes[2])
        world = start + step * depth
        local = self.to_local(world)
        uv = Vec(local[0], -local[1]) / self.size + 0.5
        is_inside = depth > 0 and 0 < min(uv) and max(uv) < 1
        return Hit(depth, world, local, uv) if is_inside else None


def spatial(text, modes=""):
    return "shader_type spatial;\n" + (f"render_mode {modes};\n" if modes else "") + text


def sun(direction, **others):
    return {"sun": mirrored(unit(direction)), "background": BACKGROUND, **others}


def shown_by_pixel(target, expressions, first=0):
    """Statements that add one vec3 to `target`: pixel number `first + i` takes the i-th."""
    return f"int number = int(FRAGCOORD.y) * {WIDTH} + int(FRAGCOORD.x);\n" + "".join(
        f"{target} += mix(vec3(0.0), {each}, bvec3(number == {first + i}));\n"
        for i, each in enumerate(expressions))


# Square to the quads, at 8 pixels to a unit; and one that is square to nothing.
FLAT = Camera((0, 0, 4), height=3)
OBLIQUE = Camera((1.1, 0.7, 3.9), (0.1, -0.2, 0))

# Its colour is its object's tint.
PAINT = spatial("void fragment() { ALBEDO = COLOR.rgb; ROUGHNESS = COLOR.g; }", "unshaded")
WALL_TINT = Vec(102, 153, 204)
WALL = Quad(PAINT, (0, 0, -1), size=(12, 12), tint=WALL_TINT)
WALL_COLOUR = WALL_TINT / 255


class Picture:
    def __init__(self, path):
        self.channels = read_exr(path)

    def at(self, pixel, plane="radiance"):
        x, y = pixel
        if plane in self.channels:
            return self.channels[plane][y][x]
        parts = "XYZ" if plane == "normal" else "RGB"
        value = Vec(*(self.channels[f"{plane}.{part}"][y][x] for part in parts))
        return mirrored(value) if plane == "normal" else value


class GodotTest(ShadingTest):
    """A new shader takes a second to compile, and a further frame next to nothing."""

    def draw(self, quads, *frames, **keys):
        """A picture for each frame. A frame has a fixture's keys, but its camera is a Camera."""
        shaders = list(dict.fromkeys(quad.shader for quad in quads))
        frames = frames or [{}]
        folder = self.render({
            "format": "skink-fixture", "version": 1, "size": [WIDTH, HEIGHT], "sky": sun(Z),
            "materials": [{"name": f"m{i}", "color": [255, 255, 255],
                           **({"shader": self.put(f"m{i}.gdshader", text)} if text else {})}
                          for i, text in enumerate(shaders)],
            "objects": [{"name": f"q{i}", "material": f"m{shaders.index(quad.shader)}", **quad.keys}
                        for i, quad in enumerate(quads)],
            "frames": [{**frame, "name": f"f{i}", "camera": frame.get("camera", FLAT).keys}
                       for i, frame in enumerate(frames)],
            **keys}, "--planes")
        return [Picture(folder / f"scene_f{i}.exr") for i in range(len(frames))]

    def assert_close(self, found, expected, what="", within=2e-5, relative=1e-6):
        found, expected = flat(found), flat(expected)
        self.assertEqual(len(found), len(expected), what)
        if not all(abs(a - b) <= within + relative * abs(b) for a, b in zip(found, expected)):
            self.fail(f"{what}: {found} is not {expected}")

    def assert_picture(self, picture, expected, plane="radiance", **limits):
        """`expected` takes a pixel, and gives its value, or None to pass over it."""
        known = [(pixel, value) for pixel in PIXELS if (value := expected(pixel)) is not None]
        self.assertGreater(len(known), 20, "too few pixels are tested")
        for pixel, value in known:
            self.assert_close(picture.at(pixel, plane), value, f"{plane} at {pixel}", **limits)

    def assert_quad(self, picture, camera, quad, expected, outside=ONE * BACKGROUND, **options):
        """`expected` takes a Hit."""
        hits = {pixel: quad.hit(*camera.ray(pixel)) for pixel in PIXELS}
        self.assertGreater(sum(map(bool, hits.values())), 20, "the quad is hardly in view")
        self.assert_picture(picture, lambda pixel: expected(hits[pixel]) if hits[pixel]
                            else outside, **options)

    def assert_shadow(self, picture, to_sun, caster, covers=lambda hit: True, camera=FLAT):
        """On WALL, beside the caster. `covers` says which of the caster's hits stop the sun."""
        shaded = []

        def expected(pixel):
            if caster.hit(*camera.ray(pixel)):
                return None
            hit = caster.hit(WALL.hit(*camera.ray(pixel)).world, Vec(*to_sun))
            shaded.append(bool(hit))
            return not (hit and covers(hit))
        self.assert_picture(picture, expected, "shadow")
        self.assertGreater(sum(shaded), 20, "the shadow is hardly in view")
