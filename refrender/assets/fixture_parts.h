// The readers of a fixture's parts, in the order in which they run.
#ifndef ASSETS_FIXTURE_PARTS_H
#define ASSETS_FIXTURE_PARTS_H

#include "assets/fixture.h"
#include "assets/json_field.h"

#define MAX_COORDINATE 65536.0 // nodes

// Sizes a span for the items of a list or object.
#define ALLOCATE_SPAN(span, size, field)                                                           \
    ((span).items = arena_allocate((field).reader->memory, size, sizeof *(span).items))

// Complains past the limit, which bounds the time that looking up their names takes.
size_t count_named_items(json_field list);

// The item's `name`. Complains if an earlier item of `list` has it too.
const char *read_unique_name(json_field list, json_field item);

// Three or four sRGB bytes.
void read_rgba(json_field field, uint8_t rgba[4]);

// A path in a fixture starts from the fixture's own folder. NULL where the field is absent.
const char *read_path(json_field field, fixture *read);

void read_nodes(json_field root, fixture *read);
void read_world(json_field field, fixture *read);
const terrain *read_terrain(json_field field, fixture *read); // NULL where the field is absent
fixture_lod read_lod(json_field field);
void read_map(json_field list, const fixture *read, fixture_map *map);
void read_materials(json_field list, fixture *read);

// NO_MATERIAL where the field is absent.
size_t read_material_name(json_field field, const fixture *read);
size_t material_named(json_field blamed, const char *name, const fixture *read);

void read_objects(json_field list, fixture *read);
void read_entities(json_field list, fixture *read);

// An object of `block`, `sky` and `occlusion`. A byte is below 0 where its key is absent.
void read_light_bytes(json_field light, int bytes[LIGHT_CHANNELS]);

// A face of the node at `centre`, upright as Luanti draws it.
#define FACE_NAMES "top bottom right left back front"
face_frame box_face(vector centre, vector size, skink_face face);

fixture_settings read_settings(json_field owner);
void read_frames(json_field root, fixture *read);
void read_measures(json_field list, fixture *read);
void read_checks(json_field list, fixture *read);

#endif
