// Block semantic IDs: the Minecraft block that each node most resembles.
#ifndef SKINK_MATERIAL_BLOCKS_H
#define SKINK_MATERIAL_BLOCKS_H

#include "material/classifier.h"

// Sets each material's block_id to 1 more than the number of its block's name in `names`.
skink_status skink_assign_blocks(const skink_host *host, const skink_material_table_desc *desc,
                                 const skink_classifier *classifier, skink_node_material *materials,
                                 skink_text_set *names, skink_error *error);

#endif
