// A small client. It replays what a server sent, meshes it on threads, and draws one frame with
// Skink's shaders.
// Usage: replay EYE_X EYE_Y EYE_Z TARGET_X TARGET_Y TARGET_Z HOURS SECONDS [SETTING VALUE]...
//            < RECORDING > FRAME.png
#include "drawing.h"
#include "host.h"
#include "lighting.h"
#include "programs.h"
#include "settings.h"
#include "workers.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#define FOCAL_PIXELS 311.769 // for 60 degrees from top to bottom
#define RANGE_NODES 256.0
#define CLOCK_PERIOD_SECONDS 256.0

enum {
    WIDTH = 640,
    HEIGHT = 360,
    SUPERSAMPLE = 2,
    WORKERS = 4,
    FIRST_SETTING = 9, // among the arguments
};

static const skink_content *content; // the latest

static double number(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    if (end == text || *end) {
        quit("an argument is not a number");
    }
    return value;
}

static void set_camera(const double eye[3], const double target[3], const int32_t origin[3]) {
    const skink_vector to = {target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]};
    const double level = hypot(to.x, to.z);
    const double whole = hypot(level, to.y);
    const double pixel = 1 / (FOCAL_PIXELS * SUPERSAMPLE);
    const skink_vector down = {to.x * to.y, -level * level, to.z * to.y};
    set_vec3(
        "shot.camera.eye",
        mirrored((skink_vector){eye[0] - origin[0], eye[1] - origin[1], eye[2] - origin[2]}, 1));
    set_vec3("shot.camera.forward", mirrored(to, 1 / whole));
    set_vec3("shot.camera.direction_per_x",
             mirrored((skink_vector){to.z, 0, -to.x}, pixel / level));
    set_vec3("shot.camera.direction_per_y", mirrored(down, pixel / (level * whole)));
    set_int("shot.camera.width", WIDTH * SUPERSAMPLE);
    set_int("shot.camera.height", HEIGHT * SUPERSAMPLE);
    set_vec3("shot.origin", mirrored((skink_vector){origin[0], origin[1], origin[2]}, 1));
}

#define FIELD(name, value, least, most, shapes_scene) double name;
typedef struct settings {
    ALL_SETTINGS(FIELD)
} settings;

// Those of `skink view`, and then pairs of a name and a value.
static settings set_settings(char **words) {
#define USUAL(name, value, least, most, shapes_scene) .name = (value),
#define CHANGE(name, value) all.name = (value);
#define PLACE(name, value, least, most, shapes_scene) {#name, "shot.settings." #name, &all.name},
    settings all = {ALL_SETTINGS(USUAL)};
    NATURAL_SETTINGS(CHANGE)
    all.lift = 1;
    all.haze = RANGE_NODES;
    const struct {
        const char *name;
        const char *uniform;
        double *value;
    } places[] = {ALL_SETTINGS(PLACE)};
    const size_t count = sizeof places / sizeof *places;
    for (; *words; words += 2) {
        size_t i = 0;
        while (strcmp(words[0], places[i].name) != 0) {
            if (++i == count) {
                quit("there is no such setting");
            }
        }
        *places[i].value = number(words[1]);
    }
    for (size_t i = 0; i < count; i++) {
        set_float(places[i].uniform, *places[i].value);
    }
    return all;
}

static void warn(void *user, skink_problem problem, const char *name, const char *message) {
    (void)user, (void)problem, (void)name;
    (void)fprintf(stderr, "warning: %s\n", message);
}

// What a client does each frame, with the map locked. The server sends no block until the client
// has its media.
static void catch_up(skink_client *client) {
    const skink_content *fresh = NULL;
    skink_map *map = skink_client_map(client);
    skink_error error;
    if (skink_map_count(map).blocks > 0) {
        check(skink_client_prepare(client, 0, &fresh, &error), &error);
    }
    if (fresh) {
        upload_content(content = fresh);
    }
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece);) {
        upload_piece(content, &piece);
        keep_lamps(&piece);
    }
}

static void replay(const skink_lod_view *view) {
    const skink_client_desc desc = {.inflate = inflate_stream,
                                    .decode_image = decode_image,
                                    .warn = warn,
                                    .map = {.workers = WORKERS, .space.counter_clockwise = true}};
    skink_client *client = NULL;
    skink_error error;
    check(skink_client_create(NULL, &desc, &client, &error), &error);
    skink_map_set_view(skink_client_map(client), view);
    start_workers(skink_client_map(client), WORKERS);
    for (skink_bytes packet; read_packet(stdin, &packet);) {
        lock_map();
        check(skink_client_receive(client, packet, &error), &error);
        catch_up(client);
        unlock_map();
    }
    lock_map();
    wait_for_workers();
    catch_up(client);
    unlock_map();
    stop_workers();
    if (!content) {
        quit("the recording has no blocks");
    }
    set_ground(skink_client_map(client), content, view->eye);
    skink_client_free(client);
}

static void write_bytes(void *file, void *bytes, int size) {
    (void)fwrite(bytes, 1, (size_t)size, file);
}

int main(int argc, char **argv) {
    if (argc < FIRST_SETTING || (argc - FIRST_SETTING) % 2 != 0) {
        quit("usage: replay EYE_X EYE_Y EYE_Z TARGET_X TARGET_Y TARGET_Z HOURS SECONDS [SETTING "
             "VALUE]...");
    }
    skink_lod_view view = {.focal_pixels = FOCAL_PIXELS};
    double target[3];
    int32_t
        origin[3]; // a corner of the eye's block, so that floats are as fine anywhere on the map
    for (int axis = 0; axis < 3; axis++) {
        view.eye[axis] = number(argv[1 + axis]);
        target[axis] = number(argv[4 + axis]);
        origin[axis] = (int32_t)floor(view.eye[axis] / SKINK_BLOCK_SIDE) * SKINK_BLOCK_SIDE;
    }
    start_opengl();
    replay(&view);

    const settings chosen = set_settings(argv + FIRST_SETTING);
    set_lamps(view.eye, origin, chosen.lamp, (size_t)fmax(chosen.lamps, 0));
    set_camera(view.eye, target, origin);
    set_sky(number(argv[7]));
    set_float("shot.seconds", number(argv[8]));
    set_float("shot.clock", fmod(number(argv[8]), CLOCK_PERIOD_SECONDS));
    set_float("waving_range", skink_lod_tier_start(&view, 1));
    static uint8_t frame[HEIGHT][WIDTH * 3];
    draw_frame(origin, WIDTH, HEIGHT, SUPERSAMPLE, frame[0]);
    stbi_flip_vertically_on_write(true);
    stbi_write_png_to_func(write_bytes, stdout, WIDTH, HEIGHT, 3, frame, 0);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
