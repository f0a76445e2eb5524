"""What each built-in of a spatial shader holds, in each function that has it."""

import math

from godot_scenes import (FLAT, HEIGHT, OBLIQUE, ONE, PIXELS, WIDTH, WORLD, X, Y, Z, ZERO, Camera,
                          GodotTest, Quad, Vec, flat, screen_uv, shown_by_pixel, spatial, sun, unit)

TINT = Vec(255, 51, 102)
TO_SUN = unit((0.3, 0.5, 1))
SUN_LIGHT = Vec(0.5, 1, 2)
SECONDS = 1000.25
WRITES = "ALBEDO = vec3(0.1, 0.2, 0.3); METALLIC = 0.25; ROUGHNESS = 0.75; BACKLIGHT = vec3(0.4);"


def built_ins(camera, quad, pixel):
    """Each function's built-ins with their values, by Godot's reference. Those of vertex() are
    interpolated to the pixel."""
    hit = quad.hit(*camera.ray(pixel))
    in_view = quad.seen_from(camera)
    point = camera.to_local(hit.world)
    is_front = in_view.axes[2][2] > 0
    everywhere = {
        "TIME": SECONDS, "PI": math.pi, "TAU": math.tau, "E": math.e, "EXPOSURE": 1,
        "CLIP_SPACE_FAR": 0, "OUTPUT_IS_SRGB": False, "VIEWPORT_SIZE": (WIDTH, HEIGHT),
        "MODEL_MATRIX": quad.matrix(), "VIEW_MATRIX": WORLD.seen_from(camera).matrix(),
        "INV_VIEW_MATRIX": camera.matrix(), "PROJECTION_MATRIX": camera.projection(),
        "INV_PROJECTION_MATRIX": camera.inverse_projection(), "UV": hit.uv, "UV2": (0, 0)}
    before_light = {
        "MODEL_NORMAL_MATRIX": quad.axes, "NODE_POSITION_WORLD": quad.at,
        "NODE_POSITION_VIEW": in_view.at, "CAMERA_POSITION_WORLD": camera.at,
        "CAMERA_DIRECTION_WORLD": camera.axes[2], "CAMERA_VISIBLE_LAYERS": 2 ** 20 - 1,
        "EYE_OFFSET": ZERO, "VIEW_INDEX": 0, "VIEW_MONO_LEFT": 0, "VIEW_RIGHT": 1,
        "COLOR": (*TINT / 255, 1), "ROUGHNESS": 1}
    after_vertex = {
        "FRAGCOORD": (*Vec(*pixel) + 0.5, camera.clip_depth(hit.depth),
                      1 if camera.is_flat else 1 / hit.depth),
        "SCREEN_UV": screen_uv(pixel), "IN_SHADOW_PASS": False, "ALPHA": 1,
        # Godot 4.5 takes VIEW from the position under an orthographic camera too.
        "VIEW": -unit(point), "NORMAL": in_view.axes[2] * (1 if is_front else -1)}
    none = (0, 0, 0, 0)
    return {
        "vertex": {
            **everywhere, **before_light, "VERTEX": hit.local, "NORMAL": Z, "TANGENT": X,
            "BINORMAL": Y, "MODELVIEW_MATRIX": in_view.matrix(),
            "MODELVIEW_NORMAL_MATRIX": in_view.axes, "MAIN_CAM_INV_VIEW_MATRIX": camera.matrix(),
            "INSTANCE_ID": 0, "INSTANCE_CUSTOM": none, "BONE_INDICES": none, "BONE_WEIGHTS": none,
            "CUSTOM0": (0.2, 0.6, 0.8, 1), "CUSTOM1": (0, 0, 0, 1), "CUSTOM3": none},
        "fragment": {
            **everywhere, **before_light, **after_vertex, "VERTEX": point, "LIGHT_VERTEX": point,
            "TANGENT": in_view.axes[0], "BINORMAL": in_view.axes[1], "FRONT_FACING": is_front,
            "ALBEDO": ONE, "METALLIC": 0, "SPECULAR": 0.5, "EMISSION": ZERO, "BACKLIGHT": ZERO,
            "NORMAL_MAP": ONE / 2, "NORMAL_MAP_DEPTH": 1, "RIM": 0, "RIM_TINT": 0, "CLEARCOAT": 0,
            "CLEARCOAT_ROUGHNESS": 0, "ANISOTROPY": 0, "ANISOTROPY_FLOW": (1, 0), "AO": 1,
            "AO_LIGHT_AFFECT": 0, "FOG": none, "RADIANCE": none, "IRRADIANCE": none,
            "PREMUL_ALPHA_FACTOR": 1, "ALPHA_SCISSOR_THRESHOLD": 1, "ALPHA_HASH_SCALE": 1},
        "light": {
            **everywhere, **after_vertex, "ALBEDO": (0.1, 0.2, 0.3), "METALLIC": 0.25,
            "ROUGHNESS": 0.75, "BACKLIGHT": ONE * 0.4, "LIGHT": camera.unturned(TO_SUN),
            "LIGHT_COLOR": SUN_LIGHT * math.pi, "ATTENUATION": 1, "SPECULAR_AMOUNT": 1,
            "LIGHT_IS_DIRECTIONAL": True, "DIFFUSE_LIGHT": ZERO, "SPECULAR_LIGHT": ZERO}}


def parts_of(name, value):
    if not isinstance(value, (tuple, list)):
        return [name]
    return [part for i, each in enumerate(value) for part in parts_of(f"{name}[{i}]", each)]


def in_threes(items, filler):
    items = items + [filler] * (-len(items) % 3)
    return [items[i:i + 3] for i in range(0, len(items), 3)]


# Three numbers a pixel, in reading order.
READ = built_ins(FLAT, Quad(None, size=(9, 9)), (0, 0))
PARTS = {function: in_threes([part for item in values.items() for part in parts_of(*item)], "0")
         for function, values in READ.items()}
SLOTS = [(function, i) for function, threes in PARTS.items() for i in range(len(threes))]


def probe():
    vertex, fragment, light = (["vec3(float(%s), float(%s), float(%s))" % tuple(three)
                                for three in threes] for threes in PARTS.values())
    carried = [f"carried[{i}]" for i in range(len(vertex))]
    return spatial(f"""
        varying vec3 carried[{len(vertex)}];
        void vertex() {{ {"".join(f"{a} = {b};" for a, b in zip(carried, vertex))} }}
        void fragment() {{ {shown_by_pixel("EMISSION", carried + fragment)} {WRITES} }}
        void light() {{ {shown_by_pixel("SPECULAR_LIGHT", light, len(vertex + fragment))} }}
        """, "cull_disabled")


class BuiltIns(GodotTest):
    def assert_built_ins(self, cameras, **pose):
        quad = Quad(probe(), size=(12, 10), tint=TINT,
                    light={"block": 0.2, "sky": 0.6, "occlusion": 0.8}, **pose)
        pictures = self.draw([quad], *({"camera": each} for each in cameras), clock=3600 + SECONDS,
                             sky=sun(TO_SUN, energy=SUN_LIGHT), set={"lamps": 0})
        for number, (camera, picture) in enumerate(zip(cameras, pictures)):
            for pixel, (function, i) in zip(PIXELS, SLOTS):
                values = flat(list(built_ins(camera, quad, pixel)[function].values()))
                with self.subTest(camera=number, function=function):
                    self.assert_close(picture.at(pixel), in_threes(values, 0)[i],
                                      PARTS[function][i])

    def test_on_a_turned_object_from_either_side(self):
        self.assert_built_ins([OBLIQUE, Camera((-1, 2, 5), height=3), Camera((1, -0.5, -4))],
                              at=(0.5, -0.25, 0.3), turn=(10, -20, 35))

    def test_far_from_the_origin(self):
        at = Vec(20000.5, -3000.25, -29000)
        self.assert_built_ins([Camera(at + (1, 0.5, 4), at)], at=at, turn=(-15, 10, 200))


class Attributes(GodotTest):
    SHADER = spatial("""
        uniform int shown;
        varying vec3 carried;
        void vertex() {
            vec3 all_of_them[] = {
                vec3(float(VERTEX_ID)), VERTEX, NODE_POSITION_WORLD, CUSTOM2.rgb, CUSTOM2.aaa,
                vec3(UV2.x), TANGENT, BINORMAL};
            carried = all_of_them[shown];
        }
        void fragment() { ALBEDO = shown == 5 ? vec3(carried.x, UV2.x, 0.0) : carried; }
        """, "unshaded")

    def test_each_mesh_counts_its_own_vertices(self):
        corners = [(-2, -1.5), (-2, 1.5), (2, -1.5)]
        mesh = {"shape": "mesh", "indices": [0, 1, 2],
                "vertices": [{"at": [x, y, 0], "uv": [x, -y]} for x, y in corners]}
        first, second = Quad(self.SHADER, (0, 0, -1)), Quad(self.SHADER)
        second.keys = mesh
        picture, = self.draw([first, second], {"uniforms": {"shown": 0}})
        for x, y in ((2, 20), (3, 9), (20, 21)):
            right, down = screen_uv((x, y))
            self.assert_close(picture.at((x, y)), ONE * (1 * (1 - down) + 2 * right))

    def test_the_frame_follows_a_mirrored_image(self):
        pictures = self.draw([Quad(self.SHADER, uv=[1, 0, 0, 1])],
                             *({"uniforms": {"shown": i}} for i in (6, 7)))
        self.assert_close([each.at((16, 12)) for each in pictures], [-X, Y])

    def test_a_map_is_in_the_worlds_space(self):
        """The nodes stand in sunlit air, and have a layer each."""
        at = Vec(100, 20, -300)
        camera = Camera(at + (0, 4, 1), at, height=3)
        top = Quad(None, at + Y / 2, (90, 0, 0), (1, 1))
        nodes = {"a:red": {"tiles": ["[fill:1x1:red"]}, "a:blue": {"tiles": ["[fill:1x1:blue"]}}
        vertex, origin, custom, sampled, layer = self.draw(
            [], *({"camera": camera, "uniforms": {"shown": i}} for i in range(1, 6)),
            nodes=nodes, shaders=self.put("nodes.gdshader", self.SHADER),
            map=[{"node": name, "at": [100 + i, 20, 300]} for i, name in enumerate(nodes)])
        self.assert_close(vertex.at((17, 10)), top.hit(*camera.ray((17, 10))).world)
        self.assert_close([each.at((17, 10)) for each in (origin, custom, sampled)],
                          [ZERO, (1, 0, 1), ONE])
        self.assert_close(sorted(layer.at((x, 10)) for x in (17, 25)), [ZERO, (1, 1, 0)])
