#version 450
// The program has already transformed, clipped and snapped each corner.

layout(location = 0) in vec2 position;
layout(location = 1) in uint triangle;
layout(location = 0) flat out uint id;

void main() {
    id = triangle;
    gl_Position = vec4(position, 0.5, 1.0);
}
