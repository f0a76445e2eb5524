#version 450
#include "visibility.glsl"

void main() {
    show_fragment(fragment_nearness());
}
