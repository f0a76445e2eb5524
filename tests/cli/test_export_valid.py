"""skink export under Khronos's validator, which ci/full installs."""

import json

from harness import ROOT, needs
from test_view import ViewTest, floor

VALIDATOR = ROOT / "tests" / "gltf"
INFORMATION = 2

# Notes, not warnings: the validator cannot see who reads the extras, TEXCOORD_1 or a tangent.
NOTES = {"UNUSED_OBJECT", "UNUSED_MESH_TANGENT", "IMAGE_NPOT_DIMENSIONS"}


@needs(VALIDATOR / "node_modules" / "gltf-validator")
class Validity(ViewTest):
    def messages(self, files):
        said = self.run_program("node", VALIDATOR / "validate.js", *files).stdout
        return [(file, message) for file, messages in json.loads(said).items()
                for message in messages
                if message["severity"] < INFORMATION or message["code"] not in NOTES]

    def test_every_built_in_fixture(self):
        fixtures = sorted((ROOT / "fixtures").glob("*.json"))
        for fixture in fixtures:
            self.skink("export", fixture, "--out", f"{fixture.stem}.glb", "--allow-unused")
        self.assertEqual(self.messages(f"{fixture.stem}.glb" for fixture in fixtures), [])

    def test_a_world_and_a_box_of_nothing(self):
        world = self.world({**floor(), (8, 8, 8): ("test:model", 15, 0),
                            (4, 8, 4): ("test:lamp", 15, 0), (2, 8, 2): ("no:such", 0, 0)})
        for out, box in {"full.glb": "0,0,0:15,15,15", "empty.glb": "0,12,0:3,15,3"}.items():
            self.skink("export", world, "--box", box, "--nodes", "nodes.json", "--media",
                       self.media, "--time", "night", "--out", out)
        self.assertEqual(self.messages(["full.glb", "empty.glb"]), [])

    def test_the_validator_sees_a_fault(self):
        self.skink("export", "normal_probe", "--out", "x.glb")
        file = self.folder / "x.glb"
        file.write_bytes(file.read_bytes().replace(b'"VEC3"', b'"VEC2"', 1))
        self.assertNotEqual(self.messages(["x.glb"]), [])
