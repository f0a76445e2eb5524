#include "tools/lint/coverage.h"

#include "luanti/pack_usage.h"
#include "tools/pack/pixelgraph.h"

#include <stdlib.h>

static bool has_maps(const texture_sets *sets) {
    bool found = false;
    for (size_t i = 0; !found && i < sets->count; i++) {
        found =
            sets->items[i].files[SKINK_IMAGE_NORMAL] || sets->items[i].files[SKINK_IMAGE_SPECULAR];
    }
    return found;
}

// A pack may well have albedos alone, but not maps that no rule would see.
static bool check_not_source_form(const char *path, failure *why) {
    pack_source source;
    source_materials materials = {0};
    bool ok = pack_source_open(path, &source, why);
    if (ok) {
        find_source_materials(&source, &materials);
    }
    for (size_t i = 0; ok && i < materials.list.count; i++) {
        ok = !materials.list.items[i].channels[SOURCE_COLOR] ||
             FAIL(why,
                  "%s is in PixelGraph's source form, with no _n or _s map to check; lint what "
                  "'skink pack' makes of it",
                  path);
    }
    source_materials_free(&materials);
    pack_source_close(&source);
    return ok;
}

bool check_coverage(const media_sources *sources, const media_library *library,
                    const texture_sets *sets, const node_dump *nodes, failure *why) {
    return (sets->count > 0 || FAIL(why, "%s holds no images", sources->pack)) &&
           (has_maps(sets) || check_not_source_form(sources->pack, why)) &&
           (sources->folder_count == 0 || check_pack_dresses_media(sources, library, why)) &&
           (!nodes || check_nodes_use_media(library, nodes, why));
}
