// What each of a pack's samplers reads, and the pack's own images.
#include "engines/iris/pack.h"

#include "engines/iris/sky.h"
#include "formats/image_file.h"
#include "formats/json.h"
#include "support/files.h"

#include <fnmatch.h>
#include <sys/param.h>

#define NOISE "noisetex"

enum {
    EVERY_STAGE = -1,
    USUAL_NOISE_SIDE = 256,
    MOST_NOISE_SIDE = 4096,
    FIRST_WORLD_BUFFER = 4, // that a geometry program can read
    UNFILTERED = SKINK_SAMPLER_NEAREST | SKINK_SAMPLER_NO_MIPS,
};

static bool matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static bool is_same_sampler(const char *a, const char *b) {
    return strcmp(a, b) == 0 ||
           (buffer_named(a, false) >= 0 && buffer_named(a, false) == buffer_named(b, false));
}

// Where the pack has no image of noise: the same random bytes each time.
static void make_noise(const shader_pack *pack, custom_texture *made) {
    uint32_t side = (uint32_t)fmin(
        fmax(pack_number(pack, "noiseTextureResolution", USUAL_NOISE_SIDE), 1), MOST_NOISE_SIDE);
    size_t size = (size_t)side * side * SKINK_PIXEL_BYTES;
    made->own.image = (skink_image){side, side, allocate(size, 1)};
    uint32_t state = 0;
    for (size_t i = 0; i < size; i++) {
        made->own.image.rgba[i] = (i + 1) % SKINK_PIXEL_BYTES == 0
                                      ? UINT8_MAX
                                      : (uint8_t)(next_random(&state) * (UINT8_MAX + 1));
    }
    made->state = SKINK_SAMPLER_NO_MIPS;
}

static bool read_filtering(const char *image, custom_texture *made, failure *why) {
    char *path = format_text("%s.mcmeta", image);
    bool has = is_file(path);
    cJSON *document = has ? json_read_file(path, why) : NULL;
    const cJSON *texture = cJSON_GetObjectItemCaseSensitive(document, "texture");
    made->state =
        SKINK_SAMPLER_NO_MIPS |
        (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(texture, "blur")) ? 0
                                                                         : SKINK_SAMPLER_NEAREST) |
        (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(texture, "clamp")) ? SKINK_SAMPLER_CLAMP
                                                                          : 0);
    bool ok = !has || document;
    cJSON_Delete(document);
    free(path);
    return ok;
}

static bool read_image(shader_pack *pack, custom_texture *made, failure *why) {
    const char *value = made->stated->value;
    if (strpbrk(value, ": \t") || strstr(value, "..")) {
        return FAIL(
            why, "Skink reads only images in the pack, and no raw texture or one of Minecraft's");
    }
    made->path = value + (*value == '/');
    char *path = join_path(pack->gl.files.root, made->path);
    skink_image *image = &made->own.image;
    bool ok = image_read_file(path, IMAGE_AS_DATA, image, why) && read_filtering(path, made, why);
    if (ok) {
        struct sha256_ctx hash;
        sha256_init(&hash);
        sha256_update(&hash, sizeof made->state, (const uint8_t *)&made->state);
        sha256_update(&hash, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
        made->own.digest = finish_digest(&hash);
    }
    free(path);
    return ok;
}

// Says whether the key is "texture.noise", "texture.STAGE.NAME" or "customTexture.NAME".
static bool read_key(const char *key, custom_texture *made) {
    *made = (custom_texture){made->stated, EVERY_STAGE,
                             strcmp(key, "texture.noise") == 0 ? NOISE : NULL};
    if (matches("customTexture.*", key)) {
        made->name = strchr(key, '.') + 1;
    }
    for (pack_stage own = 0; own < PACK_STAGES && matches("texture.*.*", key); own++) {
        const char *rest = strchr(key, '.') + 1;
        size_t length = strlen(stage_names[own]);
        if (strncmp(rest, stage_names[own], length) == 0 && rest[length] == '.') {
            made->stage = (int)own;
            made->name = rest + length + 1;
        }
    }
    return made->name != NULL;
}

static bool is_for(const custom_texture *texture, const pack_program *own, const char *name) {
    pack_stage sharing =
        own->stage == SHADOW_STAGE ? GBUFFERS_STAGE : MIN(own->stage, COMPOSITE_STAGE);
    int number = buffer_named(name, false);
    return (texture->stage == EVERY_STAGE || texture->stage == (int)sharing) &&
           is_same_sampler(texture->name, name) && (number < 0 || !(own->rewritten >> number & 1));
}

static bool is_declared(const shader_pack *pack, const custom_texture *texture) {
    bool is = false;
    for (size_t i = 0; !is && i < pack->programs.count * STAGE_KINDS; i++) {
        const pack_program *own = pack->programs.items[i / STAGE_KINDS];
        const name_table *names = &own->code->stages[i % STAGE_KINDS].declared[false];
        for (size_t j = 0; !is && j < names->names.count; j++) {
            is = is_for(texture, own, names->names.items[j]);
        }
    }
    return is;
}

static custom_texture *keep_texture(shader_pack *pack, custom_texture texture) {
    custom_texture *kept =
        memcpy(arena_allocate(&pack->memory, 1, sizeof *kept), &texture, sizeof *kept);
    LIST_APPEND(&pack->textures, kept);
    return kept;
}

bool read_custom_textures(shader_pack *pack, failure *why) {
    make_noise(pack, keep_texture(pack, (custom_texture){NULL, EVERY_STAGE, NOISE}));
    for (size_t i = 0; i < pack->settings.list.count; i++) {
        custom_texture made = {&pack->settings.list.items[i]};
        if (read_key(made.stated->key, &made) && is_declared(pack, &made) &&
            !read_image(pack, keep_texture(pack, made), why)) {
            return fail_in_property(&pack->settings, made.stated, why);
        }
    }
    for (size_t i = 0; i < pack->textures.count; i++) {
        users_texture *own = &pack->textures.items[i]->own;
        own->texture =
            (gl_texture){RGBA8_FORMAT, false, own->image.width, own->image.height, &own->image};
    }
    return true;
}

// One for a stage wins over one for all.
static custom_texture *find_custom(const pack_program *own, const char *name) {
    custom_texture *found = NULL;
    for (size_t i = 0; i < own->pack->textures.count; i++) {
        custom_texture *each = own->pack->textures.items[i];
        found = is_for(each, own, name) && (!found || each->stage >= found->stage) ? each : found;
    }
    return found;
}

// Each has had several names.
static uint32_t shadow_filter(const shader_pack *pack, bool of_colour, int number) {
    arena names = {0};
    uint32_t state = SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_NO_MIPS;
    FOR_EACH_WORD(form,
                  of_colour    ? "shadowcolor0Nearest shadowColor0Nearest shadowColor0MinMagNearest"
                  : number > 0 ? "shadowtex0Nearest shadow0MinMagNearest"
                               : "shadowtex0Nearest shadow0MinMagNearest shadowtexNearest",
                  &names) {
        char *digit = strchr(form, '0');
        if (digit) {
            *digit = (char)('0' + number);
        }
        const char *value = pack_constant(pack, form);
        state |= value && strcmp(value, "true") == 0 ? SKINK_SAMPLER_NEAREST : 0;
    }
    arena_free(&names);
    return state;
}

static bool bind_shadows(const pack_program *own, const char *name, gl_binding *found) {
    shader_pack *pack = own->pack;
    int colour = buffer_named(name, true);
    if (colour >= 0) {
        pack_buffer *read = &pack->shadow_colours[colour];
        *found = (gl_binding){&read->sides[read->is_flipped], shadow_filter(pack, true, colour)};
        return true;
    }
    bool has_water = has_name(&own->code->stages[FRAGMENT_STAGE].declared[false], "watershadow");
    int depth = matches("shadowtex1?(HW)", name) || (has_water && strcmp(name, "shadow") == 0);
    *found = (gl_binding){&pack->shadow_depths[depth], shadow_filter(pack, false, depth)};
    return matches("@(shadowtex[01]?(HW)|shadow|watershadow)", name);
}

static bool bind_face(const char *name, gl_binding *found) {
    *found = (gl_binding){NULL, SKINK_SAMPLER_NEAREST |
                                    (strcmp(name, "normals") == 0    ? SKINK_SAMPLER_OF_NORMALS
                                     : strcmp(name, "specular") == 0 ? SKINK_SAMPLER_OF_SPECULARS
                                                                     : 0)};
    return matches("@(normals|specular|tex|texture|gtexture|gcolor|colortex0)", name);
}

bool bind_pack_sampler(const void *context, const char *name, gl_binding *found) {
    const pack_program *own = context;
    shader_pack *pack = own->pack;
    custom_texture *custom = find_custom(own, name);
    if (custom) {
        *found = (gl_binding){&custom->own.texture, custom->state};
        return true;
    }
    if ((is_of_geometry(own->stage) && bind_face(name, found)) || bind_shadows(own, name, found)) {
        return true;
    }
    int colour = matches("@(tex|texture|gtexture)", name) ? 0 : buffer_named(name, false);
    if (colour >= (is_of_geometry(own->stage) ? FIRST_WORLD_BUFFER : 0)) {
        pack_buffer *read = &pack->colours[colour];
        bool has_mips = own->mipped >> colour & 1 && !is_of_shadows(own->stage);
        *found = (gl_binding){&read->sides[read->is_flipped],
                              SKINK_SAMPLER_CLAMP | (has_mips ? 0 : SKINK_SAMPLER_NO_MIPS)};
    } else if (matches("@(depthtex[0-2]|gdepthtex)", name)) {
        *found = (gl_binding){&pack->depths[*name == 'g' ? 0 : name[strlen("depthtex")] - '0'],
                              SKINK_SAMPLER_CLAMP | UNFILTERED};
    } else if (strcmp(name, "lightmap") == 0) {
        *found = (gl_binding){&pack->lightmap, SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_NO_MIPS};
    } else {
        return false;
    }
    return true;
}
