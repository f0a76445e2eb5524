// An override.txt, applied to a node.
#include "fuzz/support.h"
#include "luanti/texture_overrides.h"

static void apply(const texture_overrides *overrides) {
    cJSON *json = cJSON_Parse("{\"nodes\": {\"a:b\": {\"tiles\": [\"a.png\"]}},"
                              " \"aliases\": {\"b\": \"a:b\", \"loop\": \"loop\"}}");
    node_dump dump;
    failure why;
    REQUIRE(node_dump_read_json(json, &dump, &why));
    texture_overrides_apply(overrides, &dump);
    for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        REQUIRE(*skink_node_tile(dump.nodes.items, SKINK_TILES_BASE, slot)->name);
    }
    node_dump_free(&dump);
    cJSON_Delete(json);
}

bool try_input(const uint8_t *bytes, size_t size) {
    const char *path = serve_as_file("override.txt", bytes, size);
    texture_overrides overrides = {0};
    failure why = {0};
    bool ok = texture_overrides_read(path, &overrides, &why) || refused(&why, path);
    apply(&overrides);
    bool has_rules = overrides.rules.count > 0;
    texture_overrides_free(&overrides);
    return ok && has_rules;
}
