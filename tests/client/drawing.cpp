#include "drawing.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <fstream>

namespace {

constexpr char VERTEX_SHADER[] = R"(#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 uv2;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 custom0;
uniform vec3 lens;
out vec3 texel, tint, light;
out mat3 frame;
void main() {
    float depth = -position.z;
    gl_Position = vec4(position.xy * lens.xy + vec2(0, lens.z * depth), depth - 1.0, depth);
    texel = vec3(uv, uv2.x);
    tint = color.rgb;
    light = custom0.rgb;
    frame = mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal);
})";

constexpr char FRAGMENT_SHADER[] = R"(#version 300 es
precision highp float;
uniform highp sampler2DArray albedos, normals;
uniform bool is_flat_colour;
uniform float least_alpha;
in vec3 texel, tint, light;
in mat3 frame;
out vec4 pixel;
void main() {
    vec4 albedo = is_flat_colour ? vec4(1) : texture(albedos, texel);
    if (albedo.a < least_alpha) discard;
    vec2 lean = is_flat_colour ? vec2(0) : texture(normals, texel).xy * 2.0 - 1.0;
    vec3 normal = frame * vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.0)));
    float daylight = light.g * (0.55 + 0.45 * max(dot(normal, vec3(0.36, 0.8, 0.48)), 0.0));
    vec3 lamplight = light.r * vec3(0.9, 0.4, 0);
    pixel = vec4(albedo.rgb * tint * (daylight + lamplight) * light.b, albedo.a);
})";

void require(bool is_so, const char *problem) {
    if (!is_so) {
        throw std::runtime_error(problem);
    }
}

// A current context, with the frame as its surface.
struct Screen {
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);

    Screen() {
        const EGLint wanted[] = {EGL_SURFACE_TYPE,
                                 EGL_PBUFFER_BIT,
                                 EGL_RENDERABLE_TYPE,
                                 EGL_OPENGL_ES3_BIT,
                                 EGL_RED_SIZE,
                                 8,
                                 EGL_DEPTH_SIZE,
                                 24,
                                 EGL_NONE};
        const EGLint size[] = {EGL_WIDTH, FRAME_WIDTH, EGL_HEIGHT, FRAME_HEIGHT, EGL_NONE};
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        EGLConfig config;
        EGLint count = 0;
        require(eglInitialize(display, nullptr, nullptr) &&
                    eglChooseConfig(display, wanted, &config, 1, &count) && count == 1,
                "EGL has no driver for OpenGL ES 3");
        EGLSurface surface = eglCreatePbufferSurface(display, config, size);
        EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
        require(eglMakeCurrent(display, surface, surface, context), "EGL gave no context");
    }

    ~Screen() {
        eglReleaseThread();
        eglTerminate(display);
    }
};

GLuint use_shaders() {
    GLuint program = glCreateProgram();
    for (auto [stage, source] : {std::pair<GLenum, const char *>{GL_VERTEX_SHADER, VERTEX_SHADER},
                                 {GL_FRAGMENT_SHADER, FRAGMENT_SHADER}}) {
        GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "normals"), 1);
    glUniform3f(glGetUniformLocation(program, "lens"), 2 * FOCAL_PIXELS / FRAME_WIDTH,
                2 * FOCAL_PIXELS / FRAME_HEIGHT, 1 - 2 * HORIZON_ROW / FRAME_HEIGHT);
    return program;
}

GLuint upload(const skink_array &array, const skink_layer *layers, skink_image_kind kind) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, array.level_count, GL_RGBA8, array.width, array.height,
                   array.layer_count);
    for (uint32_t place = 0; place < array.layer_count; place++) {
        for (uint32_t level = 0; level < array.level_count; level++) {
            const skink_image &image = layers[array.layers[place]].mips[kind][level];
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, place, image.width, image.height, 1,
                            GL_RGBA, GL_UNSIGNED_BYTE, image.rgba);
        }
    }
    return texture;
}

// For each array, its albedos and its normal maps.
using Textures = std::vector<std::array<GLuint, 2>>;

Textures upload_all(const skink_content *content) {
    size_t layer_count = 0, array_count = 0;
    const skink_layer *layers = skink_content_layers(content, &layer_count);
    const skink_array *arrays = skink_content_arrays(content, &array_count);
    Textures textures;
    for (const skink_array &array : std::span(arrays, array_count)) {
        textures.push_back(
            {upload(array, layers, SKINK_IMAGE_ALBEDO), upload(array, layers, SKINK_IMAGE_NORMAL)});
    }
    return textures;
}

void use_material(GLuint program, const Textures &textures, const skink_material &material) {
    for (GLuint unit = 0; unit < 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures.at(material.array)[unit]);
    }
    const bool is_water = material.route == SKINK_ROUTE_WATER;
    glUniform1i(glGetUniformLocation(program, "is_flat_colour"), material.is_flat_colour);
    glUniform1f(glGetUniformLocation(program, "least_alpha"),
                is_water || material.is_far ? 0 : 0.5F);
    (is_water ? glEnable : glDisable)(GL_BLEND);
    (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
}

// OpenGL reads the arrays where the mesher wrote them.
void draw_surface(const skink_surface &surface) {
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, surface.positions);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, surface.normals);
    glVertexAttribPointer(2, 4, GL_FLOAT, GL_FALSE, 0, surface.tangents);
    glVertexAttribPointer(3, 2, GL_FLOAT, GL_FALSE, 0, surface.uvs);
    glVertexAttribPointer(4, 2, GL_FLOAT, GL_FALSE, 0, surface.uv2s);
    glVertexAttribPointer(5, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, surface.colors);
    glVertexAttribPointer(6, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, surface.custom0);
    glDrawElements(GL_TRIANGLES, surface.index_count, GL_UNSIGNED_INT, surface.indices);
}

void begin_frame() {
    for (GLuint attribute = 0; attribute <= 6; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL); // so that an overlay shows over its base
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glClearColor(0.6F, 0.8F, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void save_frame(const std::string &path) {
    std::vector<std::array<char, 4>> row(FRAME_WIDTH);
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << FRAME_WIDTH << " " << FRAME_HEIGHT << " 255\n";
    for (int y = FRAME_HEIGHT - 1; y >= 0; y--) {
        glReadPixels(0, y, FRAME_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        for (const auto &pixel : row) {
            file.write(pixel.data(), 3);
        }
    }
    require(glGetError() == GL_NO_ERROR, "OpenGL refused a call");
    require(file.flush().good(), "the frame cannot be written");
}

} // namespace

void draw(const skink_content *content, const Terrain &terrain, const std::string &path) {
    const Screen screen;
    const GLuint program = use_shaders();
    const Textures textures = upload_all(content);
    begin_frame();
    for (int route = 0; route < SKINK_ROUTE_COUNT; route++) { // what is blended comes late
        for (const auto &[piece, mesh] : terrain.meshes()) {
            for (const auto &[material, surface] : std::span(mesh.surfaces, mesh.surface_count)) {
                if (material.route == route) {
                    use_material(program, textures, material);
                    draw_surface(surface);
                }
            }
        }
    }
    save_frame(path);
}
