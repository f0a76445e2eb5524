"""What vertex() writes, in each of its spaces, and the shadow that follows."""

from godot_scenes import (BACKGROUND, FLAT, NEAR, OBLIQUE, ONE, WALL, X, Y, Camera, GodotTest,
                          Quad, Vec, screen_uv, spatial, sun, unit)

POSE = {"at": (0.2, -0.1, 0.3), "turn": (15, -25, 40)}
CAMERAS = (OBLIQUE, Camera((-1, 2, 5), height=3.1))
MOVE = Vec(0.3, 0.2, -0.1)
FRAME = [unit((1, 0, -0.5)), unit((0.2, 1, 0)), unit((0.5, 0.25, 1))]
SHOWS = """
    uniform int shown;
    void fragment() {
        vec3 all_of_them[] = {VERTEX, TANGENT, BINORMAL, NORMAL, vec3(UV, COLOR.a), COLOR.rgb,
                              vec3(UV2, ROUGHNESS), FRAGCOORD.zww};
        ALBEDO = all_of_them[shown];
    }"""
VERTEX, TANGENT, BINORMAL, NORMAL, UV, COLOR, UV2, FRAGCOORD = range(8)
MOVES = """
    VERTEX += vec3(0.3, 0.2, -0.1);
    TANGENT = vec3(2.0, 0.0, -1.0); BINORMAL = vec3(0.2, 1.0, 0.0); NORMAL = vec3(2.0, 1.0, 4.0);"""


def with_vertex(body, modes=""):
    return spatial(f"void vertex() {{ {body} }} {SHOWS}", "unshaded" + (modes and ", " + modes))


class VertexTest(GodotTest):
    def show(self, quad, camera, *shown):
        return self.draw([quad], *({"camera": camera, "uniforms": {"shown": i}} for i in shown))

    def assert_drawn_as(self, quad, camera, moved, frame):
        """`frame` is the tangent, the binormal and the normal, in the world."""
        place, *directions = self.show(quad, camera, VERTEX, TANGENT, BINORMAL, NORMAL)
        self.assert_quad(place, camera, moved, lambda hit: camera.to_local(hit.world))
        for picture, direction in zip(directions, frame):
            self.assert_quad(picture, camera, moved, lambda hit: camera.unturned(direction))


class Spaces(VertexTest):
    # No object is scaled or a particle, so these modes have nothing to change.
    LOCAL = with_vertex(MOVES + """
        UV = UV.yx * 3.0; UV2 = VERTEX.xy; COLOR = vec4(UV, -2.0, 7.0); ROUGHNESS = 0.5;""",
                        "ensure_correct_normals, particle_trails")

    def test_it_writes_in_the_models_space(self):
        quad = Quad(self.LOCAL, **POSE)
        for camera in CAMERAS:
            self.assert_drawn_as(quad, camera, quad.moved(quad.to_world(MOVE)),
                                 map(quad.turned, FRAME))

    def test_fragment_gets_its_uvs_and_colour_but_not_its_roughness(self):
        quad = Quad(self.LOCAL, **POSE)
        moved = quad.moved(quad.to_world(MOVE))
        uv, colour, uv2 = self.show(quad, OBLIQUE, UV, COLOR, UV2)
        self.assert_quad(uv, OBLIQUE, moved, lambda hit: (3 * hit.uv[1], 3 * hit.uv[0], 7))
        self.assert_quad(colour, OBLIQUE, moved, lambda hit: (3 * hit.uv[1], 3 * hit.uv[0], -2))
        self.assert_quad(uv2, OBLIQUE, moved, lambda hit: (*(hit.local + MOVE)[:2], 1))

    def test_the_shadow_moves_with_it(self):
        quad, to_sun = Quad(self.LOCAL, turn=(0, 0, 30), size=(1, 1.5)), (1, 0.3, 1)
        picture, = self.draw([quad, WALL], {"uniforms": {"shown": UV}}, sky=sun(to_sun))
        self.assert_shadow(picture, to_sun, quad.moved(quad.to_world(MOVE)))

    def test_world_vertex_coords(self):
        quad = Quad(with_vertex("COLOR.rgb = VERTEX + 2.0 * NORMAL + 3.0 * TANGENT + BINORMAL;"
                                + MOVES, "world_vertex_coords"), **POSE)
        moved = quad.moved(quad.at + MOVE)
        self.assert_drawn_as(quad, OBLIQUE, moved, FRAME)
        self.assert_quad(*self.show(quad, OBLIQUE, COLOR), OBLIQUE, moved,
                         lambda hit: quad.to_world(hit.local + (3, 1, 2)))

    def test_skip_vertex_transform_leaves_it_in_view_space(self):
        quad = Quad(with_vertex("VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;" + MOVES,
                                "skip_vertex_transform"), **POSE)
        for camera in CAMERAS:
            self.assert_drawn_as(quad, camera, quad.moved(quad.at + camera.turned(MOVE)),
                                 map(camera.turned, FRAME))

    BILLBOARD = with_vertex("""
        MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], INV_VIEW_MATRIX[1],
                                              INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
        MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);""")

    def test_a_billboard_faces_each_frames_camera(self):
        quad, cameras = Quad(self.BILLBOARD, **POSE), (*CAMERAS, Camera((3, 1, -4)))
        for camera in CAMERAS:
            self.assert_drawn_as(quad, camera, quad.moved(quad.at, camera.axes), camera.axes)
        pictures = self.draw([quad], *({"camera": each} for each in cameras),
                             uniforms={"shown": UV})
        for camera, picture in zip(cameras, pictures):
            self.assert_quad(picture, camera, quad.moved(quad.at, camera.axes),
                             lambda hit: (*hit.uv, 1))

    def test_a_billboard_counts_as_shown_from_behind_its_mesh(self):
        quad, camera = Quad(self.BILLBOARD, **POSE), Camera((3, 1, -4))
        self.assert_drawn_as(quad, camera, quad.moved(quad.at, camera.axes), camera.axes)


class Loops(VertexTest):
    STEPS = spatial("""
        uniform int stuck = -1;
        void vertex() {
            float step = VERTEX_ID == stuck ? 0.0 : 0.25;
            for (float gone = 0.0; gone < 0.9; gone += step) { VERTEX.x += step; }
        }
        void fragment() { ALBEDO = vec3(1.0); }""", "unshaded")

    def test_a_loop_that_never_ends_at_one_vertex_is_an_error(self):
        quad = Quad(self.STEPS)
        picture, = self.draw([quad])
        self.assert_quad(picture, FLAT, quad.moved(X), lambda hit: ONE)
        self.assert_refused(["render", "scene.json", "--uniform", "stuck=0"], "m0.gdshader", "loop")


class Projection(VertexTest):
    # The quad fills the middle of the screen at the depth `z`. Its right edge has the w `right`.
    PLACED = spatial("""
        uniform float z;
        uniform float right;
        uniform float upright = 1.0;
        void vertex() {
            POSITION = vec4(VERTEX.xy * vec2(0.75, -0.75 * upright), z, 1.0);
            POSITION *= mix(1.0, right, UV.x);
        }""" + SHOWS, "unshaded")

    def place(self, camera, shown, z=0.5, right=1, **others):
        uniforms = {"shown": shown, "z": z, "right": right, **others}
        return {"camera": camera, "uniforms": uniforms}

    def assert_placed(self, picture, expected, **options):
        """`expected` takes how far across and down the quad a pixel is, on the screen."""
        def at(pixel):
            share = (screen_uv(pixel) - 0.125) / 0.75
            return expected(*share) if 0 < min(share) and max(share) < 1 else ONE * BACKGROUND
        self.assert_picture(picture, at, **options)

    def test_position_is_in_clip_space_whatever_the_camera(self):
        cases = [(camera, camera.clip_depth(depth)) for depth in (NEAR, 0.1, 50)
                 for camera in (*CAMERAS, Camera((0, 0, 9), Y * 20))]
        pictures = self.draw([Quad(self.PLACED, **POSE)], *(
            self.place(camera, shown, z) for camera, z in cases for shown in (UV, FRAGCOORD)))
        for number, (_, z) in enumerate(cases):
            with self.subTest(case=number):
                self.assert_placed(pictures[2 * number], lambda x, y: (x, y, 1))
                self.assert_placed(pictures[2 * number + 1], lambda x, y: (z, 1, 1))

    def test_its_own_w_sets_the_perspective(self):
        """1/w is linear on the screen, and so is any varying over w."""
        quad = Quad(self.PLACED, **POSE)

        def per_w(x):
            return 1 - x + x / 3

        def uv(x, y):
            # Both ends of each edge have one w, but the diagonal's do not, so only u is smooth.
            return x / 3 / per_w(x)
        for camera in CAMERAS:
            z = camera.clip_depth(5)
            uvs, coordinates, places = self.draw([quad], *(
                self.place(camera, shown, z, 3) for shown in (UV, FRAGCOORD, VERTEX)))
            self.assert_placed(coordinates, lambda x, y: (z, per_w(x), per_w(x)))
            for pixel in ((5, 5), (12, 18), (20, 7), (26, 19)):
                u, v, _ = uvs.at(pixel)
                self.assert_close(u, uv(*(screen_uv(pixel) - 0.125) / 0.75))
                self.assert_close(places.at(pixel),
                                  camera.to_local(quad.to_world((2 * u - 1, 1 - 2 * v, 0))))

    def test_winding_is_taken_on_the_screen(self):
        upright, flipped = self.draw([Quad(self.PLACED)], self.place(FLAT, UV),
                                     self.place(FLAT, UV, upright=-1))
        self.assert_placed(upright, lambda x, y: (x, y, 1))
        self.assert_picture(flipped, lambda pixel: ONE * BACKGROUND)

    def test_a_written_projection_matrix_draws_it(self):
        """As a weapon is drawn with a field of view of its own."""
        quad = Quad(with_vertex("""
            float zoom = 1.0 / tan(radians(35.0));
            PROJECTION_MATRIX[0][0] = zoom * VIEWPORT_SIZE.y / VIEWPORT_SIZE.x;
            PROJECTION_MATRIX[1][1] = -zoom;"""), **POSE)
        wide = Camera((1, 0.5, 3), fov=70)
        place, uv = self.show(quad, Camera(wide.at, fov=30), VERTEX, UV)
        self.assert_quad(place, wide, quad, lambda hit: wide.to_local(hit.world))
        self.assert_quad(uv, wide, quad, lambda hit: (*hit.uv, 1))
