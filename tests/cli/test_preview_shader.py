"""skink preview, of a Godot shader."""

from PIL import Image

from harness import SkinkTest

SPHERE, CUBE, PLANE, FLOOR = (135, 240), (360, 200), (620, 330), (250, 480)
FLAT = """shader_type spatial;
render_mode unshaded;
uniform vec3 paint = vec3(1.0, 0.0, 0.0);
void fragment() { ALBEDO = paint; }
"""


def strongest(picture, place):
    pixel = picture.getpixel(place)
    return "rgb"[pixel.index(max(pixel))] if max(pixel) > 2 * sorted(pixel)[1] else "mixed"


class PreviewShader(SkinkTest):
    def put(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def preview(self, name, *flags):
        self.skink("preview", name, *flags)
        with Image.open(self.folder / "out" / f"{name.partition('.')[0]}_preview.png") as picture:
            return picture.convert("RGB")

    def test_each_object_has_its_own_space_and_the_backdrop_shows_through(self):
        picture = self.preview(self.put("a.gdshader", """shader_type spatial;
            render_mode unshaded, blend_mul;
            void fragment() {
                float x = NODE_POSITION_WORLD.x;
                ALBEDO = vec3(float(x < -1.0), float(abs(x) < 1.0), float(x > 1.0));
            }"""))
        self.assertEqual([strongest(picture, place) for place in (SPHERE, CUBE, PLANE, FLOOR)],
                         ["r", "g", "b", "mixed"])
        reds = picture.crop((80, 200, 190, 280)).getchannel("R").getextrema()
        self.assertGreater(reds[1] - reds[0], 30)

    def test_the_plane_has_inner_vertices_and_a_sampler_shows_a_tile(self):
        picture = self.preview(self.put("a.gdshader", """shader_type spatial;
            render_mode unshaded;
            uniform sampler2D tile : source_color;
            varying float inner;
            void vertex() { inner = float(max(abs(VERTEX.x), abs(VERTEX.z)) < 0.9); }
            void fragment() { ALBEDO = vec3(inner * texture(tile, UV).r, 0.0, 0.0); }
            """), "--uniform", "tile=@albedo")
        self.assertEqual(strongest(picture, PLANE), "r")
        self.assertGreater(len(set(picture.crop((560, 310, 700, 350)).getdata())), 4)

    def test_a_sky_takes_the_clock_a_uniform_an_omission_and_a_post_pass(self):
        self.put("sky.gdshader", """shader_type sky;
            uniform float dusk = 100.0;
            void sky() { COLOR = vec3(float(TIME > dusk), float(AT_CUBEMAP_PASS), 0.0); }""")
        self.put("swap.frag", """uniform sampler2D frame; in vec2 at; out vec3 colour;
            void main() { colour = texture(frame, at).bgr; }""")
        self.assert_refused(["preview", "sky.gdshader"], "sky.gdshader:3", "--accept sky_radiance")
        flags = ["--accept", "sky_radiance", "--uniform", "dusk=5"]
        self.assertEqual(strongest(self.preview("sky.gdshader", *flags), CUBE), "mixed")
        picture = self.preview("sky.gdshader", *flags, "--clock", "6", "--post", "swap.frag")
        self.assertEqual({strongest(picture, place) for place in (CUBE, FLOOR)}, {"b"})

    def test_a_material_gives_its_parameters(self):
        self.put("a.gdshader", FLAT)
        self.put("b.tres", """[gd_resource type="ShaderMaterial" format=3]
            [ext_resource type="Shader" path="a.gdshader" id="1"]
            [resource]
            shader = ExtResource("1")
            shader_parameter/paint = Vector3(0, 1, 0)""")
        self.assertEqual(strongest(self.preview("b.tres"), CUBE), "g")

    def test_refusals(self):
        words = ["preview", self.put("a.gdshader", FLAT)]
        self.assert_refused(["preview", "b.gdshader"], "b.gdshader")
        self.assert_refused([*words, "--class", "wood"], "--class would go unused")
        self.assert_refused(["preview", "a.png", "--clock", "1"], "--clock would go unused")
        self.assert_refused([*words, "--clock", "soon"], "--clock")
        self.assert_refused([*words, "--out", "a.gdshader"], "a.gdshader")
        self.assert_refused([*words, "--uniform", "pant=1,1,1"], "did you mean 'paint'")
        self.assert_refused([*words, "--shaders", self.put("b.gdshader", FLAT)],
                            "a.gdshader was not used")
        self.assertFalse((self.folder / "out").exists())
