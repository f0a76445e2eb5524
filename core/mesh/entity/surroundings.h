// The nodes about an entity.
#ifndef SKINK_MESH_ENTITY_SURROUNDINGS_H
#define SKINK_MESH_ENTITY_SURROUNDINGS_H

#include "mesh/entity/placement.h"

typedef struct nearby_node {
    skink_light_traits traits; // `absent` where the map is unknown
    uint8_t param1;
} nearby_node;

nearby_node skink_node_holding(const skink_neighbourhood *map, const skink_light_table *traits,
                               dvec3 point);

#endif
