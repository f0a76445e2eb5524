"""Records what Luanti's server sends its client, and holds the library's reading of it against the
world's dump and database. The recording is left in build/recording, and tests/data keeps one.
"""

import json
import shutil
import socket
import struct
import time

from harness import ROOT, SKINK
from real_client import ClientTest
from relay import LOOPBACK, Relay
from test_dump_nodes import SERVER
from worlds import SUNLIT_AIR

HELLO, BLOCKDATA, NODEDEF, ITEMDEF = 0x02, 0x20, 0x3a, 0x3d
BLOCKS = {(0, 0, 0), (-1, 0, 0)}
PATIENCE_SECONDS = 90
SETTINGS = f"""screen_w = 64\nscreen_h = 64\nbind_address = {LOOPBACK}\nipv6_server = false
update_last_checked = disabled\nenable_sound = false\nfps_max = 5\nfps_max_unfocused = 5
liquid_update = 100000\nmax_block_generate_distance = 0\nenable_damage = false\n"""
SIDES = ("top", "bottom", "front", "left", "back", "right")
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
    return {struct.unpack_from(">hhh", packet, 2): packet for packet in packets
            if command_of(packet) == BLOCKDATA}


class Recording(ClientTest):
    def record(self):
        relay = Relay()
        self.addCleanup(relay.socket.close)
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((LOOPBACK, 0))
            port = probe.getsockname()[1]
        self.start(SERVER, "--world", self.world, "--port", port, "--config", "client.conf",
                   "--logfile", "", env=self.home)
        self.start_client(64, 64, "--address", LOOPBACK, "--port", relay.port, "--name", "viewer",
                          "--password", "")
        end = time.monotonic() + PATIENCE_SECONDS
        while not BLOCKS <= blocks_in(relay.packets).keys():
            self.assertLess(time.monotonic(), end, "the blocks never came")
            relay.pass_one(port)
        latest = {command_of(packet): packet for packet in relay.packets}
        return [*(latest[command] for command in (HELLO, ITEMDEF, NODEDEF)),
                *(blocks_in(relay.packets)[place] for place in sorted(BLOCKS))]

    def test_the_packets_say_what_the_dump_and_the_database_say(self):
        self.shown.definitions |= {f"parity:{name}": node for name, node in MORE.items()}
        self.write_world({(2 * (number % 16) - 16, 2 * (number // 16), 3):
                          (name, SUNLIT_AIR[1], number % 4)
                          for number, name in enumerate(self.shown.definitions)})
        (self.world / "camera.json").write_text(json.dumps(
            {"eye": [0, 8, 12], "yaw": 180, "pitch": 0, "fov": 120}))
        (self.folder / "client.conf").write_text(SETTINGS)
        kept = ROOT / "build/recording"
        kept.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.world / "map.sqlite", kept)
        self.run_program(ROOT / "scripts/dump_nodes.py", self.world, "--server", SERVER,
                         "--out", kept / "nodes.json", env=self.home)
        (kept / "packets.bin").write_bytes(b"".join(struct.pack(">I", len(packet)) + packet
                                                    for packet in self.record()))
        self.run_program(SKINK.parent / "tests/core.protocol", env={"SKINK_RECORDING": str(kept)})
