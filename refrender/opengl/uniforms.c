#include "opengl/uniforms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXTURE_MATRICES = 8,
    MOST_LISTED_NUMBERS = 4,
};

gl_value *set_numbers(gl_uniforms *all, const char *name, const double *numbers, size_t count) {
    size_t place = name_table_add(&all->names, name);
    if (place == all->values.count) {
        LIST_APPEND(&all->values, (gl_value){0});
    }
    gl_value *value = &all->values.items[place];
    double *copy = memcpy(allocate(count, sizeof *copy), numbers, count * sizeof *copy);
    free(value->numbers);
    *value = (gl_value){copy, count};
    return value;
}

void set_vector(gl_uniforms *all, const char *name, vector value) {
    SET_UNIFORM(all, name, value.x, value.y, value.z);
}

static void set_matrices(gl_uniforms *all, const char *name, const matrix *values, size_t count) {
    set_numbers(all, name, (const void *)values, count * (sizeof *values / sizeof(double)));
}

void set_matrix(gl_uniforms *all, const char *name, matrix value) {
    set_matrices(all, name, &value, 1);
}

void set_transforms(gl_uniforms *all, matrix model_view, matrix projection, matrix lightmap) {
    matrix of_textures[TEXTURE_MATRICES];
    for (size_t i = 0; i < TEXTURE_MATRICES; i++) {
        of_textures[i] = i == 1 || i == 2 ? lightmap : scaling(splat(1));
    }
    matrix inverse = matrix_inverse(model_view);
    double of_normals[3 * 3];
    for (size_t i = 0; i < COUNT_OF(of_normals); i++) {
        of_normals[i] = inverse.columns[i % 3][i / 3];
    }
    set_matrix(all, "gl_ModelViewMatrix", model_view);
    set_matrix(all, "gl_ProjectionMatrix", projection);
    set_matrix(all, "gl_ModelViewProjectionMatrix", matrix_product(projection, model_view));
    set_matrices(all, "gl_TextureMatrix", of_textures, TEXTURE_MATRICES);
    set_numbers(all, "gl_NormalMatrix", of_normals, COUNT_OF(of_normals));
}

void set_fog(gl_uniforms *all, vector colour, double start, double end) {
    SET_UNIFORM(all, "gl_Fog.color", colour.x, colour.y, colour.z, 1);
    SET_UNIFORM(all, "gl_Fog.density", 0);
    SET_UNIFORM(all, "gl_Fog.start", start);
    SET_UNIFORM(all, "gl_Fog.end", end);
    SET_UNIFORM(all, "gl_Fog.scale", 1 / (end - start));
}

void note_unsupplied(gl_uniforms *all, const char *name, const char *value) {
    char *entry = format_text("%s = %s", name, value);
    name_table_add(&all->unsupplied, entry);
    free(entry);
}

static void note_stand_in(gl_uniforms *all, const char *name, const gl_value *value) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&text, &size));
    for (size_t i = 0; i < value->count && i < MOST_LISTED_NUMBERS; i++) {
        fprintf(out, "%s%g", i > 0 ? "," : "", value->numbers[i]);
    }
    fclose(out);
    note_unsupplied(all, name, text);
    free(text);
}

const gl_value *read_value(gl_uniforms *all, const char *name) {
    size_t place = 0;
    const gl_value *value =
        name_table_find(&all->names, name, &place) ? &all->values.items[place] : NULL;
    if (!value) {
        note_unsupplied(all, name, "0");
    } else if (value->is_stand_in) {
        note_stand_in(all, name, value);
    }
    return value;
}

void supply_uniform(void *context, const shader_uniform *uniform, uint32_t *words) {
    gl_uniforms *all = context;
    if (uniform->initial && !has_name(&all->names, uniform->name)) {
        memcpy(words, uniform->initial, uniform->size * sizeof *words);
        note_unsupplied(all, uniform->name, "its default");
        return;
    }
    const gl_value *value = read_value(all, uniform->name);
    for (size_t i = 0; i < uniform->size; i++) {
        words[i] = value && i < value->count ? scalar_word(value->numbers[i], uniform->kind) : 0;
    }
}

void gl_uniforms_free(gl_uniforms *all) {
    for (size_t i = 0; i < all->values.count; i++) {
        free(all->values.items[i].numbers);
    }
    free(all->values.items);
    name_table_free(&all->names);
    name_table_free(&all->unsupplied);
}
