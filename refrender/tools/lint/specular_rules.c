// Rules on the pixels of an `_s`.
#include "tools/lint/rules.h"

#include <fnmatch.h>
#include <skink/labpbr.h>

#define LEAST_RAMPED_SHARE 0.6 // of the edges between two materials
#define ALL_OVER_SHARE 0.98

enum {
    LEAST_GLOW_LEVEL = 16,
    FIRST_RESERVED_METAL = 238,
    LAST_RESERVED_METAL = 254,
    LEAST_RAMPED_EDGES = 8,
    RAMP_STEP_RATIO = 3, // a resize climbs in steps that are within this of each other
};

// Each channel holds one kind of material below its boundary, and another from there on.
static const struct {
    int channel;
    int boundary;
    const char *edge;
} categories[] = {
    {1, SKINK_LABPBR_FIRST_METAL, "green, between dielectric and metal"},
    {2, SKINK_LABPBR_FIRST_SCATTERING, "blue, between porosity and scattering"},
    {3, SKINK_LABPBR_NO_EMISSION, "alpha, between emission and none"},
};

typedef struct edge_tally {
    size_t edges;
    size_t ramped;
    size_t texel; // the index of one on a ramp
} edge_tally;

// Three texels in a row, which may cross the boundary between the last two.
static void tally_edge(int before, int low, int high, int boundary, edge_tally *tally) {
    if (low < boundary && high >= boundary) {
        tally->edges++;
        tally->ramped += (low - before) * RAMP_STEP_RATIO >= high - low;
    }
}

static edge_tally tally_edges(const skink_image *map, int channel, int boundary) {
    edge_tally tally = {0};
    const ptrdiff_t across = SKINK_PIXEL_BYTES;
    const ptrdiff_t down = across * map->width;
    for (uint32_t y = 1; y + 1 < map->height; y++) {
        for (uint32_t x = 1; x + 1 < map->width; x++) {
            const uint8_t *at = &map->rgba[y * down + x * across + channel];
            const ptrdiff_t steps[] = {across, -across, down, -down};
            for (size_t i = 0; i < COUNT_OF(steps); i++) {
                size_t known = tally.ramped;
                tally_edge(at[-steps[i]], *at, at[steps[i]], boundary, &tally);
                tally.texel = tally.ramped > known ? (size_t)y * map->width + x : tally.texel;
            }
        }
    }
    return tally;
}

static bool is_reserved_metal(const uint8_t *texel) {
    return texel[1] >= FIRST_RESERVED_METAL && texel[1] <= LAST_RESERVED_METAL;
}

static void use_albedo_metal(skink_image *map, bool green_down) {
    (void)green_down;
    FOR_EACH_TEXEL(texel, map) {
        texel[1] = is_reserved_metal(texel) ? UINT8_MAX : texel[1];
    }
}

static void check_metals(const skink_image *map, const char *file, findings *found) {
    size_t reserved = 0;
    size_t example = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        if (is_reserved_metal(&map->rgba[i * SKINK_PIXEL_BYTES])) {
            reserved++;
            example = i;
        }
    }
    if (reserved > 0) {
        finding *added = add_finding(found, RULE_RESERVED_METAL, file,
                                     "green is a reserved metal code, such as %d, on %zu texels",
                                     map->rgba[example * SKINK_PIXEL_BYTES + 1], reserved);
        point_at(added, map, example);
        added->mend.change = use_albedo_metal;
    }
}

static void put_out_glow(skink_image *map, bool green_down) {
    (void)green_down;
    FOR_EACH_TEXEL(texel, map) {
        texel[3] = SKINK_LABPBR_NO_EMISSION;
    }
}

static bool may_give_light(const loaded_set *loaded) {
    static const char light_names[] =
        "*@(lava|magma|fire|flame|glow|lamp|lantern|light|torch|candle|portal|beacon|sun|moon|star|"
        "neon|ember|blaze|redstone|mese|crystal|sculk|particle|beam|spark|emissive|_on|_lit|active|"
        "_rod|conduit|crying|amethyst|pickle|anchor|spawner|enchant|vault|bulb)*";
    return loaded->use ? loaded->use->gives_light
                       : !may_be_tile(loaded->set) || fnmatch(light_names, name_of_set(loaded->set),
                                                              FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// Whoever paints a glow leaves some of the surface dark, or paints a light. One level all over
// comes of taking alpha for opacity.
static void check_glow(const loaded_set *loaded, const char *file, findings *found) {
    const skink_image *map = &loaded->images[SKINK_IMAGE_SPECULAR];
    size_t shown = 0;
    size_t glowing = 0;
    size_t example = 0;
    bool is_even = true;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        uint8_t level = map->rgba[i * SKINK_PIXEL_BYTES + 3];
        bool shows = albedo_shows(loaded, map, i);
        shown += shows;
        if (shows && level >= LEAST_GLOW_LEVEL && level < SKINK_LABPBR_NO_EMISSION) {
            example = glowing++ == 0 ? i : example;
            is_even &= level == map->rgba[example * SKINK_PIXEL_BYTES + 3];
        }
    }
    if (glowing > 0 && (double)glowing >= ALL_OVER_SHARE * (double)shown &&
        (is_even || loaded->use || loaded->material_class != SKINK_CLASS_NONE) &&
        !may_give_light(loaded)) {
        finding *added =
            add_finding(found, RULE_GLOW, file, "it glows all over: alpha is emission, and is %s%d",
                        is_even ? "" : "for example ", map->rgba[example * SKINK_PIXEL_BYTES + 3]);
        point_at(added, map, example);
        added->mend.change = is_even && (loaded->use || loaded->material_class != SKINK_CLASS_NONE)
                                 ? put_out_glow
                                 : NULL;
    }
}

void check_specular_map(const loaded_set *loaded, findings *found) {
    const skink_image *map = &loaded->images[SKINK_IMAGE_SPECULAR];
    if (!map->rgba) {
        return;
    }
    const char *file = loaded->set->files[SKINK_IMAGE_SPECULAR]->relative_path;
    check_metals(map, file, found);
    check_glow(loaded, file, found);
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        edge_tally tally = tally_edges(map, categories[i].channel, categories[i].boundary);
        if (tally.ramped >= LEAST_RAMPED_EDGES &&
            (double)tally.ramped >= LEAST_RAMPED_SHARE * (double)tally.edges) {
            point_at(
                add_finding(found, RULE_BLURRED_CATEGORY, file,
                            "%zu of %zu edges in %s, fade through values that mean other materials",
                            tally.ramped, tally.edges, categories[i].edge),
                map, tally.texel);
        }
    }
}
