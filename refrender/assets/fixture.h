// A fixture: a scene, frames of it, measures of those and checks on the measures, in one JSON file.
// docs/fixtures.md describes the format. Everything here is in Luanti's axes.
#ifndef ASSETS_FIXTURE_H
#define ASSETS_FIXTURE_H

#include "assets/media.h"
#include "assets/node_dump.h"
#include "support/camera_pose.h"
#include "support/formula.h"
#include "support/terrain.h"

#include <cJSON.h>
#include <skink/classify.h>
#include <skink/mesh.h>
#include <skink/route.h>

// A run of items that belongs to the fixture.
#define SPAN(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
    }

#define FIXTURE_FORMAT "skink-fixture"
#define RESULT_FORMAT "skink-result" // of a check of fixtures
#define NO_MATERIAL SIZE_MAX

typedef struct fixture_companion {
    enum {
        COMPANION_FROM_MEDIA, // or, failing that, inferred or from the class
        COMPANION_FLAT,
        COMPANION_NONE,
    } source;
    uint8_t texel[4];
} fixture_companion;

typedef enum fixture_alpha {
    ALPHA_BY_TEXTURE,
    ALPHA_OPAQUE,
    ALPHA_CLIP,
    ALPHA_BLEND,
} fixture_alpha;

typedef struct fixture_material {
    const char *name;
    const char *texture; // an expression; NULL for a flat colour
    uint8_t color[4];
    fixture_companion normal;
    fixture_companion specular;
    skink_class material_class;
    double emission;
    double roughness_floor;
    double depth; // nodes; 0 measures it
    fixture_alpha alpha;
    bool double_sided;
    bool holds_lamp;
    skink_tile_animation animation;
    const skink_node *node; // whose tile this is, and whose route it takes; may be NULL
    skink_face tile;
    skink_route route; // of a material without a node
} fixture_material;

// A parallelogram, seen from its front.
typedef struct face_frame {
    vector top_left;
    vector across;
    vector down;
} face_frame;

// Triangles of one material: a box's face, a quad, a sphere or a mesh.
typedef struct fixture_piece {
    const char *name;
    skink_triangles triangles;
    size_t material;
    size_t overlay; // or NO_MATERIAL
    uint8_t overlay_tint[4];
    bool is_face;
    face_frame face;
    vector centre; // these two, of a sphere
    double radius;
} fixture_piece;

typedef struct fixture_placement {
    const char *node;
    grid_box box;
    uint8_t param2;
} fixture_placement;

// A later placement replaces what it overlaps.
typedef SPAN(fixture_placement) fixture_map;

typedef struct fixture_world {
    const char *path; // NULL for none
    grid_box box;
    bool stands_alone; // cut out of its surroundings
} fixture_world;

// Zeroed, every block is near.
typedef struct fixture_lod {
    bool by_distance;
    uint32_t tier;
    double focal_pixels; // 0 takes the camera's
    bool has_centre;     // otherwise distances are from the eye
    vector centre;
    bool is_stored;
    bool flat_colours;
} fixture_lod;

typedef struct fixture_lamp {
    vector at;
    double level;
} fixture_lamp;

typedef struct fixture_setting {
    const char *name;
    double value;
} fixture_setting;

typedef struct fixture_settings {
    const char *tier; // may be NULL
    SPAN(fixture_setting) changes;
} fixture_settings;

typedef struct fixture_sky {
    enum {
        SKY_BY_NAME,
        SKY_BY_SUN_HEIGHT,
        SKY_STATED,
    } kind;
    const char *name;
    double sun_height;
    vector to_sun; // the rest are linear colours
    vector sun_light;
    vector ambient;
    vector fill;
    vector background;
} fixture_sky;

enum {
    LIGHT_CHANNELS = 3 // block light, sky light and occlusion
};

// New light for the pieces whose names match a pattern.
typedef struct fixture_relight {
    const char *pattern;
    int bytes[LIGHT_CHANNELS]; // below 0 leaves a channel as it is
} fixture_relight;

typedef struct fixture_frame {
    const char *name;
    camera_pose camera;
    fixture_sky sky;
    fixture_settings settings;
    double clock_seconds;
    size_t *shown_materials; // for each material, the one that this frame draws in its place
    SPAN(fixture_relight) relights;
    SPAN(fixture_lamp) lamps;
    const terrain *terrain; // under both maps; may be NULL
    fixture_map map;        // over the fixture's
    fixture_lod lod;
} fixture_frame;

typedef enum measure_kind {
    MEASURE_PATCH,
    MEASURE_REGION,
    MEASURE_DIFFERENCE,
    MEASURE_CLIPPING,
    MEASURE_SEPARABILITY,
    MEASURE_RUNS,
    MEASURE_SILHOUETTE,
    MEASURE_HIGHLIGHT,
} measure_kind;

typedef struct fixture_measure {
    const char *name;
    const char *group; // may be NULL
    measure_kind kind;
    size_t frame;
    size_t against; // the other frame of a difference or a silhouette
    bool has_face;  // otherwise it covers the whole frame
    face_frame face;
    bool is_round;     // it is a sphere's outline: the circle inside that square
    bool is_window;    // it only marks out pixels, so it need not be seen
    const char *owner; // the piece or the entity that has that face; NULL for a node
    size_t material;   // of that face, or NO_MATERIAL
    double at[2];      // a patch's centre on its face
    uint32_t pixels;   // a patch's side
    uint32_t first_row;
    const formula *where; // may be NULL
    const char *pattern;  // of the patches that a separability compares
} fixture_measure;

// A value and its limits. With `within`, the limits lie that far to each side of `near`.
typedef struct fixture_bound {
    const char *text;
    const formula *value;
    const formula *min;
    const formula *max;
    const formula *near;
    const formula *within;
} fixture_bound;

typedef struct fixture_check {
    const char *name;
    SPAN(fixture_bound) bounds; // at least one, and all must hold
} fixture_check;

// What would fail the fixture, had it not said so.
typedef struct fixture_expectations {
    SPAN(const char *) placeholders; // the names of images, models, tiles and nodes
    SPAN(const char *) built_in_art;
    bool empty_world;
    bool not_finite;
} fixture_expectations;

typedef struct fixture {
    const char *path;
    const char *name; // the file's, without its extension
    const char *description;
    uint32_t width;
    uint32_t height;
    uint32_t supersample; // samples along each side of a pixel
    fixture_expectations expected;
    media_sources media;
    media_sources own; // as its file has them, before any flag changes `media`
    bool uses_built_in_art;
    bool is_linear; // no exposure, tone curve or grading
    fixture_settings settings;
    node_dump nodes;
    skink_material_table *node_materials; // NULL without nodes
    fixture_map map;
    fixture_world world;
    SPAN(fixture_material) materials;
    LIST(fixture_piece) pieces;
    size_t sphere_count;
    SPAN(struct fixture_entity) entities; // see fixture_entities.h
    SPAN(fixture_frame) frames;
    SPAN(fixture_measure) measures;
    SPAN(fixture_check) checks;
    cJSON *document;
    arena memory;
} fixture;

// The fixture must be freed even if this fails. A failure names the file and the field.
bool fixture_read(const char *path, fixture *read, failure *why);
void fixture_free(fixture *read);

#endif
