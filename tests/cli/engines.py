"""The wall of shading.py, drawn with small shaders for Iris or Luanti."""

from PIL import Image

from shading import WALL, ShadingTest

PASS_VERTEX = """#version 120
varying vec2 uv;
void main() { gl_Position = ftransform(); uv = gl_MultiTexCoord0.xy; }
"""
# One node with its front where the wall is, under an open sky.
NODE = {"nodes": {"my:block": {"tiles": ["[fill:16x16:#c86432"]}}, "objects": [], "materials": [],
        "map": [{"node": "my:block", "at": [0, 0, 0]}]}


def fragment(body, declarations="", version=120):
    return f"#version {version}\n{declarations}\nvoid main() {{ {body} }}\n"


def levels(*values):
    return tuple(int(value * 255 + 0.5) for value in values)


class EngineTest(ShadingTest):
    def put_all(self, folder, files):
        for name, text in files.items():
            self.put(f"{folder}/{name}", text)
        return "--shaders", folder.split("/")[0]

    def pack(self, **files):
        """A keyword is a fragment shader, or ends with _vsh, _glsl or _properties."""
        return self.put_all("pack/shaders", {
            ".".join(name.rsplit("_", 1)) if name.endswith(("_vsh", "_glsl", "_properties"))
            else f"{name}.fsh": text for name, text in files.items()})

    def frame(self, *words, **changes):
        with Image.open(self.render({**WALL, **changes}, *words) / "scene_main.png") as image:
            return image.convert("RGB")

    def assert_draws_nothing(self, words, *causes, **changes):
        self.assert_refused(["render", self.wall(**changes), *words], *causes)
