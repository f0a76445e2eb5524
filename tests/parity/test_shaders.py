"""Luanti's client and Skink draw one land with the client's own shaders, and FLIP compares them.

SKINK_PARITY_SEED chooses another land and other views. The frames are left in build/parity.
"""

import json
import os
import random
import shutil
import time
from pathlib import Path

from PIL import ImageGrab

from harness import CHECK_FAILED, ROOT, needs
from real_client import CLIENT, ClientTest
from test_dump_nodes import SERVER

GAME = Path("/usr/share/games/minetest/games/minetest_game")
SHADERS = Path(os.environ.get("SKINK_LUANTI_SHADERS", GAME.parents[1] / "client/shaders"))
SEED = int(os.environ.get("SKINK_PARITY_SEED", 3))
KEPT = ROOT / "build/parity"
WIDTH, HEIGHT = 640, 400  # at 16:10 the client's field of view is the one that it is given
RANGE_NODES = 60
VIEWS = 3
MOST_FLIP = 0.03
SETTLING_SECONDS = 4
PATIENCE_SECONDS = 180  # on a busy machine the client is slow to settle

SETTINGS = f"""screen_w = {WIDTH}\nscreen_h = {HEIGHT}\nname = parity\nbind_address = 127.0.0.1
ipv6_server = false\nupdate_last_checked = disabled\nenable_sound = false
viewing_range = {RANGE_NODES}\nfps_max = 60\nfps_max_unfocused = 60\nshow_debug = false
liquid_update = 100000\nabm_interval = 100000\nnodetimer_interval = 100000\ntime_speed = 0
server_side_occlusion_culling = false\nblock_send_optimize_distance = 99\nenable_damage = false
max_block_generate_distance = 0\npause_on_lost_focus = false\nnode_highlighting = none
enable_weather = false\nstatic_spawnpoint = 0,60,0\nfixed_map_seed = {SEED}\nmg_name = v7
desynchronize_mapblock_texture_animation = false\n"""


@needs(GAME)
class Shaders(ClientTest):
    def setUp(self):
        super().setUp()
        self.world = self.folder / "world"
        (self.world / "worldmods/land").mkdir(parents=True)
        shutil.copy(ROOT / "tests/parity/land.lua", self.world / "worldmods/land/init.lua")
        (self.world / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
        (self.folder / "client.conf").write_text(SETTINGS)
        self.run_program(SERVER, "--world", self.world, "--config", "client.conf", "--port",
                         self.free_port(), "--logfile", "", env=self.home)
        KEPT.mkdir(parents=True, exist_ok=True)

    def flip_of(self, name, display):
        ImageGrab.grab(xdisplay=display).save(KEPT / f"{name}_luanti.png")
        done = self.skink("diff", KEPT / f"{name}_luanti.png", KEPT / f"{name}_skink.png",
                          "--json", "--out", KEPT / f"{name}_flip.png", status=CHECK_FAILED)
        return json.loads(done.stdout)["flip"]["mean"]

    def settled_flip(self, name, display):
        """The client shows a view bit by bit, as its blocks arrive."""
        start = improved = time.monotonic()
        least = 1
        while time.monotonic() < (improved + SETTLING_SECONDS if least < MOST_FLIP
                                  else start + PATIENCE_SECONDS):
            time.sleep(1)
            flip = self.flip_of(name, display)
            improved = time.monotonic() if flip < 0.95 * least else improved
            least = min(least, flip)
        return least

    def check(self, hour, **settings):
        title = self.id().rsplit("test_")[-1]
        chance = random.Random(f"{SEED} {title}")
        cameras = {f"{title}{number}": {"eye": eye, "yaw": chance.randrange(360),
                                        "pitch": chance.randrange(-35, 0), "fov": 72}
                   for number, eye in enumerate(chance.sample(
                       json.loads((self.world / "places.json").read_text()), VIEWS))}
        for name, camera in cameras.items():
            self.skink("view", self.world, "--game", GAME, "--shaders", SHADERS,
                       "--eye", ",".join(map(str, camera["eye"])), "--time", f"{hour}:00",
                       *(f"--{key}={camera[key]}" for key in ("yaw", "pitch", "fov")),
                       *(f"--set={key}={value}" for key, value in settings.items()),
                       "--size", f"{WIDTH}x{HEIGHT}", "--range", RANGE_NODES,
                       "--out", KEPT / f"{name}_skink.png", env=self.home)
        (self.world / "env_meta.txt").unlink()
        (self.folder / "client.conf").write_text(SETTINGS + "".join(
            f"{key} = {value}\n" for key, value in
            {"world_start_time": hour * 1000, **settings}.items()))
        flips, display = {}, None
        for name, camera in cameras.items():
            self.aim_client(camera)
            display = display or self.start_client(WIDTH, HEIGHT, "--world", self.world)
            flips[name] = self.settled_flip(name, display)
            print(f"{CLIENT}, {name}: mean FLIP {flips[name]:.4f}")
        self.assertLess(max(flips.values()), MOST_FLIP, flips)

    def test_day(self):
        self.check(10)

    def test_night(self):
        self.check(23)

    def test_dawn_with_tone_mapping(self):
        self.check(6, tone_mapping="true", fog_start=0.2)

    def test_shadows(self):
        self.check(15, enable_dynamic_shadows="true")
