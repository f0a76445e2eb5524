// Textures and render targets. All lie in two buffers that the processor and the device both use.
// A texture's first row is at v = 0, which in a render target is the bottom.
#ifndef OPENGL_TEXTURES_H
#define OPENGL_TEXTURES_H

#include "gpu/buffer.h"
#include "opengl/formats.h"
#include "scene/scene.h"

typedef struct gl_texture {
    gl_format format;
    bool has_mips;
    // These hold for one shot.
    uint32_t width;
    uint32_t height;
    const skink_image *image; // that it starts as; may be NULL
    bool is_watched;          // a NaN or an infinity in it is a flaw of the frame
    bool is_placed;
    mip_table table;
} gl_texture;

// Changes a texel of one of the scene's layers to what an engine would hold.
typedef struct albedo_editor {
    void (*edit)(const void *context, size_t layer, uint8_t rgba[SKINK_PIXEL_BYTES]);
    const void *context;
} albedo_editor;

// Zeroed, it is empty.
typedef struct texture_heap {
    buffer texels;
    buffer words;
    size_t texel_count;
    size_t word_count;
    LIST(gl_texture *) placed;
    const scene *world;
    LIST(skink_layer) own_layers; // which borrow their images
    albedo_editor editor;         // the engine may set it before it commits
} texture_heap;

// The SKINK_SAMPLER_* bits that say how its texels are kept.
uint32_t storage_of(const gl_texture *texture);

// A shot starts the heap, places each texture that it needs, and then commits. After the scene's
// layers come a white one, and then one for each of the images, which have the white one's maps.
void start_heap(texture_heap *heap, const scene *world, const skink_image *images, size_t count);
void place_texture(texture_heap *heap, gl_texture *texture);
bool commit_heap(const device *gpu, texture_heap *heap, failure *why);
void texture_heap_free(const device *gpu, texture_heap *heap);

static inline uint32_t white_layer(const scene *world) {
    return (uint32_t)world->layers.count;
}

// `index` counts along the rows.
texel load_texel(const texture_heap *heap, const gl_texture *texture, size_t index);
void store_texel(const texture_heap *heap, const gl_texture *texture, size_t index, texel colour);

float *depths_of(const texture_heap *heap, const gl_texture *texture);

// These three do nothing with a texture that is not placed.
void clear_texture(const texture_heap *heap, const gl_texture *texture, texel colour);
void copy_depths(const texture_heap *heap, const gl_texture *from, const gl_texture *to);
void generate_mips(const texture_heap *heap, const gl_texture *texture);

#endif
