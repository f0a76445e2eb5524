#include "compiler/godot/omissions.h"

#include "formats/json_field.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

// A word counts anywhere, or as "light.discard" in that function alone.
static const struct {
    const char *name;
    const char *words;
    const char *instead; // completes "Skink would"
} omissions[] = {
    {"subsurface",
     "SSS_STRENGTH SSS_TRANSMITTANCE_COLOR SSS_TRANSMITTANCE_DEPTH SSS_TRANSMITTANCE_BOOST",
     "scatter no light under the surface"},
    {"bent_normals", "BENT_NORMAL_MAP", "take ambient light along the normal"},
    {"vertex_lighting", "vertex_lighting", "light each pixel"},
    {"alpha_to_coverage",
     "alpha_to_coverage alpha_to_coverage_and_one ALPHA_ANTIALIASING_EDGE ALPHA_TEXTURE_COORDINATE",
     "blend or cut by ALPHA alone"},
    {"wireframe", "wireframe", "fill the triangles"},
    {"points", "POINT_SIZE POINT_COORD", "draw triangles"},
    {"stencil", "stencil_mode", "draw with no stencil"},
    {"z_clip_scale", "Z_CLIP_SCALE", "leave the depth as it is"},
    {"shadow_maps", "debug_shadow_splits vertex.IN_SHADOW_PASS",
     "trace shadows of the vertices as the camera has them"},
    {"discard_in_light", "light.discard", "keep the pixel"},
    {"sky_radiance", "sky.RADIANCE sky.AT_CUBEMAP_PASS",
     "run no cubemap pass, and read RADIANCE as black"},
    {"external_textures", "samplerExternalOES", "take it for a sampler2D"},
    {OMISSION_GLOBALS, "", "read zero, unless --uniform gives a value"},
    {OMISSION_TEXTURES, "", "read the default texture, unless --uniform gives an image"},
    {OMISSION_IMPORT, "", "read the image as its file has it"},
    {OMISSION_CUT_SHADOWS, "", "cut nothing away by the shadow"},
    {OMISSION_PRIORITY, "", "blend by depth alone"},
    {OMISSION_NEXT_PASS, "", "draw the first pass alone"},
};

const char *find_omission_of(const char *where, const char *word) {
    char *placed = format_text("%s.%s", where ? where : "", word);
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(omissions); i++) {
        bool has = has_word(omissions[i].words, word) || has_word(omissions[i].words, placed);
        found = has ? omissions[i].name : NULL;
    }
    free(placed);
    return found;
}

bool check_omission_name(const char *name, failure *why) {
    near_miss meant = {0};
    for (size_t i = 0; i < COUNT_OF(omissions); i++) {
        if (strcmp(omissions[i].name, name) == 0) {
            return true;
        }
        consider_name(&meant, name, omissions[i].name);
    }
    return FAIL(why, "no omission is called '%s'%s", name, meant.hint);
}

bool refuse_need(const need *unmet, failure *why) {
    size_t row = 0;
    while (strcmp(omissions[row].name, unmet->omission) != 0) {
        row++;
    }
    return FAIL(why,
                "%s: error: %s needs '%s', which Skink does not imitate. With --accept %s, or that "
                "name in a fixture's \"accept\", it would %s",
                unmet->place, unmet->cause, unmet->omission, unmet->omission,
                omissions[row].instead);
}
