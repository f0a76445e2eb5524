"""Shader packs for Iris. Each is a few lines, whose result has a closed form."""

import json
import math
import shutil

from PIL import Image

from engines import NODE, PASS_VERTEX, EngineTest, fragment, levels
from harness import CHECK_FAILED
from shading import MIDDLE, SKY

HERE = "gl_TexCoord[0].st"


def reading(value, buffers=None, more=""):
    """A pass, in which c0 is colortex0 at the pixel, and so on."""
    declared = "".join(f"uniform sampler2D colortex{i};\n#define c{i} texture2D(colortex{i}, "
                       f"{HERE})\n" for i in range(12))
    directive = f"/* DRAWBUFFERS:{buffers} */" if buffers else ""
    return fragment(f"gl_FragData[0] = vec4({value});", f"{declared}{more}\n{directive}")


class PackTest(EngineTest):
    def colour(self, *words, at=MIDDLE, scene=None, **files):
        return self.frame(*self.pack(**files), *words, **scene or {}).getpixel(at)

    def shown(self, declared, value, *words, **options):
        return self.colour(*words, final=fragment(f"gl_FragColor = vec4({value}, 1.0);", declared),
                           **options)


class Buffers(PackTest):
    def test_a_pack_without_geometry_runs_over_skinks_frame(self):
        own = self.frame()
        inverted = self.frame(*self.pack(composite=reading("1.0 - c0")))
        self.assertEqual(inverted.tobytes(), bytes(255 - each for each in own.tobytes()))

    def test_and_over_its_depth(self):
        declared = "uniform sampler2D depthtex0; uniform mat4 gbufferProjectionInverse;"
        depth = f"texture2D(depthtex0, {HERE}).r"
        value = f"-(gbufferProjectionInverse * vec4(0, 0, 2.0 * {depth} - 1.0, 1)).z / 10.0"
        self.assertEqual(self.shown(declared, f"{value}, {depth} == 1.0, 0"), levels(0.4, 0, 0))
        self.assertEqual(self.shown(declared, f"{value}, {depth} == 1.0, 0", at=SKY), (255, 255, 0))

    def test_passes_run_in_their_order_and_flip(self):
        self.assertEqual(self.colour(
            deferred=reading("0.1", 4), composite=reading("c4 + 0.1", 4),
            composite2=reading("c4 * 3.0", 4), composite10=reading("c4 - 0.2", 4),
            final=reading("c4", more="/* const int colortex4Format = RGBA16; */")),
            levels(0.4, 0.4, 0.4))

    def test_several_targets(self):
        for directive in "DRAWBUFFERS:094", "RENDERTARGETS: 0,9,4":
            both = fragment("gl_FragData[1] = vec4(0.2); gl_FragData[2] = vec4(0.4);",
                            f"#if 0\n/* DRAWBUFFERS:1 */\n#else\n/* {directive} */\n#endif")
            self.assertEqual(self.colour(composite=both, final=reading("c9.r, c4.r, c1.r, 1")),
                             levels(0.2, 0.4, 1))

    def test_a_format_keeps_what_it_can(self):
        """3 + 1/512 needs 10 bits after its first."""
        for name, kept in [("RGBA8", (1, 0, 0)), ("RGBA16F", (3, 0.4, 0.2)), ("R32F", (3, 0.4, 0)),
                           ("R11F_G11F_B10F", (3, 0, 0)), ("RGB8_SNORM", (1, 0, 0.2))]:
            with self.subTest(name=name):
                self.assertEqual(self.colour(
                    composite=reading("3.0 + 1.0 / 512.0, -1.0, 0.0, 0.0", 5),
                    final=reading("c5.r / 5.0, fract(c5.r) * 204.8, -c5.g / 5.0, 1",
                                  more=f"/*\nconst int colortex5Format = {name};\n*/")
                ), levels(kept[0] / 5, *kept[1:]))

    def test_a_buffer_is_cleared_each_frame_unless_it_is_kept(self):
        files = {"composite": reading("c4 + 0.2", 4)}
        for constant, level in [("bool colortex4Clear = true", 0.2),
                                ("bool gaux1Clear = false", 0.6),
                                ("vec4 colortex4ClearColor = vec4(0.2, 0.0, 0.0, 0.0)", 0.4)]:
            files["final"] = reading("c4.r", more=f"const {constant};")
            self.assertEqual(self.colour(scene={"options": {"frames": 3}}, **files),
                             levels(level) * 3)

    def test_mips_and_sizes(self):
        self.assertEqual(self.colour(
            shaders_properties="size.buffer.colortex4 = 8 8",
            composite=reading("step(2.0, gl_FragCoord.x)", 4),
            final=reading("texture2DLod(colortex4, vec2(0.1), 3.0).r, "
                          "float(textureSize(colortex4, 0).x) / 255.0, 0, 1",
                          more="const bool colortex4MipmapEnabled = true;")), (191, 8, 0))

    def test_a_flip_and_a_blend_can_be_stated(self):
        files = {"composite": reading("0.2", 4), "composite1": reading("0.4", 4),
                 "final": reading("c4")}
        self.assertEqual(self.colour(shaders_properties="flip.composite1.colortex4=false", **files),
                         levels(0.2) * 3)
        stated = "flip.composite.colortex4=false\nblend.composite1=ONE ONE ONE ONE"
        self.assertEqual(self.colour(shaders_properties=stated, **files), levels(0.6) * 3)

    def test_a_flip_before_a_stage(self):
        self.assertEqual(self.colour(shaders_properties="flip.composite_pre.colortex4=true",
                                     deferred=reading("0.2", 4), deferred1=reading("0.4", 4),
                                     final=reading("c4")), levels(0.2) * 3)

    def test_the_shadow_maps_older_directives(self):
        self.assertEqual(self.shown(
            "uniform sampler2D shadowtex0; uniform mat4 shadowProjection;\n/* SHADOWRES:51 */\n"
            "const float shadowMapFov = 90.0;",
            "float(textureSize(shadowtex0, 0).x) / 255.0, shadowProjection[0].x * 0.4, "
            "-shadowProjection[2].w"), levels(0.2, 0.4, 1))

    def test_custom_textures(self):
        self.put("pack/shaders/art/a.png.mcmeta", '{"texture": {"blur": true, "clamp": true}}')
        for name in "ab":
            Image.frombytes("L", (2, 1), bytes([0, 200])).save(
                self.folder / f"pack/shaders/art/{name}.png")
        self.assertEqual(self.shown(
            "uniform sampler2D noisetex, gaux2, mine;",
            ", ".join(f"texture2D({name}, vec2({u}, 0.5)).r"
                      for name, u in (("noisetex", 0.5), ("gaux2", 1.6), ("mine", 1.2))),
            shaders_properties="texture.noise=art/a.png\ntexture.composite.colortex5=art/b.png\n"
                               "customTexture.mine=/art/a.png"), (100, 200, 200))


class Settings(PackTest):
    OPTIONS = "//#define SWITCH\n#define LEVEL 0.2 // [0.2 0.4 0.6]\n"
    FINAL = fragment("gl_FragColor = vec4(LEVEL, ON, 0.0, 1.0);",
                     OPTIONS + "#ifdef SWITCH\n#define ON 1.0\n#else\n#define ON 0.0\n#endif")
    PROFILES = "profile.LOW = LEVEL=0.4\nprofile.HIGH = profile.LOW \\\n  SWITCH\n"

    def test_options_and_profiles(self):
        for changes, expected in [([], (0.2, 0)), (["SWITCH=true", "LEVEL=0.6"], (0.6, 1)),
                                  (["profile=HIGH"], (0.4, 1)),
                                  (["LEVEL=0.6", "profile=LOW"], (0.6, 0))]:
            self.assertEqual(self.colour(*(f"--set={each}" for each in changes), final=self.FINAL,
                                         shaders_properties=self.PROFILES), levels(*expected, 0))

    def test_a_slip_in_one_is_refused(self):
        words = self.pack(final=self.FINAL, shaders_properties=self.PROFILES)
        for change, cause in [("LEVL=0.4", "'LEVEL'"), ("SWITCH=maybe", "true or false"),
                              ("profile=MID", "LOW, HIGH"), ("frames=0", "from 1 to 1000"),
                              ("LEVEL=high", "is a number")]:
            self.assert_draws_nothing([*words, "--set", change], cause)
        self.assert_draws_nothing([], "'frames' would go unused", options={"frames": 2})

    def test_an_option_turns_a_program_off(self):
        files = {"composite": reading("0.2", more=self.OPTIONS), "composite1": reading("0.4"),
                 "shaders_properties": "program.composite1.enabled = SWITCH && ABSENT"}
        self.assertEqual(self.colour(**files), levels(0.2) * 3)
        self.assertEqual(self.colour("--set", "SWITCH=true", **files), levels(0.4) * 3)

    def test_custom_uniforms(self):
        stated = """uniform.vec3.mine = vec3(half, \\
            #ifdef SWITCH
                0, \\
            #else
                if(viewWidth > 40, 0, in(viewHeight, 1, 24), 0.4, 0), \\
            #endif
            smooth(7, gbufferModelView.1.1 * 0.6, 10, 10))
            # A comment, and a variable that comes after its use.
            variable.float.half = sin(torad(30)) * 0.4"""
        self.assertEqual(self.shown("uniform vec3 mine;", "mine", shaders_properties=stated),
                         levels(0.2, 0.4, 0.6))
        for formula, cause in ("mine + 1", "depends on itself"), ("1 +", "uniform.vec3.mine"):
            self.assert_draws_nothing(
                self.pack(shaders_properties=f"\nuniform.vec3.mine = {formula}"),
                "shaders.properties:2", cause)

    def test_a_custom_uniform_sees_the_middles_depth_and_a_whole_value(self):
        stated = "uniform.vec2.u = vec2(centerDepthSmooth < 1, smooth(viewWidth, 5, 5) / 255)"
        self.assertEqual(self.shown("uniform vec2 u;", "u, 0", shaders_properties=stated),
                         (255, 32, 0))

    def test_a_program_that_is_not_run_is_named_and_a_slip_is_refused(self):
        words = self.pack(gbuffers_terrain=reading("0.2"), gbuffers_hand="")
        self.assertRegex(self.skink("render", self.wall(), *words).stderr,
                         "go unchecked: gbuffers_hand\n")
        for name in "composit.fsh", "composite01.fsh", "composite.vsh":
            path = self.put(f"pack/shaders/{name}", "")
            self.assert_draws_nothing(words, path, "would go unused")
            (self.folder / path).unlink()

    def test_what_would_be_misread_is_refused(self):
        for files, cause in [({"composite": reading("0.2", "N4")}, "buffers N4"),
                             ({"shaders_properties": "scale.final = 0.5 0.5 0.5"}, "no offset")]:
            self.assert_draws_nothing(self.pack(final=reading("c0"), **files), cause)
            shutil.rmtree(self.folder / "pack")
        self.assert_draws_nothing(["--shaders", self.put("cut.zip", "PK\3\4")], "cut.zip", "zip")

    def test_the_time_of_day(self):
        self.assertEqual(self.shown(
            "uniform int worldTime, frameCounter; uniform vec3 sunPosition;"
            "uniform float sunAngle;",
            "float(worldTime + 1500 * frameCounter) / 15000.0, sunPosition.y / 125.0, sunAngle",
            "--set", "frames=3", scene={"sky": "12:00"}), levels(0.6, 0.8, 0.25))

    def test_a_uniform_that_is_not_supplied_is_listed(self):
        words = self.pack(final=fragment("gl_FragColor = vec4(blindness, heldItemId, far, 1);",
                                         "uniform float blindness, far; uniform int heldItemId;"))
        said = self.skink("render", self.wall(), *words).stderr
        self.assertIn("blindness = 0", said)
        self.assertIn("heldItemId = -1", said)
        self.assertNotIn("far", said)

    def test_what_skink_lacks_is_refused_by_name(self):
        for name, text, lack in [
                ("composite.csh", "", "compute programs"), ("final.gsh", "", "geometry shaders"),
                ("shaders.properties", "image.a = b", "custom images"),
                ("shaders.properties", "bufferObject.0 = 16", "storage buffers"),
                ("shaders.properties", "iris.features.required = SSBO", "storage buffers")]:
            words = self.pack(final=reading("c0"))
            self.put(f"pack/shaders/{name}", text)
            self.assert_draws_nothing(words, name, lack)
            shutil.rmtree(self.folder / "pack")


class Geometry(PackTest):
    def attribute(self, value, scene, program="gbuffers_terrain", **files):
        declared = "attribute vec4 mc_Entity, mc_midTexCoord, at_tangent, at_midBlock;"
        vertex = f"{declared} varying vec3 v; void main() {{ gl_Position = ftransform(); " \
                 f"v = vec3({value}); }}"
        return self.colour(scene=scene, **files, **{
            f"{program}_vsh": vertex,
            program: fragment("gl_FragColor = vec4(v, 1.0);", "varying vec3 v;")})

    def test_each_program_falls_back_on_the_next(self):
        for level, name in enumerate("basic textured textured_lit terrain terrain_solid".split()):
            files = {f"gbuffers_{name}": fragment(f"gl_FragColor = vec4({level}.0 / 255.0);")}
            self.assertEqual(self.colour(scene=NODE, **files), (level,) * 3)

    def test_the_overworlds_folder_wins(self):
        self.put("pack/shaders/world0/final.fsh", reading("0.4"))
        self.assertEqual(self.colour(final=reading("0.2")), levels(0.4) * 3)

    def test_the_attributes_of_a_node(self):
        """Minecraft's z is Luanti's mirrored, so this face looks along +z."""
        self.assertEqual(self.attribute("gl_Normal.z, at_tangent.x, mc_midTexCoord.y * 0.4", NODE),
                         levels(1, 1, 0.2))
        down = "cross(at_tangent.xyz, gl_Normal).y * at_tangent.w"
        deep = {**NODE, "map": [{"node": "my:block", "at": [0, -20, 0], "to": [0, 0, 0]}]}
        self.assertEqual(self.attribute(
            f"-{down}, -at_midBlock.z / 255.0, (gl_TextureMatrix[1] * gl_MultiTexCoord1).y", deep),
            (255, 32, *levels(248 / 256)))

    def test_block_ids(self):
        fire = {**NODE,
                "nodes": {"my:block": {"drawtype": "firelike", "tiles": ["wool_white.png"]}}}
        soil = {**NODE, "nodes": {"my:block": {"tiles": ["default_dirt.png"],
                                               "groups": {"soil": 1}}}}
        for scene, stated, number in [
                (NODE, "block.7 = my:block\nblock.8 = block", 7), (NODE, "block.9 = a b:c=d", -1),
                (NODE, "block.8 = minecraft:block:lit=true", 8), (fire, "block.6 = fire", 6),
                (NODE, "block.4 = block:wet=true\nblock.5 = block:wet=false", 5),
                (soil, "block.2 = dirt\nblock.3 = grass_block", 2)]:
            self.assertEqual(self.attribute("(mc_Entity.x + 1.0) / 255.0", scene,
                                            block_properties=stated), (number + 1,) * 3)

    def test_water_has_its_own_program_and_its_colour_in_its_vertices(self):
        water = {**NODE, "nodes": {"my:block": {
            "drawtype": "liquid", "liquidtype": "source", "use_texture_alpha": "blend",
            "paramtype": "light", "groups": {"water": 3}, "tiles": ["[fill:16x16:#2864c8"]}}}
        self.assertEqual(self.attribute("mc_Entity.xy / 255.0, 0", water, "gbuffers_water",
                                        block_properties="block.30 = water"), (30, 1, 0))
        both = fragment(f"gl_FragColor = vec4(gl_Color.rb, texture2D(tex, {HERE}).r, 1.0);",
                        "uniform sampler2D tex;")
        (self.folder / "pack/shaders/gbuffers_water.vsh").unlink()
        self.assertEqual(self.colour(scene=water, gbuffers_water=both), (52, 255, 200))

    def test_labpbr_maps(self):
        maps = {"materials": [{"name": "paint", "color": [1, 2, 3], "normal": [128, 200, 90, 255],
                               "specular": [40, 10, 0, 255]}]}
        reader = fragment(f"gl_FragColor = vec4(texture2D(normals, {HERE}).gb, "
                          f"texture2D(specular, {HERE}).r, 1.0);",
                          "uniform sampler2D normals, specular;")
        self.assertEqual(self.colour(scene=maps, gbuffers_terrain=reader), (55, 90, 40))

    def test_an_entity_and_the_sky_have_their_own(self):
        scene = {"objects": [], "entities": [{"name": "e", "visual": "cube", "material": "paint"}]}
        frame = self.frame(*self.pack(
            gbuffers_entities=fragment("gl_FragColor = vec4(0.2, 0.0, 0.0, 1.0);"),
            gbuffers_skybasic=fragment("gl_FragColor = vec4(0.0, 0.4, 0.0, 1.0);")), **scene,
            camera={"eye": [0, 0, -4], "look_at": [0, 0, 0]})
        self.assertEqual([frame.getpixel(MIDDLE), frame.getpixel(SKY)], [(51, 0, 0), (0, 102, 0)])

    def test_a_shadow_falls_where_the_sun_is_hidden(self):
        """At 09:00 Minecraft's sun is a tenth of a turn or so east of the zenith."""
        from_noon = 1 - (2 * 0.875 + 0.5 - math.cos(0.875 * math.pi) / 2) / 3
        shift = 8 * math.tan(2 * math.pi * from_noon)
        floor = {"shape": "quad", "facing": "top", "material": "paint"}
        frame = self.frame(*self.pack(
            shadow=fragment("", "const float shadowDistance = 8.0;"),
            gbuffers_terrain_vsh="uniform mat4 shadowProjection, shadowModelView; varying vec3 p;"
            "void main() { gl_Position = ftransform();"
            "p = (shadowProjection * shadowModelView * gl_Vertex).xyz * 0.5 + 0.5; }",
            gbuffers_terrain=fragment(
                "gl_FragColor = shadow2D(shadowtex0, p - vec3(0.0, 0.0, 0.0003));",
                "uniform sampler2DShadow shadowtex0; varying vec3 p;")),
            sky="9:00", camera={"eye": [0, 0.5, 0], "look_at": [0, 0, 0], "up": [0, 0, 1],
                                "height": 3},
            objects=[{"name": "floor", "size": [8, 8], **floor},
                     {"name": "roof", "size": [1, 1], "at": [0, 1, 0], **floor}])
        dark = [x + 0.5 for x in range(32) if frame.getpixel((x, 12))[0] < 128]
        self.assertEqual(len(dark), 8)
        self.assertAlmostEqual(sum(dark) / 8, 16 - shift, delta=0.5)


class Gate(PackTest):
    def test_a_zip_draws_as_its_folder_does(self):
        own = self.frame(*self.pack(final=reading("c0.gbr, 1"), final_vsh=PASS_VERTEX.replace(
            "uv = gl_MultiTexCoord0.xy", "gl_TexCoord[0] = gl_MultiTexCoord0")))
        for base in "pack", "pack/shaders":
            shutil.make_archive(self.folder / "my", "zip", (self.folder / base).parent,
                                base.split("/")[-1])
            self.assertEqual(self.frame("--shaders", "my.zip"), own)

    def test_init_starts_a_gate_that_one_line_fails(self):
        files = {"gbuffers_terrain": fragment("gl_FragColor = gl_Color * TINT;",
                                              '#include "/tint.glsl"'),
                 "tint_glsl": "#define TINT 0.5", "shaders_properties": "oldLighting=false"}
        self.pack(**files)
        self.skink("init", "pack")
        fixture = json.loads((self.folder / "pack/fixtures/shore.json").read_text())
        self.assertEqual(fixture["shaders"], "../shaders")
        self.skink("approve", "pack/fixtures")
        self.skink("check", "pack/fixtures")
        for name, text in ("tint_glsl", "#define TINT 0.51"), ("shaders_properties",
                                                               "oldLighting=true"):
            self.pack(**{**files, name: text})
            self.assertIn(name.replace("_", "."),
                          self.skink("check", "pack/fixtures", status=CHECK_FAILED).stdout)
