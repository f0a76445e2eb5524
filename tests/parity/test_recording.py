"""Records what Luanti's server sends its client, and holds the library's reading of it against the
world's dump and database. The recording is left in build/recording, and tests/data keeps one.
"""

import json
import shutil
import struct
import time
from itertools import product

from garden import EDITS, garden_nodes, start_edits, write_garden
from harness import ROOT, SKINK
from real_client import ClientTest
from relay import LOOPBACK, Relay
from test_dump_nodes import SERVER

HELLO, BLOCKDATA, ADDNODE, REMOVENODE = 0x02, 0x20, 0x21, 0x22
TIME_OF_DAY, MEDIA, NODEDEF, ITEMDEF = 0x29, 0x38, 0x3a, 0x3d
KEPT = {HELLO, BLOCKDATA, ADDNODE, REMOVENODE, TIME_OF_DAY, MEDIA, NODEDEF, ITEMDEF}
BLOCKS = set(product((-1, 0), (-1, 0), (0, 1)))
PATIENCE_SECONDS = 90
SETTLING_SECONDS = 2  # for the server to hear that its blocks have come
# A search for a spawn point would add a random block to the map.
SETTINGS = f"""screen_w = 64\nscreen_h = 64\nbind_address = {LOOPBACK}\nipv6_server = false
update_last_checked = disabled\nenable_sound = false\nfps_max = 5\nfps_max_unfocused = 5
liquid_update = 100000\nmax_block_generate_distance = 0\nenable_damage = false
server_side_occlusion_culling = false\nstatic_spawnpoint = 0,9,8\n"""
SIDES = ("top", "bottom", "front", "left", "back", "right")
# Left to itself, 5.6 gives a rooted plant's ground a plant's defaults. Dumps are read as in 5.18.
GROUND = {"backface_culling": True, "tileable_horizontal": True, "tileable_vertical": True}
# The fields that no picture of the parity run needs.
MORE = {
    "lamp": {"description": "Glass Lamp", "light_source": 9, "color": "#102030", "waving": 2,
             "damage_per_second": 3, "walkable": False, "use_texture_alpha": "blend",
             "groups": {"cracky": 3, "bouncy": -20}, "sounds": {"footstep": {"name": "clink"}},
             "post_effect_color": {"a": 40, "r": 1, "g": 2, "b": 3}, "leveled": 5,
             "leveled_max": 33, "liquid_range": 3, "liquid_viscosity": 2},
    "film": {"use_texture_alpha": "clip", "overlay_tiles": ["corner.png", ""], "tiles": [
        {"name": "tile0.png", "backface_culling": False, "tileable_vertical": False, "animation": {
            "type": "vertical_frames", "aspect_w": 16, "aspect_h": 4, "length": 1.5}},
        {"name": "tile1.png", "align_style": "user", "color": "#405060", "animation": {
            "type": "sheet_2d", "frames_w": 2, "frames_h": 4, "frame_length": 0.25}}]},
    "tree": {"drawtype": "nodebox", "node_box": {"type": "connected", **{
        key: [0.5, 0.5, 0.5, number / 32, 0, 0] for number, key in enumerate(
            ["disconnected", "disconnected_sides",
             *(f"{state}_{side}" for state in ("connect", "disconnected") for side in SIDES)])}}},
    **{f"plug_{side}": {"connect_sides": [side]} for side in SIDES},
}


def command_of(packet):
    return struct.unpack_from(">H", packet)[0]


def blocks_in(packets):
    return {struct.unpack_from(">hhh", packet, 2) for packet in packets
            if command_of(packet) == BLOCKDATA}


def edits_in(packets):
    return [packet for packet in packets if command_of(packet) in (ADDNODE, REMOVENODE)]


class Recording(ClientTest):
    def record(self):
        relay = Relay()
        self.addCleanup(relay.socket.close)
        port = self.free_port()
        server = self.start(SERVER, "--world", self.world, "--port", port, "--config",
                            "client.conf", "--logfile", "", env=self.home)
        self.start_client(64, 64, "--address", LOOPBACK, "--port", relay.port, "--name", "viewer",
                          "--password", "")
        end = time.monotonic() + PATIENCE_SECONDS

        def relay_until(is_done, awaited):
            while not is_done():
                self.assertLess(time.monotonic(), end, f"{awaited} never came")
                relay.pass_one(port)

        def settle():
            later = time.monotonic() + SETTLING_SECONDS
            relay_until(lambda: time.monotonic() > later, "quiet")

        relay_until(lambda: BLOCKS <= blocks_in(relay.packets), "the blocks")
        settle()
        before = len(relay.packets)
        start_edits(self.world)
        relay_until(lambda: len(edits_in(relay.packets)) == len(EDITS), "the edits")
        settle()
        self.assertEqual(blocks_in(relay.packets[before:]), set())  # so the light is the client's
        server.terminate()
        server.wait()
        return [packet for packet in relay.packets if command_of(packet) in KEPT]

    def test_the_packets_say_what_the_dump_and_the_database_say(self):
        self.shown.definitions |= {f"parity:{name}": node for name, node in MORE.items()}
        for node in self.shown.definitions.values():
            if node.get("drawtype") == "plantlike_rooted":
                node["tiles"] = [{"name": name, **GROUND} for name in node["tiles"]]
        cellar = {(2 * (number % 14) - 14, -3, 6 * (number // 14) + 2): (name, 0, number % 4)
                  for number, name in enumerate(self.shown.definitions)}
        self.write_world(garden_nodes() | cellar)
        (self.world / "map_meta.txt").write_text(
            "mg_name = singlenode\nmapgen_limit = 0\n[end_of_params]\n")
        write_garden(self.world / "game/mods/garden")
        (self.world / "camera.json").write_text(json.dumps(
            {"eye": [0, 9, 8], "yaw": 0, "pitch": -45, "fov": 120}))
        (self.folder / "client.conf").write_text(SETTINGS)
        kept = ROOT / "build/recording"
        shutil.rmtree(kept, ignore_errors=True)
        (kept / "media").mkdir(parents=True)
        for pattern in "*/textures/*", "*/models/*":
            for file in (self.world / "game/mods").glob(pattern):
                shutil.copy(file, kept / "media")
        self.run_program(ROOT / "scripts/dump_nodes.py", self.world, "--server", SERVER,
                         "--out", kept / "nodes.json", env=self.home)
        (kept / "packets.bin").write_bytes(b"".join(struct.pack(">I", len(packet)) + packet
                                                    for packet in self.record()))
        shutil.copy(self.world / "map.sqlite", kept)
        for test in "core.protocol", "core.client":
            self.run_program(SKINK.parent / "tests" / test, env={"SKINK_RECORDING": str(kept)})
