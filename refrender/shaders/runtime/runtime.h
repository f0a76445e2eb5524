// What the program and the runtime agree on. Both include this file.
#ifndef SKINK_RUNTIME_H
#define SKINK_RUNTIME_H

#define SKINK_WORKGROUP_LANES 64
#define SKINK_UNIFORM_WORDS 16384

// One uniform buffer, then storage buffers, then texel buffers. Lavapipe reads a texel buffer
// several times faster than a storage buffer, and it may be larger.
#define SKINK_BINDING_UNIFORMS 0
#define SKINK_BINDING_STATUS 1
#define SKINK_BINDING_RESULTS 2
#define SKINK_FIRST_TEXEL_BINDING 5
#define SKINK_BINDING_IMAGES 5
#define SKINK_BINDING_GL_WORDS 6 // these two, for runtime/opengl.comp alone
#define SKINK_BINDING_GL_INPUTS 7
#define SKINK_BINDING_COUNT 21

// Where texel buffers are small, storage buffers stand in for them. A push constant then has a
// field for each binding, with the binary logarithm of its texels' words.
#define SKINK_TEXEL_SIZE_BITS 2
#define SKINK_TEXEL_SIZE_SHIFT(binding)                                                            \
    (SKINK_TEXEL_SIZE_BITS * ((binding)-SKINK_FIRST_TEXEL_BINDING))

// Of all the loops of one invocation together. Mesa 22 silently ends them after 65,535.
#define SKINK_MOST_ITERATIONS 60000u
#define SKINK_ALARM_IN_NO_LOOP 0xFFFFFFFFu

#define SKINK_PRINT_WORDS 16384u

// A sampler is its number, above these bits.
#define SKINK_SAMPLER_1D 1u
#define SKINK_SAMPLER_3D 2u
#define SKINK_SAMPLER_CUBE 4u
#define SKINK_SAMPLER_ARRAY 8u
#define SKINK_SAMPLER_COMPARES 16u
#define SKINK_SAMPLER_NEAREST 32u
#define SKINK_SAMPLER_CLAMP 64u
#define SKINK_SAMPLER_MIRROR 128u
#define SKINK_SAMPLER_NO_MIPS 256u
#define SKINK_SAMPLER_ANISOTROPIC 512u
#define SKINK_SAMPLER_SRGB 1024u
#define SKINK_SAMPLER_FOUR_TAPS 2048u
#define SKINK_SAMPLER_OF_LAYERS 4096u // it reads the scene's albedos, or with one of these its maps
#define SKINK_SAMPLER_OF_NORMALS 8192u
#define SKINK_SAMPLER_OF_SPECULARS 16384u
#define SKINK_SAMPLER_PLAIN 32768u // all its texels are alike
#define SKINK_SAMPLER_BYTES 65536u // these two: a texel is one word, of four bytes or a float
#define SKINK_SAMPLER_SINGLE 131072u
#define SKINK_SAMPLER_NUMBER_SHIFT 24

#define SKINK_ARRAY_LAYERS 256 // that such a sampler has

// Each sampler has a row of the uniform skink_mips. An entry is a mip's first texel, width, height,
// and depth or layers. The row's last entry holds the number of mips.
#define SKINK_SAMPLER_SLOTS 64
#define SKINK_MIP_SLOTS 16

// The features of a fragment shader of OpenGL's that only says which fragments are kept.
#define SKINK_GL_COVERAGE 1u
#define SKINK_GL_ALPHA_TEST 2u
#define SKINK_GL_DISCARDED 0xFFFFFFFFu

// Of the word that holds a fragment's column and row.
#define SKINK_GL_HELPER 0x80000000u
#define SKINK_GL_FRONT 0x8000u

#endif
