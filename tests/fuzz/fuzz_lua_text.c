// An entity's saved state, read and taken to its appearance.
#include "formats/lua_text.h"
#include "fuzz/support.h"
#include "luanti/appearance.h"

bool try_input(const uint8_t *bytes, size_t size) {
    arena memory = {0};
    char *state = arena_adopt(&memory, input_as_text(bytes, size));
    node_dump game = {.entities = cJSON_Parse("{\"mob\": {\"visual\": \"mesh\"}}")};
    char *const names[] = {"mob", "__builtin:item", "__builtin:falling_node"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        appearance shown = appearance_of(&game, &(stored_entity){names[i], state}, &memory);
        REQUIRE(shown.kind != APPEARS_TEXTURED || (shown.model && shown.textures.count > 0));
        REQUIRE(shown.kind != APPEARS_AS_NODE || shown.node);
    }
    cJSON *value = lua_text_read(state);
    bool ok = value != NULL;
    cJSON_Delete(value);
    node_dump_free(&game);
    arena_free(&memory);
    return ok;
}
