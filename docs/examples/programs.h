// OpenGL 4.5 without a window, and Skink's shaders as its programs.
#ifndef PROGRAMS_H
#define PROGRAMS_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <skink/skink.h>

// Compiles every shader.
void start_opengl(void);

// By the name of its fragment shader, such as "water".
GLuint use_program(const char *name);

// In every program that has the uniform.
void set_int(const char *name, int value);
void set_float(const char *name, double value);
void set_vec3(const char *name, skink_vector value);

// The shaders' axes are Luanti's with z mirrored.
static inline skink_vector mirrored(skink_vector v, double scale) {
    return (skink_vector){v.x * scale, v.y * scale, -v.z * scale};
}

#endif
