// The default table. Every signal votes, in proportion to how far it can be trusted: a material in
// the name is worth 30 points and one in the tiles 24, against 32 for a footstep that an author had
// to choose and 10 to 14 for one that comes by default.
#include "material/rules.h"

#include "material/rules_default_words.h"

static const skink_rule liquids[] = {
    {NONE, 1, "source flowing", DRAWN(LIQUID) | DRAWN(FLOWINGLIQUID)},
};

static const skink_rule invisible[] = {
    {NONE, 1, "airlike"},
};

static const skink_rule footsteps[] = {
    {SNOW, 32, "snow"},
    {ICE, 32, "ice"},
    {METAL, 32, "metal steel iron copper chain anvil"},
    {CLOTH, 28, "cloth wool carpet fabric"},
    {GLASS, 24, "glass crystal amethyst"},
    {SAND, 22, "sand"},
    {GRAVEL, 22, "gravel"},
    {WOOD, 14, "wood tree plank bamboo"},
    {STONE, 13, "stone hard rock brick concrete"},
    {SOIL, 13, "dirt mud soil"},
    {LEAVES, 10, "grass leaves leaf plant moss"},
};

// Groups that say what a node is.
static const skink_rule kinds[] = {
    {LEAVES, 40, "tree", SPRITES},
    {LEAVES, 70, "leaves sapling flora flower"},
    {LEAVES, 45, "plant seed vines vine growing crop mushroom seagrass kelp", FOLIAGE},
    {LEAVES, 25, "plant seed vines vine leafdecay"},
    {NONE, 40, "fire", SPRITES},
    {WOOD, 40, "tree"},
    {WOOD, 30, "wood material_wood wood_slab wood_stairs fence_wood planks"},
    {STONE, 30, "stone material_stone cobble sandstone ore"},
    {GLASS, 30, "glass material_glass vessel"},
    {METAL, 30, "metal material_metal"},
    {CLOTH, 30, "wool carpet"},
    {ICE, 30, "ice"},
    {SAND, 25, "sand material_sand"},
    {SOIL, 25, "soil dirt spreading_dirt_type grass_block"},
    {GRAVEL, 25, "gravel"},
    {SNOW, 12, "snowy snow"},
    {CLOTH, 12, "bed"},
};

// Groups that say how it breaks.
static const skink_rule digging[] = {
    {SOIL, 11, "crumbly shovely"},
    {WOOD, 4, "choppy axey"},
    {STONE, 4, "cracky pickaxey"},
    {CLOTH, 3, "shearsy_wool"},
    {LEAVES, 3, "snappy", FOLIAGE | DRAWN(SIGNLIKE)},
    {LEAVES, 3, "shearsy hoey"},
};

static const skink_rule drawtypes[] = {
    {NONE, 45, "firelike"},
    {LEAVES, 26, "plantlike plantlike_rooted"},
    {METAL, 24, "raillike"},
    {NONE, 20, "liquid flowingliquid"},
    {LEAVES, 20, "allfaces_optional"},
    {GLASS, 12, "glasslike_framed glasslike_framed_optional"},
    {GLASS, 9, "glasslike"},
    {LEAVES, 8, "allfaces"},
    {WOOD, 4, "fencelike"},
};

static const skink_vocabulary vocabularies[] = {
    {"liquids", ITEMS(liquids)}, {"invisible", ITEMS(invisible)}, {"footsteps", ITEMS(footsteps)},
    {"kinds", ITEMS(kinds)},     {"digging", ITEMS(digging)},     {"drawtypes", ITEMS(drawtypes)},
    {"words", ITEMS(words)},
};

static const skink_rule_step steps[] = {
    {SKINK_SIGNAL_DRAWTYPE, SKINK_MATCH_EXACT, "invisible"},
    {SKINK_SIGNAL_LIQUID, SKINK_MATCH_EXACT, "liquids"},
    {SKINK_SIGNAL_FOOTSTEP, SKINK_MATCH_PHRASE, "footsteps", 1},
    {SKINK_SIGNAL_GROUP, SKINK_MATCH_EXACT, "kinds", 1},
    {SKINK_SIGNAL_GROUP, SKINK_MATCH_EXACT, "digging", 1},
    {SKINK_SIGNAL_DRAWTYPE, SKINK_MATCH_EXACT, "drawtypes", 1},
    {SKINK_SIGNAL_NAME, SKINK_MATCH_PHRASE, "words", 5, .for_items = true},
    {SKINK_SIGNAL_TILES, SKINK_MATCH_PHRASE, "words", 4},
    {SKINK_SIGNAL_DESCRIPTION, SKINK_MATCH_PHRASE, "words", 3},
    {SKINK_SIGNAL_MOD, SKINK_MATCH_PHRASE, "words", 1},
};

static const skink_block_form forms[] = {
    {"fence_gate", "fence_gate gate"},
    {"trapdoor", "trapdoor"},
    {"door", "door"},
    {"stairs", "stair stairs"},
    {"slab", "slab double_slab"},
    {"button", "button"},
    {"pressure_plate", "pressure_plate pressure"},
    {"sign", "sign"},
    {"ladder", "ladder"},
    {"torch", "torch"},
    {"fence", "fence"},
    {"pane", "pane"},
    {"carpet", "carpet"},
    {"bed", "bed"},
    {"wall", "wall"},
};

const skink_rules *skink_default_rules(void) {
    static const skink_rules rules = {
        .steps = ITEMS(steps),
        .vocabularies = ITEMS(vocabularies),
        .forms = ITEMS(forms),
        .texture_vote = SKINK_VOTE_OWNERS,
    };
    return &rules;
}
