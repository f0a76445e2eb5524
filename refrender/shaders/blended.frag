#version 450
#include "visibility.glsl"

#include "peel.glsl"

void main() {
    peel_fragment();
}
