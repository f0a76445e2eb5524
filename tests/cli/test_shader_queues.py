"""Where a traced ray waits, and what becomes of it: see render/wavefront.h."""

from functions import TRIANGLES
from godot_scenes import ONE, ZERO
from models import FAR, NO_TRIANGLE, SEES_DOME
from test_shader_rays import FlaggedTest, boxes

HEADER_WORDS = 2048
MAY_PASS = 1 << 10
ONE_BITS = 0x3F800000

# ray.glsl with any wave and any lane. Each word of a buffer is the bits of 1, plus its own place.
ANY_WAVE = f"""
Pass any_pass;
uint any_lane;
bool is_helper;
#define pass any_pass
#define skink_lane() any_lane
#define skink_is_helper is_helper
#define texelFetch(words, at) ({ONE_BITS}u + 4u * uint(at) + uvec4(0u, 1u, 2u, 3u))
#include "ray.glsl"
#undef pass
#undef skink_lane
#undef skink_is_helper
#undef texelFetch
#define few() pick_below(40)
"""
WAVE = """
    seen Wave wave = Wave(pass.wave.grid, 0, 0, 64 + few(), 9 * few(), 0, few(), pick_below(4),
                          pick_below(3), few(), int[](0, 0, 0), 0, 2 * pick_below(2));
    any_pass.wave = wave;
    seen uint path = uint(pick_below(900));"""

# After detail.glsl, a ray may be noted instead of queued.
NOTED = """
bool only_notes;
ivec3 noted;
void note_or_enqueue(uint queue, uint first_word, uint path, bool is_wanted) {
    noted = is_wanted ? ivec3(queue, first_word, path) : ivec3(-1);
    skink_enqueue(queue, first_word, path, is_wanted && !only_notes);
}
#define skink_enqueue note_or_enqueue
"""


def loaded(case):
    first = 4 * (case.wave.room + 4 * (case.kind * case.wave.room + case.path))
    words = [ONE_BITS + first + i for i in range(16)]
    floats = [1 + (first + i) / 2 ** 23 for i in range(16)]
    return {"ray": dict(
        origin=floats[:3], range=floats[3], direction=floats[4:7], triangle=words[7],
        weight=floats[8:11], state=words[11], start=floats[12], density=floats[13],
        reach=floats[13] if case.kind else FAR, sky_share=floats[14], target=words[15])}


def of_lane(case):
    wave = case.wave
    place, corner = divmod(case.lane, 1 << wave.quad_shift)
    word = HEADER_WORDS + wave.queue * wave.room + min(place, case.count - 1)
    return {"taken": ONE_BITS + 4 * word, "is_helper": corner > 0 or place >= case.count,
            "corner": (corner % 2, corner // 2), "is_for_paths": wave.ray_kind == 0}


def queued(case, material):
    queue = case.first_queue + material
    return {"noted": (queue, HEADER_WORDS + queue * case.wave.room, case.path), "found": ZERO}


def settled(case):
    ray, is_link = case.ray, case.kind > 0
    if case.is_wanted and ray.triangle == NO_TRIANGLE:
        if ray.state & SEES_DOME:
            return queued(case, case.wave.sky_queue)
        light = ray.target == NO_TRIANGLE if is_link else case.sky * ray.sky_share
        return {"noted": -ONE, "found": ray.weight * light}
    waits = not is_link or case.traits & MAY_PASS or ray.triangle == ray.target
    if case.is_wanted and waits:
        return queued(case, case.traits & 255)
    return {"noted": -ONE, "found": ZERO}


class Queues(FlaggedTest):
    def test_each_kind_of_ray_of_each_path_has_a_record_of_its_own(self):
        self.assert_modelled(self.cases(WAVE + """
            seen int kind = pick_below(RAY_KINDS);
            seen TracedRay ray = load_ray(kind, path);""", helpers=ANY_WAVE), loaded, 0)

    def test_a_lane_takes_a_path_or_helps_and_a_path_is_one_sample_of_one_pixel(self):
        def of_path(case):
            pixel, sample = divmod(case.path, 1 << case.wave.sample_shift)
            return {"at": divmod(case.wave.first_pixel + pixel, case.shot.camera.width)[::-1],
                    "nth": case.wave.first_sample + sample}

        cases = self.cases(WAVE + """
            seen uint lane = any_lane = uint(few());
            seen int count = any_pass.lane_count = 1 + few();
            seen uint taken = queued_path();
            seen bool is_helper;
            seen vec2 corner = corner_in_quad();
            seen bool is_for_paths = shades_paths();
            seen ivec2 at = pixel_of_path(path);
            seen uint nth = sample_number_of(path);""", helpers=ANY_WAVE)
        self.assert_modelled(cases, of_lane, 0)
        self.assert_modelled(cases, of_path, 0)

    def test_the_gather_finds_no_sky_from_a_face_without_sky_light_but_the_tracer_does(self):
        for options in ({"helpers": ANY_WAVE}, {"trace": 1}):
            self.assert_modelled(self.cases("""
                seen float sky = pick_share();
                seen bool may_see = may_see_sky(sky);""", **options), lambda case: {
                    "may_see": "trace" in options or case.sky > 0})

    def test_a_ray_waits_for_what_it_has_met_or_brings_back_its_light(self):
        self.add_after_detail(NOTED)
        cases = self.cases(f"""
            if (number < 0) discard; // so that rays may pass this material, and not the other
            uint id = uint(pick_below({TRIANGLES + 24}));
            TracedRay ray = new_ray(vec3(0.0), pick_unit(), pick3(0.0, 1.0),
                                    maybe(RAY_SEES_DOME, 3));
            ray.triangle = one_in(2) ? id : NO_TRIANGLE;
            ray.target = one_in(3) ? id : NO_TRIANGLE;
            ray.sky_share = pick(0.0, 1.0);
            seen TracedRay ray;
            seen uint traits = traits_of(id);
            seen Wave wave = pass.wave;
            seen uint path = uint(wave.room - 1 - number); // which the frame has no use for
            seen vec3 sky = sky_light_from(ray.direction, shot.conditions[0]);
            seen int kind = pick_below(RAY_KINDS);
            seen int first_queue = wave.next_queues[kind];
            seen bool is_wanted = !one_in(5);
            only_notes = true;
            seen vec3 found = settle(kind, path, ray, is_wanted);
            seen ivec3 noted;
            only_notes = false;""", "--shaders", "given", trace=1, sky="noon", glowing=boxes(2, 4))
        self.assert_modelled(cases, settled)
