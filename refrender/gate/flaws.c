#include "gate/flaws.h"

#include "fixture/fixture_search.h"
#include "fixture/media_use.h"
#include "gate/object_sight.h"
#include "support/files.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

static bool is_listed(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static near_miss nearest_node_or_file(const drawing *drawn, const char *name) {
    near_miss meant = {0};
    const fixture *source = drawn->fixture;
    if (node_dump_find(&source->nodes, name)) {
        return meant; // the name is right, and its definition is not
    }
    for (size_t i = 0; i < source->nodes.nodes.count; i++) {
        consider_name(&meant, name, source->nodes.nodes.items[i].name);
    }
    consider_media_names(&source->media, name, &meant);
    return meant;
}

static void find_placeholders(const drawing *drawn, verdict *found) {
    const fixture_expectations *expected = &drawn->fixture->expected;
    const name_table *names = &drawn->placeholders.names;
    for (size_t i = 0; i < names->names.count; i++) {
        const char *name = names->names.items[i];
        if (!is_listed(name, expected->placeholders.items, expected->placeholders.count)) {
            add_problem(found, "it has a placeholder that expect.placeholders does not list: %s%s",
                        (const char *)drawn->placeholders.messages.items[i],
                        nearest_node_or_file(drawn, name).hint);
        }
    }
    for (size_t i = 0; i < expected->placeholders.count; i++) {
        const char *name = expected->placeholders.items[i];
        if (!has_name(names, name)) {
            add_problem(found, "expect.placeholders lists '%s', which is no placeholder", name);
        }
    }
}

static bool places_nodes(const fixture *source) {
    bool does = source->map.count > 0;
    for (size_t i = 0; i < source->frames.count; i++) {
        does |= source->frames.items[i].map.count > 0 || source->frames.items[i].terrain;
    }
    return does;
}

// What the fixture has, and no frame shows any of. NULL if there is no such thing.
static const char *unseen_kind(const drawing *drawn) {
    const fixture *source = drawn->fixture;
    bool has_nodes = places_nodes(source);
    bool has_any =
        has_nodes || source->world.path || source->pieces.count > 0 || source->entities.count > 0;
    bool lacks_objects =
        source->pieces.count > 0 && !drawn->shows_moved_object && !shows_an_object(source);
    return lacks_objects                                        ? "objects"
           : has_nodes && !drawn->shows_voxels                  ? "nodes"
           : source->entities.count > 0 && !drawn->shows_entity ? "entities"
           : !has_any && source->materials.count > 0            ? "materials"
           : !has_any && source->node_materials                 ? "nodes"
                                                                : NULL;
}

// A measure says what its fixture is about, which may be the sky or a shadow.
static bool find_unseen(const drawing *drawn, verdict *found) {
    const char *kind = drawn->fixture->measures.count == 0 ? unseen_kind(drawn) : NULL;
    if (kind && !drawn->fixture->expected.empty_world) {
        add_problem(found, "no frame shows any of its %s", kind);
    }
    return kind != NULL;
}

static void find_frame_flaws(const drawing *drawn, verdict *found) {
    const fixture *source = drawn->fixture;
    bool any_empty = find_unseen(drawn, found);
    bool any_not_finite = false;
    for (size_t i = 0; i < source->frames.count; i++) {
        const char *name = source->frames.items[i].name;
        not_finite_pixels pixels = drawn->frames[i].not_finite;
        if (pixels.count > 0 && !source->expected.not_finite) {
            add_problem(found, "%s: a shader gave NaN or infinity at %zu of its %s, first at %u,%u",
                        name, pixels.count, drawn->frames[i].supersample > 1 ? "samples" : "pixels",
                        pixels.x, pixels.y);
        }
        if (drawn->shows_no_world[i] && !source->expected.empty_world) {
            add_problem(found, "%s: it shows no node of its box of %s", name, source->world.path);
        }
        any_not_finite |= pixels.count > 0;
        any_empty |= drawn->shows_no_world[i];
    }
    // An image cannot hold such a pixel.
    if (source->expected.not_finite && !any_not_finite && !drawn->frames_folder) {
        add_problem(found, "expect.not_finite is set, but every pixel is finite");
    }
    if (source->expected.empty_world && !any_empty) {
        add_problem(found, "expect.empty_world is set, but no frame shows an empty world");
    }
}

static void find_unseen_faces(const drawing *drawn, verdict *found) {
    for (size_t i = 0; i < drawn->fixture->measures.count; i++) {
        const fixture_measure *measure = &drawn->fixture->measures.items[i];
        if (drawn->obstacles[i]) {
            add_problem(found, "measures[%s%s%s]: %s", measure->group ? measure->group : "",
                        measure->group ? "." : "", measure->name, drawn->obstacles[i]);
        }
    }
}

static bool is_copy_of_built_in_art(const char *path, const char *name) {
    arena memory = {0};
    const char *art = arena_adopt(&memory, built_in_path(BUILT_IN_ART));
    const char *paths[] = {path, arena_adopt(&memory, join_path(art, name))};
    size_t sizes[2];
    const char *bytes[2];
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bytes[i] = arena_adopt(&memory, read_file(paths[i], &sizes[i], &(failure){0}));
    }
    bool is_copy =
        bytes[0] && bytes[1] && sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0;
    arena_free(&memory);
    return is_copy;
}

// The built-in art is for those who have none. Whoever has art under that name, or gives --media,
// means their own.
static void find_displaced_art(const drawing *drawn, verdict *found) {
    const fixture *source = drawn->fixture;
    const fixture_expectations *expected = &source->expected;
    for (size_t i = 0; i < drawn->stand_ins.names.count; i++) {
        const char *name = drawn->stand_ins.names.items[i];
        if (is_listed(name, expected->built_in_art.items, expected->built_in_art.count)) {
            continue;
        }
        char *own = find_project_texture(source->path, name);
        if (source->media.folder_count > 0) {
            add_problem(found,
                        "--media has no %s, and expect.built_in_art does not let Skink's stand in",
                        name);
        } else if (own && !is_copy_of_built_in_art(own, name)) {
            add_problem(
                found, "Skink's %s stands in for %s: give the fixture that folder as 'media'%s",
                name, own, strcmp(basename(own), name) == 0 ? "" : ", and the file's exact name");
        }
        free(own);
    }
}

static bool borrows_art(const fixture *source) {
    return source->uses_built_in_art && !is_built_in(source->path, FIXTURES_FOLDER);
}

char *describe_stand_ins(const fixture *source, const name_table *names) {
    if (names->names.count == 0 || (!borrows_art(source) && source->media.folder_count == 0)) {
        return NULL;
    }
    char *listed = join_names(names);
    char *note =
        format_text("drawn with %s art: %s",
                    source->uses_built_in_art ? "Skink's built-in" : "the fixture's own", listed);
    free(listed);
    return note;
}

static void find_stand_ins(const drawing *drawn, verdict *found) {
    char *note = describe_stand_ins(drawn->fixture, &drawn->stand_ins);
    if (note && borrows_art(drawn->fixture)) {
        find_displaced_art(drawn, found);
    }
    if (note) {
        add_note(found, "%s", note);
    }
    free(note);
}

void find_flaws(const drawing *drawn, verdict *found) {
    find_placeholders(drawn, found);
    for (size_t i = 0; i < drawn->broken_links.names.count; i++) {
        add_problem(found, "%s" LEADS_NOWHERE, drawn->broken_links.names.items[i]);
    }
    find_frame_flaws(drawn, found);
    find_unseen_faces(drawn, found);
    find_stand_ins(drawn, found);
    found->is_flawed = found->problems.count > 0;
}
