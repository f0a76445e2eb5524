"""A scene whose triangles outgrow one of lavapipe's storage buffers."""

import re

from harness import ROOT
from PIL import Image
from scenes import SceneTest, cube

STORAGE_BUFFER_BYTES = 128 << 20
TEXEL_BYTES = 16
SIDE = 48
TRIANGLES_A_NODE = 12  # nothing hides a side of an allfaces node
LAST = SIDE - 1


def triangle_record_bytes():
    interface = (ROOT / "refrender" / "shaders" / "interface.h").read_text(encoding="utf-8")
    return TEXEL_BYTES * int(re.search(r"TRIANGLE_TEXELS\D+(\d+)", interface)[1])


def scene(first):
    """A mass of nodes from `first` to LAST, seen at its last corner, where it shades a ledge.

    The last block's triangles and then the objects' come at the end of every buffer.
    """
    return cube(
        nodes={"my:mass": {"drawtype": "allfaces", "tiles": ["default_wood.png"],
                           "paramtype": "light", "sunlight_propagates": True}},
        map=[{"node": "my:mass", "at": [first] * 3, "to": [LAST] * 3}],
        sky={"sun": [-1, 1, 0], "fill": 0.1},
        camera={"eye": [LAST + 2, SIDE + 2, LAST - 1], "look_at": [LAST + 2, 0, LAST - 1],
                "up": [0, 0, 1], "height": 4},
        objects=[{"name": "ledge", "material": "stone", "at": [LAST + 2.5, LAST - 2, LAST - 1],
                  "size": [4, 1, 3]}],
        measures=[{"name": "mass", "on": {"node": [LAST] * 3, "face": "top"}, "pixels": 3},
                  {"name": "shaded", "on": "ledge/top", "at": [0.25, 0.5], "pixels": 3},
                  {"name": "sunlit", "on": "ledge/top", "at": [0.75, 0.5], "pixels": 3}],
        checks=[{"name": "the mass is drawn", "value": "mass.luma", "min": 50},
                {"name": "it casts a shadow", "value": "shaded.luma / sunlit.luma", "max": 0.5}])


class LargeScene(SceneTest):
    def frame(self, name, first):
        with Image.open(self.render(scene(first), name=name) / f"{name}_main.png") as image:
            return image.tobytes()

    def test_its_last_triangles_draw_and_cast_shadows_as_they_do_alone(self):
        self.assertGreater(SIDE ** 3 * TRIANGLES_A_NODE * triangle_record_bytes(),
                           STORAGE_BUFFER_BYTES)
        self.assertTrue(self.frame("large", 0) == self.frame("small", SIDE - 8))
