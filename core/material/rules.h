// The built-in tables, and the shorthand that they are written in.
#ifndef SKINK_MATERIAL_RULES_H
#define SKINK_MATERIAL_RULES_H

#include "skink/rules.h"

#define ITEMS(array) array, sizeof(array) / sizeof((array)[0])

#define NONE SKINK_CLASS_NONE
#define STONE SKINK_CLASS_STONE
#define WOOD SKINK_CLASS_WOOD
#define LEAVES SKINK_CLASS_LEAVES
#define GLASS SKINK_CLASS_GLASS
#define SAND SKINK_CLASS_SAND
#define GRAVEL SKINK_CLASS_GRAVEL
#define SNOW SKINK_CLASS_SNOW
#define ICE SKINK_CLASS_ICE
#define SOIL SKINK_CLASS_SOIL
#define METAL SKINK_CLASS_METAL
#define CLOTH SKINK_CLASS_CLOTH

#define DRAWN(drawtype) SKINK_DRAW_BIT(SKINK_DRAW_##drawtype)
#define SPRITES (DRAWN(PLANTLIKE) | DRAWN(PLANTLIKE_ROOTED) | DRAWN(FIRELIKE))
#define FOLIAGE (SPRITES | DRAWN(ALLFACES) | DRAWN(ALLFACES_OPTIONAL))

const skink_rules *skink_default_rules(void);
const skink_rules *skink_goanna_rules(void);

#endif
