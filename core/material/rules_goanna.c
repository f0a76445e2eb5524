// Goanna's own classifier, faults and all. Every step decides at once, so the first match wins.
#include "material/rules.h"

static const skink_rule ice[] = {
    {ICE, 1, "ice"},
};

static const skink_rule footsteps[] = {
    {STONE, 1, "default_hard_footstep default_stone_footstep"},
    {LEAVES, 1, "default_grass_footstep"},
    {SOIL, 1, "default_dirt_footstep"},
    {CLOTH, 1, "default_wool_footstep default_cloth_footstep"},
    {WOOD, 1, "default_wood_footstep"},
    {METAL, 1, "default_metal_footstep"},
    {GLASS, 1, "default_glass_footstep"},
    {SAND, 1, "default_sand_footstep"},
    {GRAVEL, 1, "default_gravel_footstep"},
    {ICE, 1, "default_ice_footstep"},
    {SNOW, 1, "default_snow_footstep"},
};

static const skink_rule footstep_parts[] = {
    {SNOW, 1, "snow"},           {CLOTH, 1, "cloth wool"}, {METAL, 1, "metal"},
    {GLASS, 1, "glass"},         {WOOD, 1, "wood"},        {STONE, 1, "stone hard"},
    {LEAVES, 1, "grass leaves"}, {SAND, 1, "sand"},        {GRAVEL, 1, "gravel"},
    {SOIL, 1, "dirt"},           {ICE, 1, "ice"},
};

static const skink_rule groups[] = {
    {STONE, 1, "material_stone"},
    {WOOD, 1, "material_wood"},
    {GLASS, 1, "material_glass"},
    {SAND, 1, "material_sand"},
    {WOOD, 1, "axey"},
    {CLOTH, 1, "shearsy"},
    {SOIL, 1, "hoey"},
    {STONE, 1, "cracky"},
    {SOIL, 1, "crumbly"},
    {WOOD, 1, "choppy"},
    {LEAVES, 1, "snappy"},
    {SAND, 1, "sand"},
    {SOIL, 1, "soil"},
    {SNOW, 1, "snowy"},
    {LEAVES, 1, "leaves"},
    {WOOD, 1, "wood"},
    {STONE, 1, "stone"},
    {GLASS, 1, "glass"},
    {CLOTH, 1, "wool"},
    {WOOD, 1, "tree"},
};

static const skink_rule drawtypes[] = {
    {LEAVES, 1, "plantlike plantlike_rooted allfaces allfaces_optional firelike"},
    {GLASS, 1, "glasslike glasslike_framed glasslike_framed_optional"},
};

static const skink_rule name_parts[] = {
    {SNOW, 1, "snow"},
    {ICE, 1, "ice"},
    {GLASS, 1, "glass"},
    {CLOTH, 1, "wool carpet cloth"},
    {LEAVES, 1, "leaves leaf sapling flower grass fern vine bush mushroom"},
    {GRAVEL, 1, "gravel"},
    {SAND, 1, "sand"},
    {SOIL, 1, "dirt soil mud clay podzol mycelium"},
    {WOOD, 1, "plank wood log tree fence door"},
    {METAL, 1, "iron gold steel netherite"},
    {CLOTH, 1, "leather"},
    {GLASS, 1, "diamond"},
    {METAL, 1, "copper metal anvil rail lantern chain"},
    {STONE, 1,
     "stone brick cobble ore obsidian rock granite andesite diorite deepslate netherrack basalt "
     "concrete terracotta quartz prismarine furnace glowstone"},
};

static const skink_vocabulary vocabularies[] = {
    {"ice", ITEMS(ice)},
    {"footsteps", ITEMS(footsteps)},
    {"footstep_parts", ITEMS(footstep_parts)},
    {"groups", ITEMS(groups)},
    {"drawtypes", ITEMS(drawtypes)},
    {"name_parts", ITEMS(name_parts)},
};

static const skink_rule_step steps[] = {
    {SKINK_SIGNAL_NAME, SKINK_MATCH_WORD, "ice"},
    {SKINK_SIGNAL_FOOTSTEP, SKINK_MATCH_EXACT, "footsteps"},
    {SKINK_SIGNAL_FOOTSTEP, SKINK_MATCH_SUBSTRING, "footstep_parts"},
    {SKINK_SIGNAL_GROUP, SKINK_MATCH_EXACT, "groups", .any_rating = true},
    {SKINK_SIGNAL_DRAWTYPE, SKINK_MATCH_EXACT, "drawtypes"},
    {SKINK_SIGNAL_NAME, SKINK_MATCH_SUBSTRING, "name_parts", .for_items = true},
};

const skink_rules *skink_goanna_rules(void) {
    static const skink_rules rules = {
        .steps = ITEMS(steps),
        .vocabularies = ITEMS(vocabularies),
        .texture_vote = SKINK_VOTE_FLAT,
    };
    return &rules;
}
