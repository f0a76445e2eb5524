#include "scene/portals.h"

#include "support/memory.h"

uint8_t *take_portal_contacts(const skink_material *material, skink_surface *mesh) {
    if (material->route != SKINK_ROUTE_PORTAL && material->route != SKINK_ROUTE_END_PORTAL) {
        return NULL;
    }
    uint8_t *contacts = allocate(mesh->vertex_count, sizeof *contacts);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        contacts[vertex] = (uint8_t)mesh->uv2s[2 * vertex];
        mesh->uv2s[2 * vertex] = (float)material->portal_layer;
    }
    return contacts;
}
