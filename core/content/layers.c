// The layers that tiles need, each made once however many nodes show it.
#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "content/builder.h"
#include "texture/layer_frames.h"

enum {
    PLACEHOLDER_SIDE = 16,
    PLACEHOLDER_SQUARE = 4,
    MAX_FRAMES = 4096,
};

// All that tells one run of layers from another. It has no padding, so its bytes are its key.
typedef struct run_key {
    double emission;
    double roughness_floor;
    skink_tile_animation animation;
    uint32_t expression;
    uint32_t material_class;
    uint16_t clamp_horizontal;
    uint16_t clamp_vertical;
} run_key;

_Static_assert(sizeof(run_key) ==
                   2 * sizeof(double) + sizeof(skink_tile_animation) + 3 * sizeof(uint32_t),
               "a key must have no padding");

// The mips of its three images add up to about one more.
static uint64_t layer_bytes(uint64_t pixels) {
    return sizeof(skink_layer) + pixels * SKINK_PIXEL_BYTES * (SKINK_IMAGE_KIND_COUNT + 1);
}

static uint64_t bytes_held_by(const skink_layer *layer) {
    return layer_bytes(pixel_count(&layer->mips[SKINK_IMAGE_ALBEDO][0]));
}

skink_status skink_reserve_layers(content_builder *builder, size_t count, skink_error *error) {
    skink_content *content = builder->content;
    skink_layer *layers = skink_reserve(&content->host, content->layers, &builder->layer_capacity,
                                        count, sizeof *layers, error);
    content->layers = layers ? layers : content->layers;
    layer_share *shares =
        layers ? skink_reserve(&content->host, content->shares, &builder->share_capacity, count,
                               sizeof *shares, error)
               : NULL;
    content->shares = shares ? shares : content->shares;
    return shares ? SKINK_OK : SKINK_ERROR_MEMORY;
}

static skink_status add_layer(content_builder *builder, const skink_layer_desc *desc,
                              skink_error *error) {
    skink_content *content = builder->content;
    size_t next = content->layer_count;
    uint32_t *holders = skink_reserve_layers(builder, next + 1, error) == SKINK_OK
                            ? skink_first_holder(&content->host, error)
                            : NULL;
    skink_status status = SKINK_ERROR_MEMORY;
    if (holders) { // a run's frames are made one after another
        skink_layer *made = &content->layers[next];
        status = desc->frame == 0 ? skink_layer_create(&content->host, desc, made, error)
                                  : skink_layer_create_frame(&content->host, desc,
                                                             made[-1].has_alpha, made, error);
    }
    if (status != SKINK_OK) {
        skink_release(&content->host, holders);
        return status;
    }
    content->shares[next] = (layer_share){holders, true};
    content->layer_bytes += bytes_held_by(&content->layers[content->layer_count++]);
    builder->layers_made++;
    return SKINK_OK;
}

void skink_release_layer(skink_content *content, size_t layer) {
    content->layer_bytes -= bytes_held_by(&content->layers[layer]);
    if (skink_let_go(&content->host, content->shares[layer].holders)) {
        skink_layer_free(&content->host, &content->layers[layer]);
    }
}

skink_status skink_build_placeholder(content_builder *builder, skink_error *error) {
    static const uint8_t colors[2][SKINK_PIXEL_BYTES] = {{255, 0, 255, 255}, {32, 0, 32, 255}};
    uint8_t pixels[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE * SKINK_PIXEL_BYTES];
    skink_image checks = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, pixels};
    for (uint32_t y = 0; y < PLACEHOLDER_SIDE; y++) {
        for (uint32_t x = 0; x < PLACEHOLDER_SIDE; x++) {
            memcpy(pixel_at(&checks, x, y),
                   colors[(x / PLACEHOLDER_SQUARE + y / PLACEHOLDER_SQUARE) % 2],
                   SKINK_PIXEL_BYTES);
        }
    }
    return add_layer(builder, &(skink_layer_desc){.albedo = &checks, .relief_strength = -1}, error);
}

// A texture's material is voted on by all the nodes that show it. One that had no vote is its
// node's.
static run_key key_of(const content_builder *builder, const skink_node *node,
                      const skink_tile *tile, uint32_t expression) {
    const skink_material_table *table = builder->content->table;
    const skink_texture_material *voted = skink_material_table_find(table, tile->name);
    const skink_node_material *own =
        skink_material_table_node(table, (size_t)(node - builder->desc.nodes));
    return (run_key){
        .emission = voted ? voted->emission : skink_emission_of_light(node->light_source),
        .roughness_floor = voted ? voted->roughness_floor : 0,
        .animation = tile->animation,
        .expression = expression,
        .material_class = voted ? voted->material_class : own->material_class,
        .clamp_horizontal = tile->clamp_horizontal,
        .clamp_vertical = tile->clamp_vertical,
    };
}

static layer_run *find_run(content_builder *builder, const run_key *key, const skink_tile *tile,
                           skink_error *error) {
    const skink_host *host = &builder->content->host;
    uint32_t known = builder->content->run_keys.count;
    layer_run *runs = skink_reserve(host, builder->content->runs, &builder->run_capacity, known + 1,
                                    sizeof *runs, error);
    if (!runs) {
        return NULL;
    }
    builder->content->runs = runs;
    uint32_t number = 0;
    skink_text bytes = {(const char *)key, sizeof *key};
    if (skink_text_set_add(host, &builder->content->run_keys, bytes, &number, error) != SKINK_OK) {
        return NULL;
    }
    if (number == known) {
        runs[number] = (layer_run){
            .first = (uint32_t)builder->content->layer_count,
            .expression = key->expression,
            .source = {.gem_code = skink_gem_code(tile->name),
                       .clamp_horizontal = tile->clamp_horizontal,
                       .clamp_vertical = tile->clamp_vertical},
        };
    }
    layer_run *run = &runs[number];
    if (run->is_outdated) {
        builder->outdated = *run;
        *run =
            (layer_run){(uint32_t)builder->content->layer_count, 0, run->expression, run->source};
    }
    return run;
}

// In the places of the layers that it replaces, a run outdates no near mesh. One that does not fit
// there stays at the end, and leaves those unused.
static void take_old_places(skink_content *content, layer_run *run, const layer_run *old) {
    if (run->count == 0 || run->count != old->count) {
        return;
    }
    const skink_image *own = &content->layers[run->first].mips[SKINK_IMAGE_ALBEDO][0];
    const skink_image *other = &content->layers[old->first].mips[SKINK_IMAGE_ALBEDO][0];
    if (own->width != other->width || own->height != other->height) {
        return;
    }
    for (uint32_t frame = 0; frame < run->count; frame++) {
        skink_release_layer(content, old->first + frame);
        content->layers[old->first + frame] = content->layers[run->first + frame];
        content->shares[old->first + frame] = content->shares[run->first + frame];
    }
    content->layer_count -= run->count;
    run->first = old->first;
}

static void complete_run(content_builder *builder, layer_run *run) {
    skink_composer_release(builder->composer, builder->texture);
    builder->texture = NULL;
    run->is_complete = true;
    take_old_places(builder->content, run, &builder->outdated);
    builder->outdated = (layer_run){0};
}

static void abandon_run(content_builder *builder, layer_run *run) {
    skink_content *content = builder->content;
    for (; run->count > 0; run->count--) {
        skink_release_layer(content, --content->layer_count);
    }
    run->first = PLACEHOLDER_LAYER;
    complete_run(builder, run);
}

static skink_status add_frame(content_builder *builder, const run_key *key, layer_run *run,
                              skink_error *error) {
    const skink_image *albedo = builder->texture->albedo;
    uint32_t frames = skink_animation_frames(&key->animation, albedo->width, albedo->height).count;
    if (frames > MAX_FRAMES) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "its animation is past the limit of %d frames",
                          MAX_FRAMES);
    }
    // A companion can still enlarge the layer, so the limit may be passed by one.
    skink_status status =
        skink_builder_check_room(builder, layer_bytes(pixel_count(albedo) / frames), error);
    if (status != SKINK_OK) {
        return status;
    }
    skink_layer_desc desc = skink_texture_layer_desc(builder->texture);
    desc.material_class = (skink_class)key->material_class;
    desc.emission = key->emission;
    desc.roughness_floor = key->roughness_floor;
    desc.relief_strength = builder->desc.relief_strength;
    desc.texture_size = skink_media_texture_size(builder->desc.media);
    desc.no_class_specular = builder->desc.no_class_specular;
    desc.animation = key->animation;
    desc.frame = run->count;
    status = add_layer(builder, &desc, error);
    if (status != SKINK_OK) {
        return status;
    }
    // A shift would bring the edge that does not tile to the middle.
    builder->content->layers[builder->content->layer_count - 1].takes_detail &=
        !key->clamp_horizontal && !key->clamp_vertical;
    if (++run->count == frames) {
        complete_run(builder, run);
    }
    return SKINK_OK;
}

static skink_status extend_run(content_builder *builder, const run_key *key, const char *expression,
                               layer_run *run, skink_error *error) {
    skink_status status = SKINK_OK;
    if (!builder->texture) {
        status = skink_builder_compose(builder, expression, SKINK_COMPOSE_NODE_TILE,
                                       &builder->texture, error);
    }
    if (builder->texture) {
        skink_error cause = {0};
        if (add_frame(builder, key, run, &cause) == SKINK_OK) {
            return SKINK_OK;
        }
        status = skink_builder_excuse(builder, SKINK_PROBLEM_BAD_TILE, expression, &cause, error);
    }
    if (status == SKINK_OK) {
        abandon_run(builder, run);
    }
    return status;
}

skink_status skink_build_layer(content_builder *builder, const skink_node *node,
                               const skink_tile *tile, uint32_t *layer, bool *is_complete,
                               skink_error *error) {
    skink_content *content = builder->content;
    uint32_t expression = 0;
    skink_status status = skink_text_set_add(&content->host, &content->expressions,
                                             skink_text_of(tile->name), &expression, error);
    if (status != SKINK_OK) {
        return status;
    }
    run_key key = key_of(builder, node, tile, expression);
    layer_run *run = find_run(builder, &key, tile, error);
    if (!run) {
        return SKINK_ERROR_MEMORY;
    }
    status = run->is_complete ? SKINK_OK : extend_run(builder, &key, tile->name, run, error);
    *layer = run->first;
    *is_complete = run->is_complete;
    return status;
}

static skink_status list_arrays(skink_content *content, skink_error *error) {
    size_t bytes =
        content->array_count * sizeof(skink_array) + content->layer_count * sizeof(uint32_t);
    skink_array *arrays = skink_allocate_zeroed(&content->host, 1, bytes, error);
    if (!arrays) {
        return SKINK_ERROR_MEMORY;
    }
    for (size_t i = 0; i < content->layer_count; i++) {
        const skink_layer *layer = &content->layers[i];
        const skink_image *finest = &layer->mips[SKINK_IMAGE_ALBEDO][0];
        skink_array *array = &arrays[layer->array];
        *array = (skink_array){finest->width, finest->height, layer->level_count,
                               array->layer_count + 1};
    }
    uint32_t *lists = (uint32_t *)(arrays + content->array_count);
    for (size_t i = 0, start = 0; i < content->array_count; start += arrays[i++].layer_count) {
        arrays[i].layers = lists + start;
    }
    for (uint32_t i = 0; i < content->layer_count; i++) {
        const skink_layer *layer = &content->layers[i];
        lists[(arrays[layer->array].layers - lists) + layer->index_in_array] = i;
    }
    content->arrays = arrays;
    return SKINK_OK;
}

skink_status skink_finish_layers(content_builder *builder, skink_error *error) {
    skink_content *content = builder->content;
    skink_layer_source *sources =
        skink_allocate(&content->host, content->layer_count, sizeof *sources, error);
    if (!sources) {
        return SKINK_ERROR_MEMORY;
    }
    skink_bunch_options options = {.array_layers = builder->desc.array_layers};
    skink_status status = skink_layers_bunch(&content->host, content->layers, content->layer_count,
                                             &options, &content->array_count, error);
    status = status == SKINK_OK ? list_arrays(content, error) : status;
    if (status != SKINK_OK) {
        skink_release(&content->host, sources);
        return status;
    }
    for (size_t i = 0; i < content->layer_count; i++) {
        sources[i] = (skink_layer_source){.expression = ""};
    }
    for (uint32_t i = 0; i < content->run_keys.count; i++) {
        layer_run *run = &content->runs[i];
        run->source.expression = skink_text_set_at(&content->expressions, run->expression).start;
        for (uint32_t frame = 0; frame < run->count; frame++) {
            sources[run->first + frame] = run->source;
        }
    }
    content->sources = sources;
    content->material_arrays = builder->desc.one_layer_list ? 1 : content->array_count;
    return SKINK_OK;
}
