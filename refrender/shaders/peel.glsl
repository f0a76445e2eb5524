// Finds the nearest blended fragment in front of the solid scene, and behind the layer found last.

layout(binding = BINDING_SOLID_VISIBILITY) uniform utextureBuffer solid_visibility;

void peel_fragment() {
    int address = this_pixel().y * shot.camera.width + this_pixel().x;
    float near = fragment_nearness();
    uint rank = floatBitsToUint(near);
    uvec2 last = texelFetch(visibility, address).xy;
    bool behind_last = rank < last.y || (rank == last.y && id < last.x);
    if (rank < texelFetch(solid_visibility, address).y || (pass.peels != 0 && !behind_last)) {
        discard;
    }
    show_fragment(near);
}
