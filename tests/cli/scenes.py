"""Small fixtures for the renderer's and the fixture format's tests."""

import copy
import json

from harness import SkinkTest

CUBE = {
    "format": "skink-fixture",
    "version": 1,
    "size": [96, 64],
    "camera": {"eye": [2, 2, -3], "look_at": [0, 0, 0], "fov": 30},
    "materials": [{"name": "stone", "texture": "default_stone.png", "class": "stone"}],
    "objects": [{"name": "cube", "material": "stone"}],
    "measures": [{"name": "top", "on": "cube/top", "pixels": 3}],
}


def cube(**changes):
    """The cube's fixture with other top-level keys; None takes one away."""
    fixture = {**copy.deepcopy(CUBE), **changes}
    return {key: value for key, value in fixture.items() if value is not None}


class SceneTest(SkinkTest):
    def write(self, fixture, name="scene"):
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps(fixture), encoding="utf-8")
        return path

    def render(self, fixture, *words, name="scene", **options):
        """The folder of the fixture's frames."""
        self.skink("render", self.write(fixture, name), "--out", "out", *words, **options)
        return self.folder / "out" / name

    def numbers(self, fixture, *words, **options):
        return json.loads((self.render(fixture, *words, **options) / "numbers.json").read_text())
