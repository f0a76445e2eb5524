"""Luanti's own client and Skink draw one world, and each exhibit's square of the frames must agree.

Skink's albedo is held against the client's lit frame by hue alone. The frames of a view that
fails are kept in build/parity.
"""

import math
import time

import numpy
from PIL import Image, ImageGrab

from exhibits import HUES
from harness import ROOT
from real_client import ClientTest
from worlds import SUNLIT_AIR

WIDTH, HEIGHT = 1920, 1200  # at 16:10 the client's field of view is the one that it is given
FOV_DEGREES = 30
EYE_NODES = 72
COLUMNS, ROWS, CELL_NODES = 12, 6, 4
SQUARE_NODES = 3.5
WALLS_APART_NODES = 512
GAZES = ((25, -20), (205, 20))  # yaw and pitch: between them they see every side
MOST_WRONG = 0.03  # of the pixels that either draws in a square
PATIENCE_SECONDS = 60
NO_HUE, BLEND = -1, -2

SETTINGS = f"""screen_w = {WIDTH}\nscreen_h = {HEIGHT}\nname = parity\nbind_address = 127.0.0.1
ipv6_server = false\nupdate_last_checked = disabled\nenable_sound = false\nenable_fog = false
enable_clouds = false\nviewing_range = 200\nmax_block_send_distance = 13\nfps_max = 5
fps_max_unfocused = 5\nshow_debug = false\nliquid_update = 100000\nmip_map = false
server_side_occlusion_culling = false\nenable_damage = false\npause_on_lost_focus = false
enable_post_processing = false\nblock_send_optimize_distance = 99\n"""
ALBEDO_PASS = """uniform sampler2D albedo;
out vec4 colour;
void main() { colour = pow(texelFetch(albedo, ivec2(gl_FragCoord.xy), 0), vec4(1.0 / 2.2)); }
"""


def hues_in(image, is_unshaded):
    """Skink's filter blends two hues where they meet."""
    hue, saturation, value = numpy.moveaxis(numpy.asarray(image.convert("HSV"), int), 2, 0)
    nearest, off = numpy.divmod(hue * HUES + 128, 256)
    is_blend = is_unshaded & ((value < 250) | (saturation < 240) | (abs(off - 128) > 40))
    is_drawn = (value > 32) & (is_unshaded | (saturation > 128))
    return numpy.where(is_drawn, numpy.where(is_blend, BLEND, nearest % HUES), NO_HUE)


def strays(one, other):
    """Where one has a hue that the other has nowhere within a pixel."""
    near = [numpy.roll(other, (down, across), (0, 1)) for down in (-1, 0, 1)
            for across in (-1, 0, 1)]
    blends = [(numpy.minimum(one, each) == BLEND) & (numpy.maximum(one, each) >= 0)
              for each in near]
    return ~numpy.any([one == each for each in near] + blends, axis=0)


def place_of(number):
    wall, cell = divmod(number, COLUMNS * ROWS)
    row, column = divmod(cell, COLUMNS)
    return numpy.array((wall * WALLS_APART_NODES + column * CELL_NODES, row * CELL_NODES, 8))


class Camera:
    def __init__(self, wall, yaw, pitch):
        self.angles = {"yaw": yaw, "pitch": pitch, "fov": FOV_DEGREES}
        turn, tilt = math.radians(yaw), math.radians(pitch)
        self.ahead = numpy.array((-math.sin(turn) * math.cos(tilt), math.sin(tilt),
                                  math.cos(turn) * math.cos(tilt)))
        self.right = numpy.array((math.cos(turn), 0, math.sin(turn)))
        self.numbers = range(wall * COLUMNS * ROWS, (wall + 1) * COLUMNS * ROWS)
        middle = (place_of(self.numbers[0]) + place_of(self.numbers[-1])) / 2
        self.eye = (middle - EYE_NODES * self.ahead).round()
        self.pose = {"eye": [*self.eye], **self.angles}

    def square_round(self, place):
        offset = place - self.eye
        pixels_a_node = HEIGHT / 2 / math.tan(math.radians(FOV_DEGREES / 2)) / (offset @ self.ahead)
        x = WIDTH / 2 + offset @ self.right * pixels_a_node
        y = HEIGHT / 2 - offset @ numpy.cross(self.ahead, self.right) * pixels_a_node
        half = SQUARE_NODES / 2 * pixels_a_node
        assert half < x < WIDTH - half and half < y < HEIGHT - half
        return slice(int(y - half), int(y + half)), slice(int(x - half), int(x + half))


class Parity(ClientTest):
    def setUp(self):
        super().setUp()
        self.exhibits = self.shown.exhibits
        nodes = {tuple(map(int, place_of(number) + at)): (name, SUNLIT_AIR[1], param2)
                 for number, exhibit in enumerate(self.exhibits)
                 for at, (name, param2) in exhibit.nodes.items()}
        # Air all round, since neither draws a face towards map that it does not have.
        air = {(x + a, y + b, z + c): SUNLIT_AIR for x, y, z in nodes
               for a in (-2, 2) for b in (-2, 2) for c in (-2, 2)}
        self.write_world(air | nodes)
        (self.folder / "client.conf").write_text(SETTINGS)
        (self.folder / "albedo.frag").write_text(ALBEDO_PASS)

    def skinks_frame(self, camera):
        self.skink("view", self.world, "--eye", ",".join(map(str, camera.eye)),
                   *(f"--{name}={value}" for name, value in camera.angles.items()),
                   "--size", f"{WIDTH}x{HEIGHT}", "--lod", 0, "--look", "goanna", "--set",
                   "parallax=0", "--post", "albedo.frag", "--out", "skink.png", env=self.home)
        with Image.open(self.folder / "skink.png") as frame:
            return frame.convert("RGB")

    def disagreements(self, camera, frames):
        one, other = hues_in(frames["skink"], True), hues_in(frames["luanti"], False)
        wrong = strays(one, other) | strays(other, one)
        drawn = (one != BLEND) & ((one != NO_HUE) | (other != NO_HUE))
        found = []
        for number, exhibit in zip(camera.numbers, self.exhibits[camera.numbers.start:]):
            square = camera.square_round(place_of(number))
            share = wrong[square].sum() / max(drawn[square].sum(), 1)
            found += [f"{exhibit.title}: {share:.0%}"] if share > MOST_WRONG else []
            self.assertTrue(drawn[square].any() or "airlike" in exhibit.title, exhibit)
        return found

    def compare(self, name, camera, own, display):
        """The client shows a view bit by bit, as its blocks arrive."""
        self.aim_client(camera.pose)
        end = time.monotonic() + PATIENCE_SECONDS
        while True:
            time.sleep(1)
            frames = {"skink": own, "luanti": ImageGrab.grab(xdisplay=display)}
            found = self.disagreements(camera, frames)
            if not found or time.monotonic() > end:
                break
        for side, frame in frames.items() if found else ():
            (ROOT / "build/parity").mkdir(parents=True, exist_ok=True)
            frame.save(ROOT / f"build/parity/{name}_{side}.png")
        return [f"{name}: {each}" for each in found]

    def test_every_drawtype_and_param2(self):
        cameras = {f"wall{wall}_yaw{yaw}": Camera(wall, yaw, pitch)
                   for wall in range(math.ceil(len(self.exhibits) / (COLUMNS * ROWS)))
                   for yaw, pitch in GAZES}
        own = {name: self.skinks_frame(camera) for name, camera in cameras.items()}
        self.aim_client(next(iter(cameras.values())).pose)
        display = self.start_client(WIDTH, HEIGHT, "--world", self.world)
        found = [each for name, camera in cameras.items()
                 for each in self.compare(name, camera, own[name], display)]
        self.assertFalse(found, "\n" + "\n".join(found))
