"""A scratch project, as `skink init` makes it but with smaller frames."""

import json
import re
import shlex
import sqlite3

from PIL import Image

from harness import SkinkTest

NODES = {"my:stone": {"tiles": ["default_stone.png"]}}


class ScratchTest(SkinkTest):
    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return name

    def files(self, folder="."):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in (self.folder / folder).rglob("*") if path.is_file()}

    def result(self):
        return json.loads((self.folder / "out/result.json").read_text())

    def printed_approval(self, done):
        return shlex.split(re.search(r"skink (approve .*)", done.stdout)[1])


class ProjectTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.skink("init")
        self.cube = json.loads((self.folder / "fixtures/cube.json").read_text())
        self.cube |= {"size": [160, 120], "supersample": 1}
        self.fixture()

    def paint(self, name, colour="teal"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (16, 16), colour).save(self.folder / name)

    def fixture(self, name="fixtures/cube.json", **changes):
        """The cube with other top-level keys, of which None takes one away."""
        up = "../" * name.count("/")
        fixture = {**self.cube, "media": [f"{up}textures"], "pack": f"{up}pack", **changes}
        return self.put(name, {key: value for key, value in fixture.items() if value is not None})

    def empty_world(self):
        """Returns the start of a command that views it."""
        self.put("world/world.mt", "backend = sqlite3\n")
        database = sqlite3.connect(self.folder / "world/map.sqlite")
        database.execute("create table blocks (pos int primary key, data blob)")
        database.close()
        return ["view", "world", "--nodes", self.put("nodes.json", {"nodes": NODES}),
                "--size", "16x16", "--eye", "0,5,0", "--look-at", "1,0,1"]

    def edit_shader(self, name="lighting.glsl", old="GROUND_FILL = 0.6;", new="GROUND_FILL = 0.1;"):
        self.skink("shaders", name, "--out", "mine")
        path = self.folder / "mine" / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))
