// A client with a shadow map puts its own in place of this file.

bool sun_is_blocked(vec3 position, vec3 normal) {
    return false;
}
