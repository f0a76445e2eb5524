// DirectX's X: objects within objects. Each material of each mesh shows the next tile.
#include "formats/directx_tokens.h"
#include "formats/model_builder.h"
#include "support/sorted.h"

#include <stdlib.h>

typedef struct mesh_triangle {
    uint32_t material;
    uint32_t face; // the polygon that it was cut from
    uint32_t corners[3];
} mesh_triangle;

typedef struct directx_mesh {
    LIST(model_point) points;
    LIST(mesh_triangle) triangles;
    LIST(uint32_t) corners; // of all its polygons
    uint32_t material_count;
    bool is_skinned;
} directx_mesh;

typedef struct directx_state {
    directx_tokens tokens;
    model_builder *built;
    uint32_t next_tile;
    bool has_failed; // to find a number or a closing brace. After that, every number is 0
} directx_state;

// An object, once its opening brace is read.
typedef struct object_head {
    byte_reader type;
    bool is_there;
} object_head;

static bool is_a(object_head head, const char *type) {
    return head.type.left == strlen(type) && memcmp(head.type.next, type, head.type.left) == 0;
}

// The next object within this one, or none at its closing brace. Its type is the first of the one
// or two words before its brace.
static object_head next_object(directx_state *x, bool may_end_file) {
    byte_reader words[2] = {0};
    size_t count = 0;
    for (directx_token token; (token = directx_next(&x->tokens)).kind != DIRECTX_END;) {
        if (token.kind == DIRECTX_OPEN || token.kind == DIRECTX_CLOSE) {
            return (object_head){words[count < 2], token.kind == DIRECTX_OPEN};
        }
        if (token.kind == DIRECTX_WORD || count == 1) { // a name may start with a digit
            words[0] = words[1];
            words[1] = token.word;
            count++;
        }
    }
    x->has_failed |= !may_end_file;
    return (object_head){0};
}

static void skip_object(directx_state *x) {
    for (size_t depth = 1; depth > 0 && !x->has_failed;) {
        depth = next_object(x, false).is_there ? depth + 1 : depth - 1;
    }
}

static double take_number(directx_state *x) {
    directx_token token = directx_next(&x->tokens);
    x->has_failed |= token.kind != DIRECTX_NUMBER;
    return x->has_failed ? 0 : token.number;
}

static uint32_t take_count(directx_state *x) {
    return (uint32_t)fmin(fmax(take_number(x), 0), UINT32_MAX);
}

static vector take_vector(directx_state *x) {
    vector taken = {take_number(x)};
    taken.y = take_number(x);
    taken.z = take_number(x);
    return taken;
}

// Runs its body as many times as the next number says, while the file holds out.
#define FOR_EACH_ITEM(i, x)                                                                        \
    for (uint32_t i = 0, count_of_##i = take_count(x); (i) < count_of_##i && !(x)->has_failed;     \
         (i)++)

static void read_geometry(directx_state *x, directx_mesh *mesh) {
    FOR_EACH_ITEM (i, x) {
        x->has_failed |= i > MAX_MODEL_VERTICES;
        LIST_APPEND(&mesh->points, (model_point){take_vector(x)});
    }
    FOR_EACH_ITEM (face, x) {
        FOR_EACH_ITEM (i, x) {
            LIST_APPEND(&mesh->corners, take_count(x));
            const uint32_t *last = &mesh->corners.items[mesh->corners.count - 1];
            if (i >= 2) {
                LIST_APPEND(&mesh->triangles,
                            (mesh_triangle){0, face, {*(last - i), last[-1], *last}});
            }
        }
    }
}

// A vertex has one normal: that of the last polygon to name it.
static void read_normals(directx_state *x, directx_mesh *mesh) {
    LIST(vector) normals = {0};
    FOR_EACH_ITEM (i, x) {
        LIST_APPEND(&normals, take_vector(x));
    }
    size_t corner = 0;
    FOR_EACH_ITEM (face, x) {
        FOR_EACH_ITEM (i, x) {
            uint32_t normal = take_count(x);
            size_t point = corner < mesh->corners.count ? mesh->corners.items[corner++] : SIZE_MAX;
            if (point < mesh->points.count && normal < normals.count) {
                mesh->points.items[point].normal = normals.items[normal];
            }
        }
    }
    free(normals.items);
}

static void read_uvs(directx_state *x, directx_mesh *mesh) {
    FOR_EACH_ITEM (i, x) {
        texture_point uv = {take_number(x)};
        uv.v = take_number(x);
        if (i < mesh->points.count) {
            mesh->points.items[i].uv = uv;
        }
    }
}

// The last material in the list goes on to any polygons that are left.
static void read_materials(directx_state *x, directx_mesh *mesh) {
    mesh->material_count = (uint32_t)fmin(fmax(take_count(x), 1), MAX_MODEL_PARTS);
    uint32_t listed = take_count(x);
    uint32_t material = 0;
    for (uint32_t i = 0, face = 0; i < mesh->triangles.count; i++) {
        for (; face <= mesh->triangles.items[i].face && face < listed; face++) {
            material = take_count(x);
        }
        mesh->triangles.items[i].material = material;
    }
}

static int by_material(const void *a, const void *b) {
    const mesh_triangle *first = a;
    const mesh_triangle *second = b;
    int64_t order = first->material != second->material
                        ? (int64_t)first->material - second->material
                        : (int64_t)first->face - second->face;
    return order != 0 ? (order > 0 ? 1 : -1) : memcmp(a, b, sizeof *first);
}

static bool add_mesh(directx_state *x, directx_mesh *mesh, const placement *place, failure *why) {
    size_t first = x->built->pool.count;
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->points.count; i++) {
        ok = add_model_vertex(x->built, place, mesh->points.items[i], why);
    }
    LIST_SORT(&mesh->triangles, by_material);
    for (size_t i = 0; ok && i < mesh->triangles.count; i++) {
        const mesh_triangle *own = &mesh->triangles.items[i];
        ok = (own->material < mesh->material_count ||
              FAIL(why, "a face has the index of a material that does not exist")) &&
             ((i > 0 && own->material == own[-1].material) ||
              start_model_part(x->built, x->next_tile + own->material, why)) &&
             add_model_triangle(x->built, first, own->corners, why);
    }
    x->next_tile += mesh->material_count;
    return ok;
}

// A skin's bones place its mesh. An entity's do so as its frame would, and a node has none.
static bool read_mesh(directx_state *x, const placement *place, failure *why) {
    directx_mesh mesh = {.material_count = 1};
    read_geometry(x, &mesh);
    for (object_head head; (head = next_object(x, false)).is_there; skip_object(x)) {
        if (is_a(head, "MeshNormals")) {
            read_normals(x, &mesh);
        } else if (is_a(head, "MeshTextureCoords")) {
            read_uvs(x, &mesh);
        } else if (is_a(head, "MeshMaterialList")) {
            read_materials(x, &mesh);
        }
        mesh.is_skinned |= is_a(head, "SkinWeights");
    }
    x->built->is_in_tenths |= mesh.is_skinned;
    bool stays = mesh.is_skinned && x->built->use == MODEL_FOR_NODE;
    bool ok = x->has_failed || add_mesh(x, &mesh, stays ? &unmoved : place, why);
    free(mesh.points.items);
    free(mesh.triangles.items);
    free(mesh.corners.items);
    return ok;
}

static placement take_matrix(directx_state *x) {
    double numbers[MATRIX_NUMBERS];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = take_number(x);
    }
    return placement_of_matrix(numbers);
}

// The file itself is read as a frame. So are animations, to find whether they have any keys.
static bool read_frame(directx_state *x, const placement *parent, int depth, failure *why) {
    placement place = *parent;
    bool ok = check_model_depth(depth, why);
    for (object_head head; ok && !x->has_failed && (head = next_object(x, depth == 0)).is_there;) {
        if (is_a(head, "Frame") || is_a(head, "AnimationSet") || is_a(head, "Animation")) {
            ok = read_frame(x, &place, depth + 1, why);
        } else if (is_a(head, "Mesh")) {
            ok = read_mesh(x, &place, why);
        } else {
            place = is_a(head, "FrameTransformMatrix") ? within(parent, take_matrix(x)) : place;
            x->built->is_in_tenths |= is_a(head, "AnimationKey");
            skip_object(x);
        }
    }
    return ok;
}

bool read_directx(char *bytes, size_t size, model_builder *built, failure *why) {
    directx_state x = {.built = built};
    bool ok = directx_open(bytes, size, &x.tokens, why);
    while (ok && !x.has_failed && has_more_bytes(&x.tokens.rest) &&
           (x.tokens.is_binary || *x.tokens.rest.next)) { // Luanti passes over a spare brace
        ok = read_frame(&x, &unmoved, 0, why);
    }
    return ok && (!x.has_failed || FAIL(why,
                                        "not a whole DirectX file: a number or a closing brace "
                                        "is missing, or a mesh is past the limit of %d vertices",
                                        MAX_MODEL_VERTICES));
}
