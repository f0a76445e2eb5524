// In place of pixel.glsl.

layout(binding = 4) uniform sampler2D backdrop; // radiance and range, before anything is blended

struct Pixel {
    ivec2 at;
    uint triangle;
    bool is_helper;
};

vec4 load_radiance(Pixel pixel, int condition) {
    return texelFetch(backdrop, pixel.at, 0);
}
