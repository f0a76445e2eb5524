#include "render/samplers.h"

#include "formats/image_file.h"
#include "render/uniforms.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

enum {
    STOCK_SIDE = 4 // of Godot's default textures
};

static const uint32_t any_shape =
    SKINK_SAMPLER_1D | SKINK_SAMPLER_3D | SKINK_SAMPLER_CUBE | SKINK_SAMPLER_ARRAY;

plane_set planes_read_by(const shot_programs *programs, const program *chosen) {
    plane_set planes = 0;
    for (size_t i = 0; i < chosen->shader.samplers.count; i++) {
        const char *name = chosen->shader.samplers.items[i].name;
        planes |= find_uniform_choice(programs, chosen, name) ? 0 : 1U << find_plane(name);
    }
    return planes & EVERY_PLANE;
}

bool read_users_image(const uniform_choice *choice, skink_image *image, hex_digest *digest,
                      failure *why) {
    char *path = image_path_of(choice);
    bool ok =
        (names_image(choice) ||
         FAIL(why, "the uniform '%s' is an image's path, not '%s'", choice->name, choice->value)) &&
        ((check_sampler_options(choice, why) && image_read_file(path, IMAGE_AS_DATA, image, why)) ||
         FAIL_WITHIN(why, "the uniform '%s'", choice->name));
    if (ok) {
        const uint32_t shape[] = {image->width, sampler_state_of(choice)};
        struct sha256_ctx hash;
        sha256_init(&hash);
        sha256_update(&hash, sizeof shape, (const uint8_t *)shape);
        sha256_update(&hash, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
        *digest = finish_digest(&hash);
    }
    free(path);
    return ok;
}

static bool is_of_frame(const shader_sampler *sampler, const drawn_frame *under, failure *why) {
    const char *name = sampler->name;
    if (!under || (strcmp(name, FRAME_SAMPLER) != 0 && find_plane(name) == PLANE_COUNT)) {
        near_miss meant = {0};
        for (plane_kind kind = 0; under && kind <= PLANE_COUNT; kind++) {
            consider_name(&meant, name, kind < PLANE_COUNT ? plane_name(kind) : FRAME_SAMPLER);
        }
        return FAIL(why, "the sampler '%s' has no image: give it one with --uniform %s=PATH%s%s",
                    name, name, under ? ", or call it " FRAME_SAMPLER " or a plane's name" : "",
                    meant.hint);
    }
    return (sampler->kind == SCALAR_FLOAT && !(sampler->state & any_shape)) ||
           FAIL(why, "'%s' is a sampler2D", name);
}

// Where a sampler's texels come from.
typedef enum image_source {
    FROM_FILE,
    FROM_FRAME, // or one of its planes
    FROM_SCREEN,
    FROM_STOCK,
    FROM_LAYERS,
} image_source;

// What a Godot shader does not declare, or reads before it is there, is black.
static stock_image stock_of(const program *chosen, const shader_sampler *sampler) {
    const godot_uniform *hinted = find_godot_uniform(chosen->source.godot, sampler->name);
    return hinted ? hinted->hints.stock : STOCK_BLACK;
}

static image_source source_of(const shot_programs *programs, const program *chosen,
                              const shader_sampler *sampler) {
    return find_uniform_choice(programs, chosen, sampler->name) ? FROM_FILE
           : !chosen->source.godot                              ? FROM_FRAME
           : sampler->state & SKINK_SAMPLER_OF_LAYERS           ? FROM_LAYERS
           : programs->screen.of[stock_of(chosen, sampler)]     ? FROM_SCREEN
                                                                : FROM_STOCK;
}

static skink_image make_stock_image(stock_image kind, uint32_t sampler_state) {
    static const uint8_t colours[STOCK_COUNT][SKINK_PIXEL_BYTES] = {
        [STOCK_WHITE] = {255, 255, 255, 255},
        [STOCK_BLACK] = {0, 0, 0, 255},
        [STOCK_NORMAL] = {128, 128, 255, 255},
        [STOCK_ANISOTROPY] = {255, 128, 255, 255},
    };
    uint32_t layers = sampler_state & SKINK_SAMPLER_CUBE ? CUBE_FACES
                      : sampler_state & SKINK_SAMPLER_3D ? STOCK_SIDE
                                                         : 1;
    size_t count = (size_t)STOCK_SIDE * STOCK_SIDE * layers;
    skink_image image = {STOCK_SIDE, STOCK_SIDE * layers, allocate(count, SKINK_PIXEL_BYTES)};
    for (size_t i = 0; i < count; i++) {
        memcpy(&image.rgba[i * SKINK_PIXEL_BYTES], colours[kind], SKINK_PIXEL_BYTES);
    }
    return image;
}

// An image that never changes comes back in `own`, to be written once the buffer is there.
static bool lay_out_sampler(const shot_programs *programs, program *chosen, size_t index,
                            const drawn_frame *under, skink_image *own, size_t *count,
                            failure *why) {
    const shader_sampler *sampler = &chosen->shader.samplers.items[index];
    skink_image shape = {programs->screen.width, programs->screen.height};
    bool ok = true;
    switch (source_of(programs, chosen, sampler)) {
    case FROM_FILE:
        ok = read_users_image(find_uniform_choice(programs, chosen, sampler->name), own,
                              &chosen->image_digests[index], why);
        break;
    case FROM_FRAME:
        ok = is_of_frame(sampler, under, why);
        shape = ok ? under->image : shape;
        break;
    case FROM_STOCK:
        *own = make_stock_image(stock_of(chosen, sampler), sampler->state);
        break;
    case FROM_SCREEN:
        break;
    case FROM_LAYERS:
        return true;
    }
    ok = ok && (lay_out_image(own->rgba ? own : &shape, sampler->state, &chosen->mips[index], count,
                              why) ||
                FAIL_WITHIN(why, "the uniform '%s'", sampler->name));
    return ok || fail_at(chosen, sampler->line, why);
}

static bool load_images(const shot_programs *programs, program *chosen, const drawn_frame *under,
                        failure *why) {
    const device *gpu = &programs->cache->gpu;
    size_t count = chosen->shader.samplers.count;
    skink_image *own = allocate(count, sizeof *own);
    size_t texels = 0;
    bool ok = true;
    buffer_free(gpu, &chosen->images);
    for (size_t i = 0; ok && i < count; i++) {
        ok = lay_out_sampler(programs, chosen, i, under, &own[i], &texels, why);
    }
    ok = ok && buffer_create(gpu, BUFFER_IMAGES, texels * sizeof(texel), &chosen->images, why);
    for (size_t i = 0; i < count; i++) {
        if (ok && own[i].rgba) {
            write_image(&own[i], &chosen->shader.samplers.items[i], &chosen->mips[i],
                        chosen->images.bytes);
        }
        skink_image_free(NULL, &own[i]);
    }
    free(own);
    chosen->screen_number = 0;
    return ok;
}

// An image that is drawn may have changed its size, or come or gone.
static bool is_laid_out(const shot_programs *programs, const program *chosen,
                        const drawn_frame *under) {
    bool is = chosen->images.bytes != NULL;
    for (size_t i = 0; is && i < chosen->shader.samplers.count; i++) {
        const shader_sampler *sampler = &chosen->shader.samplers.items[i];
        const mip_entry *mip = chosen->mips[i].mips;
        image_source source = source_of(programs, chosen, sampler);
        is = source == FROM_FRAME
                 ? mip->width == under->image.width && mip->height == under->image.height
             : source == FROM_SCREEN
                 ? mip->width == programs->screen.width && mip->height == programs->screen.height
                 : source != FROM_STOCK || stock_of(chosen, sampler) < STOCK_SCREEN ||
                       chosen->screen_number == 0;
    }
    return is;
}

static void write_drawn_image(const shot_programs *programs, const program *chosen, size_t index,
                              const drawn_frame *under) {
    const shader_sampler *sampler = &chosen->shader.samplers.items[index];
    const mip_table *table = &chosen->mips[index];
    texel *texels = chosen->images.bytes;
    image_source source = source_of(programs, chosen, sampler);
    plane_kind kind = find_plane(sampler->name);
    if (source == FROM_SCREEN && chosen->screen_number != programs->screen.number) {
        memcpy(&texels[table->mips->first_texel], programs->screen.of[stock_of(chosen, sampler)],
               (size_t)table->mips->width * table->mips->height * sizeof *texels);
        write_mips(table, texels);
    } else if (source == FROM_FRAME && kind < PLANE_COUNT) {
        write_plane(under, kind, &texels[table->mips->first_texel]);
    } else if (source == FROM_FRAME) {
        write_image(&under->image, sampler, table, texels);
    } else if (source == FROM_FILE || source == FROM_STOCK) {
        note_uniform(programs, chosen, sampler->name, &chosen->image_digests[index]);
    }
}

bool write_samplers(const shot_programs *programs, program *chosen, const drawn_frame *under,
                    failure *why) {
    size_t count = chosen->shader.samplers.count;
    if (count > 0 && !is_laid_out(programs, chosen, under) &&
        !load_images(programs, chosen, under, why)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        write_drawn_image(programs, chosen, i, under);
    }
    chosen->screen_number = programs->screen.number;
    return true;
}
