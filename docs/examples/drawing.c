#include "drawing.h"

#include "host.h"
#include "programs.h"

#include <string.h>

enum {
    RECORDS_UNIT = SKINK_IMAGE_KIND_COUNT, // the three kinds of image come first
    RADIANCE_UNIT,
    ATTRIBUTES = 8,
};

typedef struct texture_array {
    GLuint textures[RECORDS_UNIT + 1];
    uint32_t layer_count;
} texture_array;

typedef struct uploaded_surface {
    skink_lod_region region;
    int32_t origin[3];
    skink_draw draws[SKINK_MOST_DRAWS];
    size_t draw_count;
    GLuint vertices;
    GLuint buffers[ATTRIBUTES + 1];
    GLsizei index_count;
} uploaded_surface;

static texture_array *arrays;
static size_t array_count;
static uploaded_surface *surfaces;
static size_t surface_count;

// Nothing is filtered: the shaders fetch each texel.
static GLuint new_texture(GLenum target) {
    GLuint texture = 0;
    glCreateTextures(target, 1, &texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static GLuint new_flat_texture(GLenum format, GLsizei width, GLsizei height) {
    GLuint texture = new_texture(GL_TEXTURE_2D);
    glTextureStorage2D(texture, 1, format, width, height);
    return texture;
}

static void resize_array(const skink_array *shape, texture_array *array) {
    glDeleteTextures(RECORDS_UNIT + 1, array->textures);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        array->textures[kind] = new_texture(GL_TEXTURE_2D_ARRAY);
        glTextureStorage3D(array->textures[kind], (GLsizei)shape->level_count, GL_RGBA8,
                           (GLsizei)shape->width, (GLsizei)shape->height,
                           (GLsizei)shape->layer_count);
    }
    array->textures[RECORDS_UNIT] =
        new_flat_texture(GL_RGBA32UI, SKINK_RECORD_TEXELS, (GLsizei)shape->layer_count);
    array->layer_count = shape->layer_count;
}

static void upload_images(const skink_layer *layer, const texture_array *array) {
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        for (uint32_t level = 0; level < layer->level_count; level++) {
            const skink_image *mip = &layer->mips[kind][level];
            glTextureSubImage3D(array->textures[kind], (GLint)level, 0, 0,
                                (GLint)layer->index_in_array, (GLsizei)mip->width,
                                (GLsizei)mip->height, 1, GL_RGBA, GL_UNSIGNED_BYTE, mip->rgba);
        }
    }
}

void upload_content(const skink_content *content) {
    size_t count = 0;
    const skink_array *shapes = skink_content_arrays(content, &count);
    for (uint32_t i = 0; i < count; i++) {
        arrays = i < array_count ? arrays : grow(arrays, &array_count, sizeof *arrays);
        bool has_grown = arrays[i].layer_count != shapes[i].layer_count;
        if (has_grown) {
            resize_array(&shapes[i], &arrays[i]);
        }
        for (uint32_t place = 0; place < shapes[i].layer_count; place++) {
            skink_array_place held = skink_array_layer(content, i, place);
            glTextureSubImage2D(arrays[i].textures[RECORDS_UNIT], 0, 0, (GLint)place,
                                SKINK_RECORD_TEXELS, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                                held.record.words);
            if (has_grown || held.is_new) {
                upload_images(held.layer, &arrays[i]);
            }
        }
    }
}

// The arrays go to OpenGL as they are.
static void upload_surface(const skink_surface *from, uploaded_surface *to) {
    const struct {
        const void *values;
        GLint count;
        GLenum type;
    } attributes[ATTRIBUTES] = {{from->positions, 3, GL_FLOAT},
                                {from->normals, 3, GL_FLOAT},
                                {from->tangents, 4, GL_FLOAT},
                                {from->uvs, 2, GL_FLOAT},
                                {from->uv2s, 2, GL_FLOAT},
                                {from->colors, 4, GL_UNSIGNED_BYTE},
                                {from->custom0, 4, GL_UNSIGNED_BYTE},
                                {from->custom1, 3, GL_FLOAT}};
    glCreateVertexArrays(1, &to->vertices);
    glCreateBuffers(ATTRIBUTES + 1, to->buffers);
    for (GLuint i = 0; i < ATTRIBUTES && attributes[i].values; i++) {
        GLsizei bytes = attributes[i].count * (attributes[i].type == GL_FLOAT ? 4 : 1);
        glNamedBufferStorage(to->buffers[i], (GLsizeiptr)bytes * from->vertex_count,
                             attributes[i].values, 0);
        glVertexArrayVertexBuffer(to->vertices, i, to->buffers[i], 0, bytes);
        glVertexArrayAttribFormat(to->vertices, i, attributes[i].count, attributes[i].type, GL_TRUE,
                                  0);
        glEnableVertexArrayAttrib(to->vertices, i);
    }
    to->index_count = (GLsizei)from->index_count;
    glNamedBufferStorage(to->buffers[ATTRIBUTES], (GLsizeiptr)4 * to->index_count, from->indices,
                         0);
    glVertexArrayElementBuffer(to->vertices, to->buffers[ATTRIBUTES]);
}

void upload_piece(const skink_content *content, const skink_piece *piece) {
    size_t kept = 0;
    for (size_t i = 0; i < surface_count; i++) {
        if (memcmp(&surfaces[i].region, &piece->region, sizeof piece->region) == 0) {
            glDeleteVertexArrays(1, &surfaces[i].vertices);
            glDeleteBuffers(ATTRIBUTES + 1, surfaces[i].buffers);
        } else {
            surfaces[kept++] = surfaces[i];
        }
    }
    surface_count = kept;
    for (size_t i = 0; i < piece->mesh.surface_count; i++) {
        surfaces = grow(surfaces, &surface_count, sizeof *surfaces);
        uploaded_surface *added = &surfaces[surface_count - 1];
        added->region = piece->region;
        memcpy(added->origin, piece->origin, sizeof added->origin);
        added->draw_count = skink_surface_draws(content, &piece->mesh.surfaces[i], added->draws);
        upload_surface(&piece->mesh.surfaces[i].surface, added);
    }
}

static void draw_surface(const uploaded_surface *surface, const skink_draw *draw,
                         const int32_t origin[3]) {
    GLuint program = use_program(draw->shader);
    glUniform4uiv(glGetUniformLocation(program, "style"), 1, draw->style);
    glUniform3f(glGetUniformLocation(program, "piece_offset"),
                (float)(surface->origin[0] - origin[0]), (float)(surface->origin[1] - origin[1]),
                (float)(origin[2] - surface->origin[2]));
    (draw->is_double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glBindTextures(0, RECORDS_UNIT + 1, arrays[draw->array].textures);
    glBindVertexArray(surface->vertices);
    glDrawElements(GL_TRIANGLES, surface->index_count, GL_UNSIGNED_INT, NULL);
}

// The nearest pieces came first, so blended surfaces go in reverse. A real client sorts them.
static void draw_surfaces(const int32_t origin[3], bool blended) {
    glDepthMask(!blended);
    for (size_t i = 0; i < surface_count; i++) {
        const uploaded_surface *surface = &surfaces[blended ? surface_count - 1 - i : i];
        for (size_t j = 0; j < surface->draw_count; j++) {
            if (surface->draws[j].is_blended == blended) {
                draw_surface(surface, &surface->draws[j], origin);
            }
        }
    }
}

static void cover_frame(const char *shader) {
    GLuint no_vertices = 0;
    glCreateVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    use_program(shader);
    glDisable(GL_BLEND);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDeleteVertexArrays(1, &no_vertices);
}

static void draw_radiance(const int32_t origin[3], int width, int height, GLuint radiance) {
    const GLuint scratch[] = {new_flat_texture(GL_DEPTH_COMPONENT32F, width, height),
                              new_flat_texture(GL_RGBA32F, width, height)};
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, radiance, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, scratch[0], 0);
    glViewport(0, 0, width, height);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &(float){0});
    cover_frame("sky");

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    draw_surfaces(origin, false);

    glCopyTextureSubImage2D(scratch[1], 0, 0, 0, 0, 0, width, height);
    glBindTextureUnit(RADIANCE_UNIT, scratch[1]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    draw_surfaces(origin, true);
    glDeleteTextures(2, scratch);
}

void draw_frame(const int32_t origin[3], int width, int height, int supersample, uint8_t *rgb) {
    const GLuint targets[] = {
        new_flat_texture(GL_RGBA32F, width * supersample, height * supersample),
        new_flat_texture(GL_RGBA8, width, height)};
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    draw_radiance(origin, width * supersample, height * supersample, targets[0]);

    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, targets[1], 0);
    glViewport(0, 0, width, height);
    glBindTextureUnit(RADIANCE_UNIT, targets[0]);
    set_int("supersample", supersample);
    cover_frame("tone");
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(2, targets);
    if (glGetError() != GL_NO_ERROR) {
        quit("OpenGL refused a call");
    }
}
