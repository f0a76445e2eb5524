#include "render/samplers.h"

#include "formats/image_file.h"
#include "render/uniforms.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t any_shape =
    SKINK_SAMPLER_1D | SKINK_SAMPLER_3D | SKINK_SAMPLER_CUBE | SKINK_SAMPLER_ARRAY;

plane_set planes_read_by(const shot_programs *programs, const program *chosen) {
    plane_set planes = 0;
    for (size_t i = 0; i < chosen->shader.samplers.count; i++) {
        const char *name = chosen->shader.samplers.items[i].name;
        planes |= find_uniform_choice(programs, name) ? 0 : 1U << find_plane(name);
    }
    return planes & EVERY_PLANE;
}

static bool read_users_image(const uniform_choice *choice, skink_image *image, hex_digest *digest,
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

// A user's image comes back in `own`, to be written once the buffer is there.
static bool lay_out_sampler(const shot_programs *programs, program *chosen, size_t index,
                            const drawn_frame *under, skink_image *own, size_t *count,
                            failure *why) {
    const shader_sampler *sampler = &chosen->shader.samplers.items[index];
    const uniform_choice *choice = find_uniform_choice(programs, sampler->name);
    bool ok = choice ? read_users_image(choice, own, &chosen->image_digests[index], why)
                     : is_of_frame(sampler, under, why);
    ok = ok && (lay_out_image(choice ? own : &under->image, sampler->state, &chosen->mips[index],
                              count, why) ||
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
    return ok;
}

static bool is_laid_out(const shot_programs *programs, const program *chosen,
                        const drawn_frame *under) {
    bool is = chosen->images.bytes != NULL;
    for (size_t i = 0; is && i < chosen->shader.samplers.count; i++) {
        const mip_entry *mip = chosen->mips[i].mips;
        is = find_uniform_choice(programs, chosen->shader.samplers.items[i].name) ||
             (mip->width == under->image.width && mip->height == under->image.height);
    }
    return is;
}

bool write_samplers(const shot_programs *programs, program *chosen, const drawn_frame *under,
                    failure *why) {
    size_t count = chosen->shader.samplers.count;
    if (count > 0 && !is_laid_out(programs, chosen, under) &&
        !load_images(programs, chosen, under, why)) {
        return false;
    }
    texel *texels = chosen->images.bytes;
    for (size_t i = 0; i < count; i++) {
        const shader_sampler *sampler = &chosen->shader.samplers.items[i];
        plane_kind kind = find_plane(sampler->name);
        if (find_uniform_choice(programs, sampler->name)) {
            note_uniform(programs, sampler->name, &chosen->image_digests[i]);
        } else if (kind < PLANE_COUNT) {
            write_plane(under, kind, &texels[chosen->mips[i].mips->first_texel]);
        } else {
            write_image(&under->image, sampler, &chosen->mips[i], texels);
        }
    }
    return true;
}
