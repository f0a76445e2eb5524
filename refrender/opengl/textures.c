#include "opengl/textures.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    GREEN = 1,
    ALPHA = 3,
    TABLE_TEXELS = sizeof(mip_table) / sizeof(texel),
};

uint32_t storage_of(const gl_texture *texture) {
    gl_format format = texture->format;
    bool has_bytes = format.kind == UNSIGNED_NORMALIZED && format.bits[0] == CHAR_BIT;
    return format.is_depth                   ? SKINK_SAMPLER_SINGLE
           : has_bytes && !texture->has_mips ? SKINK_SAMPLER_BYTES
                                             : 0;
}

static mip_table table_of_layer(const skink_layer *layer, size_t *texel_count) {
    mip_table table = {.mip_count = MIN(layer->level_count, SKINK_MIP_SLOTS - 1)};
    for (uint32_t level = 0; level < table.mip_count; level++) {
        const skink_image *mip = &layer->mips[SKINK_IMAGE_ALBEDO][level];
        table.mips[level] = (mip_entry){(uint32_t)*texel_count, mip->width, mip->height, 1};
        *texel_count += (size_t)mip->width * mip->height;
    }
    return table;
}

static void add_own_layer(texture_heap *heap, skink_image albedo) {
    static uint8_t flat[SKINK_PIXEL_BYTES] = {128, 128, 255, 255};
    static uint8_t matt[SKINK_PIXEL_BYTES];
    LIST_APPEND(&heap->own_layers, (skink_layer){.mips = {[SKINK_IMAGE_ALBEDO] = {albedo},
                                                          [SKINK_IMAGE_NORMAL] = {{1, 1, flat}},
                                                          [SKINK_IMAGE_SPECULAR] = {{1, 1, matt}}},
                                                 .level_count = 1});
}

// NULL past the last.
static const skink_layer *layer_at(const texture_heap *heap, size_t index) {
    size_t own = index - heap->world->layers.count;
    return index < heap->world->layers.count ? &heap->world->layers.items[index]
           : own < heap->own_layers.count    ? &heap->own_layers.items[own]
                                             : NULL;
}

void start_heap(texture_heap *heap, const scene *world, const skink_image *images, size_t count) {
    static uint8_t white[SKINK_PIXEL_BYTES] = {255, 255, 255, 255};
    heap->world = world;
    add_own_layer(heap, (skink_image){1, 1, white});
    for (size_t i = 0; i < count; i++) {
        add_own_layer(heap, images[i]);
    }
    size_t texels = 0;
    for (size_t i = 0; layer_at(heap, i); i++) {
        table_of_layer(layer_at(heap, i), &texels);
        heap->texel_count += TABLE_TEXELS;
    }
    heap->word_count = texels * SKINK_IMAGE_KIND_COUNT;
}

void place_texture(texture_heap *heap, gl_texture *texture) {
    if (texture && !texture->is_placed) {
        texture->is_placed = true;
        lay_out_image(&(skink_image){texture->width, texture->height},
                      texture->has_mips ? 0 : SKINK_SAMPLER_NO_MIPS, &texture->table,
                      storage_of(texture) ? &heap->word_count : &heap->texel_count, &(failure){0});
        LIST_APPEND(&heap->placed, texture);
    }
}

// A pack's shaders read green as LabPBR has it, pointing down.
static void write_layer(const texture_heap *heap, size_t index, const mip_table *table) {
    const skink_layer *layer = layer_at(heap, index);
    for (uint32_t level = 0; level < table->mip_count; level++) {
        mip_entry mip = table->mips[level];
        uint8_t(*maps)[SKINK_IMAGE_KIND_COUNT][SKINK_PIXEL_BYTES] = heap->words.bytes;
        maps += mip.first_texel;
        for (size_t i = 0; i < (size_t)mip.width * mip.height; i++) {
            for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
                const skink_image *image = &layer->mips[kind][level];
                memcpy(maps[i][kind],
                       &image->rgba[(image->width == mip.width ? i : 0) * SKINK_PIXEL_BYTES],
                       SKINK_PIXEL_BYTES);
            }
            maps[i][SKINK_IMAGE_NORMAL][GREEN] ^= UINT8_MAX;
            if (heap->editor.edit && index < heap->world->layers.count) {
                heap->editor.edit(heap->editor.context, index, maps[i][SKINK_IMAGE_ALBEDO]);
            }
        }
    }
}

bool commit_heap(const device *gpu, texture_heap *heap, failure *why) {
    if (!buffer_create(gpu, BUFFER_IMAGES, heap->texel_count * sizeof(texel), &heap->texels, why) ||
        !buffer_create(gpu, BUFFER_IMAGE_WORDS, heap->word_count * sizeof(uint32_t), &heap->words,
                       why)) {
        return false;
    }
    mip_table *tables = heap->texels.bytes;
    size_t texels = 0;
    for (size_t i = 0; layer_at(heap, i); i++) {
        tables[i] = table_of_layer(layer_at(heap, i), &texels);
        write_layer(heap, i, &tables[i]);
    }
    for (size_t i = 0; i < heap->placed.count; i++) {
        const gl_texture *texture = heap->placed.items[i];
        if (texture->image) {
            memcpy((uint32_t *)heap->words.bytes + texture->table.mips->first_texel,
                   texture->image->rgba,
                   (size_t)texture->width * texture->height * SKINK_PIXEL_BYTES);
        } else {
            clear_texture(heap, texture, (texel){0});
            generate_mips(heap, texture);
        }
    }
    return true;
}

void texture_heap_free(const device *gpu, texture_heap *heap) {
    buffer_free(gpu, &heap->texels);
    buffer_free(gpu, &heap->words);
    for (size_t i = 0; i < heap->placed.count; i++) {
        heap->placed.items[i]->is_placed = false;
    }
    free(heap->placed.items);
    free(heap->own_layers.items);
    *heap = (texture_heap){0};
}

float *depths_of(const texture_heap *heap, const gl_texture *texture) {
    return (float *)heap->words.bytes + texture->table.mips->first_texel;
}

static texel *texels_of(const texture_heap *heap, const gl_texture *texture) {
    return (texel *)heap->texels.bytes + texture->table.mips->first_texel;
}

texel load_texel(const texture_heap *heap, const gl_texture *texture, size_t index) {
    if (!storage_of(texture)) {
        return texels_of(heap, texture)[index];
    }
    const float *word = &depths_of(heap, texture)[index];
    if (texture->format.is_depth) {
        return (texel){{*word, *word, *word, 1}};
    }
    texel colour;
    for (int i = 0; i <= ALPHA; i++) {
        colour.rgba[i] = (float)((const uint8_t *)word)[i] / UINT8_MAX;
    }
    return colour;
}

void store_texel(const texture_heap *heap, const gl_texture *texture, size_t index, texel colour) {
    if (!storage_of(texture)) {
        texels_of(heap, texture)[index] = stored_as(texture->format, colour);
        return;
    }
    float *word = &depths_of(heap, texture)[index];
    if (texture->format.is_depth) {
        *word = colour.rgba[0];
        return;
    }
    for (int i = 0; i <= ALPHA; i++) {
        float value = texture->format.bits[i] ? colour.rgba[i] : (float)(i == ALPHA);
        ((uint8_t *)word)[i] = (uint8_t)((value > 0 ? MIN(value, 1) : 0) * UINT8_MAX + 0.5F);
    }
}

void clear_texture(const texture_heap *heap, const gl_texture *texture, texel colour) {
    if (!texture->is_placed) {
        return;
    }
    store_texel(heap, texture, 0, colour);
    size_t size = storage_of(texture) ? sizeof(float) : sizeof(texel);
    char *bytes =
        storage_of(texture) ? (char *)depths_of(heap, texture) : (char *)texels_of(heap, texture);
    size_t all = size * texture->width * texture->height;
    for (size_t done = size; done < all; done *= 2) {
        memcpy(bytes + done, bytes, MIN(done, all - done));
    }
}

void copy_depths(const texture_heap *heap, const gl_texture *from, const gl_texture *to) {
    if (to->is_placed) {
        memcpy(depths_of(heap, to), depths_of(heap, from), sizeof(float) * to->width * to->height);
    }
}

void generate_mips(const texture_heap *heap, const gl_texture *texture) {
    if (texture->is_placed) {
        write_mips(&texture->table, heap->texels.bytes);
    }
}
