#include "programs.h"

#include "host.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

static const char *const names[] = {"sky", "tone",  "node", "gem",    "glass",
                                    "ice", "water", "lava", "portal", "end_portal"};

enum {
    SCREEN_PASSES = 2, // which come first
    PROGRAMS = sizeof names / sizeof *names,
};

static GLuint programs[PROGRAMS];

static void attach(GLuint program, GLenum stage, const char *name, const char *ending) {
    static char text[1 << 20];
    (void)snprintf(text, sizeof text, "%s/%s%s", SHADER_FOLDER, name, ending);
    FILE *file = fopen(text, "rb");
    if (!file) {
        quit("a shader is missing from " SHADER_FOLDER);
    }
    GLint size = (GLint)fread(text, 1, sizeof text, file);
    (void)fclose(file);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &(const char *){text}, &size);
    glCompileShader(shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled) {
        (void)fprintf(stderr, "%s%s: ", name, ending);
        glGetShaderInfoLog(shader, sizeof text, NULL, text);
        quit(text);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex, ".vert");
    attach(program, GL_FRAGMENT_SHADER, fragment, ".frag");
    glLinkProgram(program);
    GLint is_linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[SKINK_MESSAGE_BYTES];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        quit(log);
    }
    return program;
}

void start_opengl(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    EGLContext context = eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, version)
                             : NULL;
    if (!context || !eglMakeCurrent(display, NULL, NULL, context)) {
        quit("there is no OpenGL 4.5");
    }
    for (size_t i = 0; i < PROGRAMS; i++) {
        programs[i] = link_program(i < SCREEN_PASSES ? "screen" : "mesh", names[i]);
    }
}

GLuint use_program(const char *name) {
    size_t i = 0;
    while (strcmp(names[i], name) != 0) {
        i++;
    }
    glUseProgram(programs[i]);
    return programs[i];
}

void set_int(const char *name, int value) {
    for (size_t i = 0; i < PROGRAMS; i++) {
        glProgramUniform1i(programs[i], glGetUniformLocation(programs[i], name), value);
    }
}

void set_float(const char *name, double value) {
    for (size_t i = 0; i < PROGRAMS; i++) {
        glProgramUniform1f(programs[i], glGetUniformLocation(programs[i], name), (float)value);
    }
}

void set_vec3(const char *name, skink_vector value) {
    for (size_t i = 0; i < PROGRAMS; i++) {
        glProgramUniform3f(programs[i], glGetUniformLocation(programs[i], name), (float)value.x,
                           (float)value.y, (float)value.z);
    }
}
