// A near portal keeps its frame contacts in UV2.x, where a scene expects a layer.
#ifndef SCENE_PORTALS_H
#define SCENE_PORTALS_H

#include <skink/near.h>

// Puts a portal's layer in UV2.x, and returns the contacts that were there, to be freed. NULL for
// any other material.
uint8_t *take_portal_contacts(const skink_material *material, skink_surface *mesh);

#endif
