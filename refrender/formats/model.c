#include "formats/model.h"

#include "formats/model_prepare.h"
#include "support/files.h"
#include "support/vector.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    UNITS_PER_NODE = 10
};

typedef struct model_format {
    const char *extension;
    bool (*prepare)(model_bytes *file, failure *why);
    vector mirror; // from assimp's right-handed axes to Luanti's
    bool is_gltf;
} model_format;

static const model_format formats[] = {
    {".obj", prepare_obj, {-1, 1, 1}},
    {".b3d", prepare_b3d, {1, 1, -1}},
    {".gltf", prepare_gltf, {1, 1, -1}, true},
    {".glb", prepare_glb, {1, 1, -1}, true},
};

// An affine map: where it takes each axis, and the origin.
typedef struct placement {
    vector x, y, z, origin;
} placement;

typedef struct conversion {
    const struct aiScene *scene;
    const model_format *format;
    placement to_luanti;
    LIST(skink_model_part) parts;
    unsigned meshes_seen;
    arena *memory;
} conversion;

static vector turned(const placement *by, vector v) {
    return plus(plus(scaled(by->x, v.x), scaled(by->y, v.y)), scaled(by->z, v.z));
}

static vector placed(const placement *by, vector point) {
    return plus(turned(by, point), by->origin);
}

static placement within(const placement *parent, const struct aiMatrix4x4 *m) {
    return (placement){turned(parent, (vector){m->a1, m->b1, m->c1}),
                       turned(parent, (vector){m->a2, m->b2, m->c2}),
                       turned(parent, (vector){m->a3, m->b3, m->c3}),
                       placed(parent, (vector){m->a4, m->b4, m->c4})};
}

static vector attribute(const struct aiVector3D *values, unsigned index) {
    return values ? (vector){values[index].x, values[index].y, values[index].z} : splat(0);
}

static bool convert_vertex(const struct aiMesh *mesh, unsigned index, const placement *place,
                           skink_model_vertex *vertex, failure *why) {
    vector position = placed(place, attribute(mesh->mVertices, index));
    vector normal = unit(turned(place, attribute(mesh->mNormals, index)));
    if (!isfinite(length(normal))) {
        normal = splat(0);
    }
    vector uv = attribute(mesh->mTextureCoords[0], index);
    double v_down = mesh->mTextureCoords[0] ? 1 - uv.y : 0;
    *vertex = (skink_model_vertex){{(float)position.x, (float)position.y, (float)position.z},
                                   {(float)normal.x, (float)normal.y, (float)normal.z},
                                   {(float)uv.x, (float)v_down}};
    return isfinite((float)(length(position) + length(uv))) ||
           FAIL(why, "a vertex is not a finite number");
}

// Polygons become fans, as in Luanti. Mirroring has turned them over, so each is reversed.
static bool convert_faces(const struct aiMesh *mesh, skink_model_part *part, arena *memory,
                          failure *why) {
    LIST(uint32_t) indices = {0};
    bool in_range = true;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        for (unsigned i = 2; i < face->mNumIndices; i++) {
            const unsigned corners[] = {face->mIndices[i], face->mIndices[i - 1],
                                        face->mIndices[0]};
            for (size_t c = 0; c < COUNT_OF(corners); c++) {
                in_range &= corners[c] < mesh->mNumVertices;
                LIST_APPEND(&indices, corners[c]);
            }
        }
    }
    part->indices = arena_adopt(memory, indices.items);
    part->index_count = (uint32_t)indices.count;
    return in_range || FAIL(why, "a face names a vertex that does not exist");
}

static unsigned tile_of(conversion *job, const struct aiMesh *mesh) {
    unsigned tile = job->meshes_seen++;
    if (mesh->mMaterialIndex < job->scene->mNumMaterials) {
        struct aiString name = assimp_material_name(job->scene->mMaterials[mesh->mMaterialIndex]);
        sscanf(name.data, TILE_MATERIAL, &tile);
    }
    return tile;
}

static bool convert_mesh(conversion *job, const struct aiMesh *mesh, const placement *place,
                         failure *why) {
    skink_model_vertex *vertices =
        arena_allocate(job->memory, mesh->mNumVertices, sizeof *vertices);
    skink_model_part part = {vertices, .vertex_count = mesh->mNumVertices,
                             .tile = tile_of(job, mesh)};
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (!convert_vertex(mesh, i, place, &vertices[i], why)) {
            return false;
        }
    }
    if (!convert_faces(mesh, &part, job->memory, why)) {
        return false;
    }
    if (part.index_count > 0) {
        LIST_APPEND(&job->parts, part);
    }
    return true;
}

static bool convert_node(conversion *job, const struct aiNode *node, const placement *parent,
                         failure *why) {
    placement place = within(parent, &node->mTransformation);
    // In glTF a skin's joints place its mesh, and its node does not.
    bool is_skinned = job->format->is_gltf && strcmp(node->mName.data, SKINNED_NODE) == 0;
    bool ok = true;
    for (unsigned i = 0; ok && i < node->mNumMeshes; i++) {
        unsigned mesh = node->mMeshes[i];
        ok = (mesh < job->scene->mNumMeshes || FAIL(why, "it names a mesh that does not exist")) &&
             convert_mesh(job, job->scene->mMeshes[mesh], is_skinned ? &job->to_luanti : &place,
                          why);
    }
    for (unsigned i = 0; ok && i < node->mNumChildren; i++) {
        ok = convert_node(job, node->mChildren[i], &place, why);
    }
    return ok;
}

static bool can_move(const struct aiScene *scene) {
    bool has_bones = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        has_bones |= scene->mMeshes[i]->mNumBones > 0;
    }
    return has_bones || scene->mNumAnimations > 0;
}

static bool convert_scene(conversion *job, model_use use, skink_model *model, failure *why) {
    bool is_in_nodes = use == MODEL_FOR_NODE && !job->format->is_gltf && !can_move(job->scene);
    vector scale = scaled(job->format->mirror, is_in_nodes ? 1 : 1.0 / UNITS_PER_NODE);
    job->to_luanti = (placement){.x.x = scale.x, .y.y = scale.y, .z.z = scale.z};
    const struct aiNode *root = job->scene->mRootNode;
    bool ok = (!root || convert_node(job, root, &job->to_luanti, why)) &&
              (job->parts.count > 0 || FAIL(why, "it has no faces"));
    arena_adopt(job->memory, job->parts.items);
    *model = ok ? (skink_model){job->parts.items, job->parts.count} : (skink_model){0};
    return ok;
}

static const model_format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

static const struct aiScene *import_file(const char *path, const model_format *format,
                                         failure *why) {
    model_bytes file = {0};
    file.data = read_file(path, &file.size, why);
    if (!file.data) {
        return NULL;
    }
    char *path_copy = format_text("%s", path);
    const struct aiScene *scene = NULL;
    if (file.size > (size_t)MAX_MODEL_MIB << 20) {
        describe_failure(why, EXIT_BAD_INPUT, "past the limit of %d MiB for a model",
                         MAX_MODEL_MIB);
    } else if (format->prepare(&file, why)) {
        scene = assimp_import(&file, format->extension, dirname(path_copy), why);
    }
    if (!scene) {
        add_failure_context(why, "%s", path);
    }
    free(path_copy);
    free(file.data);
    return scene;
}

bool model_read_file(const char *path, model_use use, skink_model *model, arena *memory,
                     failure *why) {
    *model = (skink_model){0};
    conversion job = {.format = format_of(path), .memory = memory};
    if (!job.format) {
        return FAIL(why, "%s: not an OBJ, B3D or glTF model", path);
    }
    job.scene = import_file(path, job.format, why);
    if (!job.scene) {
        return false;
    }
    bool ok = convert_scene(&job, use, model, why) || FAIL_WITHIN(why, "%s", path);
    assimp_release(job.scene);
    return ok;
}
