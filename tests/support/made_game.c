#include "support/made_game.h"

#include "support/made_images.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

static bool begins(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

static void fill(skink_image *image, const char *name) {
    bool is_palette = begins(name, "palette");
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        uint8_t *texel = texel_of(image, i % image->width, i / image->width);
        for (uint32_t channel = 0; channel < 3; channel++) {
            texel[channel] = is_palette ? (channel == i) * 255 : (uint8_t)(i * i / 7);
        }
        texel[3] = begins(name, "holes") && i % 2 ? 0 : 255;
    }
}

static skink_status load_image(void *user, const skink_host *host, const skink_media_key *key,
                               skink_media_file *file, skink_error *error) {
    static const struct {
        const char *start;
        uint32_t width, height;
    } sizes[] = {{"big", 32, 32}, {"strip", 16, 64}, {"tall", 1, 5000}, {"palette", 3, 1}};
    (void)user;
    bool is_map = key->kind == SKINK_IMAGE_NORMAL && begins(key->name, "mapped");
    if (key->source != SKINK_MEDIA_GAME || (key->kind != SKINK_IMAGE_ALBEDO && !is_map) ||
        begins(key->name, "missing")) {
        return SKINK_ERROR_MISSING;
    }
    if (begins(key->name, "broken")) {
        *error = (skink_error){SKINK_ERROR_INPUT, 0, "not a PNG"};
        return error->status;
    }
    uint32_t width = is_map ? 64 : 16;
    uint32_t height = width;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        width = begins(key->name, sizes[i].start) ? sizes[i].width : width;
        height = begins(key->name, sizes[i].start) ? sizes[i].height : height;
    }
    skink_status status = skink_image_create(host, width, height, &file->image, error);
    fill(&file->image, key->name);
    return status;
}

static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    static const skink_model_vertex wall[] = {{{0, 0.5F, 0.25F}, .uv = {0, 0}},
                                              {{0.5F, 0, 0.25F}, .uv = {1, 1}},
                                              {{0, 0, 0.25F}, .uv = {0, 1}}};
    static const skink_model_vertex slope[] = {
        {{0, 0.5F, 0.5F}, .uv = {1, 0}}, {{0.5F, 0, 0}, .uv = {0, 1}}, {{0, 0, 0}, .uv = {1, 1}}};
    static const uint32_t indices[] = {0, 1, 2, 3};
    static const skink_model_part wedge[] = {{wall, indices, 3, 3, 0}, {slope, indices, 3, 3, 1}};
    static const skink_model_part stray[] = {{wall, indices, 3, 3, 0},
                                             {wall, indices + 1, 3, 3, 0}};
    ((made_game *)user)->models_asked_for++;
    if (strcmp(name, "unreadable") == 0) {
        *error = (skink_error){SKINK_ERROR_INPUT, 0, "not an OBJ"};
        return error->status;
    }
    if (strcmp(name, "wedge") == 0 || strcmp(name, "stray") == 0) {
        *model = (skink_model){*name == 'w' ? wedge : stray, 2};
    }
    return model->parts || strcmp(name, "empty") == 0 ? SKINK_OK : SKINK_ERROR_MISSING;
}

static void note(void *user, skink_problem problem, const char *name, const char *message) {
    char *log = ((made_game *)user)->warnings;
    if (!strstr(message, name)) { // a passing ck_assert calls malloc, which a sweep would report
        ck_abort_msg("the warning '%s' does not name %s", message, name);
    }
    size_t used = strlen(log);
    (void)snprintf(log + used, GAME_LOG_BYTES - used, "%d %s\n", (int)problem, message);
}

void furnish_game(const skink_host *host, skink_content_desc *desc, made_game *game) {
    *game = (made_game){0};
    skink_media_options options = {.load = load_image};
    // A passing ck_assert would stop a benchmark, which has no test running.
    if (skink_media_create(host, &options, &game->media, NULL) != SKINK_OK) {
        ck_abort_msg("the game has no media");
    }
    desc->media = game->media;
    desc->callbacks.load_model = load_model;
    desc->callbacks.warn = note;
    desc->callbacks.user = game;
}

skink_status start_game(const skink_host *host, skink_content_desc desc, made_game *game,
                        skink_error *error) {
    furnish_game(host, &desc, game);
    game->desc = desc;
    return skink_content_create(host, &desc, &game->content, error);
}

void make_game(skink_content_desc desc, made_game *game) {
    skink_error error;
    ck_assert_msg(start_game(NULL, desc, game, &error) == SKINK_OK, "%s", error.message);
    ck_assert_msg(skink_content_build(game->content, 0, &error) == SKINK_OK, "%s", error.message);
}

void free_game(made_game *game) {
    skink_content_free(game->content);
    skink_media_free(game->media);
    *game = (made_game){0};
}

static bool same_words(const void *a, const void *b, size_t count) {
    return count == 0 || memcmp(a, b, 4 * count) == 0;
}

static bool surfaces_match(const skink_surface *a, const skink_surface *b) {
    size_t count = a->vertex_count;
    return count == b->vertex_count && a->index_count == b->index_count &&
           same_words(a->positions, b->positions, 3 * count) &&
           same_words(a->normals, b->normals, 3 * count) &&
           same_words(a->tangents, b->tangents, 4 * count) &&
           same_words(a->uvs, b->uvs, 2 * count) && same_words(a->uv2s, b->uv2s, 2 * count) &&
           same_words(a->colors, b->colors, count) && same_words(a->custom0, b->custom0, count) &&
           !a->custom1 == !b->custom1 &&
           same_words(a->custom1, b->custom1, a->custom1 ? 3 * count : 0) &&
           same_words(a->custom2, b->custom2, count) &&
           same_words(a->indices, b->indices, a->index_count);
}

static bool materials_match(const skink_material *a, const skink_material *b) {
    return a->array == b->array && a->route == b->route && a->double_sided == b->double_sided &&
           a->owns_light == b->owns_light && a->is_overlay == b->is_overlay &&
           a->portal_layer == b->portal_layer && a->wave == b->wave && a->is_far == b->is_far &&
           a->is_flat_color == b->is_flat_color;
}

bool meshes_match(const skink_mesh *a, const skink_mesh *b) {
    bool match = a->surface_count == b->surface_count && a->light_count == b->light_count;
    for (size_t i = 0; match && i < a->light_count; i++) {
        const skink_light_source *own = &a->lights[i];
        const skink_light_source *other = &b->lights[i];
        match = same_words(own->position, other->position, 3) && own->content == other->content &&
                own->level == other->level;
    }
    for (size_t i = 0; match && i < a->surface_count; i++) {
        match = materials_match(&a->surfaces[i].material, &b->surfaces[i].material) &&
                surfaces_match(&a->surfaces[i].surface, &b->surfaces[i].surface);
    }
    return match;
}
