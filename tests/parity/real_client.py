"""What the tests that run Luanti's own client share."""

import json
import os
import re
import shutil
import socket
import subprocess
import unittest

from exhibits import catalogue, write_mod
from harness import ROOT, SkinkTest
from relay import LOOPBACK
from test_dump_nodes import SEARCH_PATH
from worlds import blocks_of, write_world

CLIENT = shutil.which("luanti", path=SEARCH_PATH) or shutil.which("minetest", path=SEARCH_PATH)


@unittest.skipUnless(CLIENT and shutil.which("Xvfb"), "no Luanti client and Xvfb are installed")
class ClientTest(SkinkTest):
    def setUp(self):
        super().setUp()
        self.home = {"HOME": str(self.folder), "XDG_CACHE_HOME": str(self.folder / "cache")}
        said = self.run_program(CLIENT, "--version", env=self.home).stdout
        self.shown = catalogue(tuple(map(int, re.search(r"(\d+)\.(\d+)", said).groups())))

    def write_world(self, nodes):
        self.world = write_world(self.folder / "world", blocks_of(nodes),
                                 settings="gameid = parity\nbackend = sqlite3\n")
        mod = self.world / "game/mods/parity"
        write_mod(mod, self.shown.definitions)
        shutil.copy(ROOT / "tests/parity/camera.lua", mod / "init.lua")
        (self.world / "game/game.conf").write_text("title = Parity\n")
        (self.world / "map_meta.txt").write_text("mg_name = singlenode\n[end_of_params]\n")

    def aim_client(self, camera):
        (self.folder / "next.json").write_text(json.dumps(camera))
        (self.folder / "next.json").replace(self.world / "camera.json")

    def free_port(self):
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((LOOPBACK, 0))
            return probe.getsockname()[1]

    def start(self, *words, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        program = subprocess.Popen(map(str, words), cwd=self.folder, text=True, **options)
        self.enterContext(program)
        self.addCleanup(program.terminate)
        return program

    def start_client(self, width, height, *words):
        """Returns its display."""
        screen = self.start("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-screen", 0,
                            f"{width}x{height}x24", stdout=subprocess.PIPE)
        display = f":{screen.stdout.readline().strip()}"
        self.start(CLIENT, "--go", *words, "--config", "client.conf", "--logfile", "",
                   env=os.environ | self.home | {"DISPLAY": display})
        return display
