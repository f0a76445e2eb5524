// A wall plate: an entity's surface, lit as the wall that it lies on.
#include "entity_surface.glsl"

void material(Fragment f, inout Surface surface) {
    apply_skin(f, surface);
}
