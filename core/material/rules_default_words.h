// The words of the default table, for rules_default.c alone. They are English, never a node's name.
#ifndef SKINK_MATERIAL_RULES_DEFAULT_WORDS_H
#define SKINK_MATERIAL_RULES_DEFAULT_WORDS_H

#include "material/rules.h"

// How surely a word names a material. The heaviest word of a phrase speaks for it.
enum {
    HINT = 1,       // as often made of something else
    USUAL = 2,      // a thing that is mostly made of it: a door
    OBJECT = 3,     // a thing that is nearly always made of it: a brick
    COLOR = 4,      // a material that is also a colour or an ornament: silver
    MATERIAL = 6,   // steel
    OVERRIDING = 8, // it outweighs a material on either side: iron ore
};

#define GROUND (DRAWN(NORMAL) | DRAWN(NODEBOX))

static const skink_rule words[] = {
    // Words whose meaning hangs on the drawtype come first, since a word's first listing holds.
    {LEAVES, MATERIAL, "tree cotton bamboo coral tube_coral wart cane stem stalk root branch twig",
     FOLIAGE},
    {LEAVES, USUAL,
     "oak birch pine spruce acacia aspen maple willow cherry palm fir cedar mangrove jungle beech "
     "redwood sequoia chestnut walnut olive banana coconut rubber hemp flax jute",
     FOLIAGE},
    {NONE, MATERIAL, "fire flame smoke spark", SPRITES},
    {STONE, USUAL, "spike", SPRITES},
    {SOIL, COLOR, "grass", GROUND},

    // Rocks and minerals
    {STONE, OVERRIDING, "ore"},
    {STONE, MATERIAL,
     "stone rock cobble cobblestone cobbled boulder bedrock sandstone limestone slate deepslate "
     "granite marble basalt andesite diorite gneiss schist shale gabbro rhyolite dacite tuff "
     "pumice scoria travertine dolomite chalk flint chert quartzite serpentine serpentinite "
     "soapstone mudstone siltstone claystone ironstone conglomerate breccia porphyry peridotite "
     "kimberlite pegmatite phyllite laterite bauxite gypsum alabaster calcite feldspar mica talc "
     "netherrack rack prismarine purpur concrete cement mortar asphalt tarmac terracotta terrazzo "
     "porcelain ceramic earthenware stoneware stucco masonry stalactite stalagmite dripstone "
     "flowstone speleothem meteorite fossil graphite anthracite lignite cinnabar galena hematite "
     "magnetite pyrite lapis lazuli baked_clay hardened_clay fired_clay burnt_clay glazed_clay "
     "stained_clay clay_brick clay_pot clay_tile sand_brick sand_stone portal_frame gold_vein "
     "iron_vein tube_coral lava_crust hard_clay ender_chest mineral mud_brick"},
    {STONE, COLOR,
     "quartz coal sulfur sulphur brimstone plaster adobe jade jasper agate onyx turquoise sodalite "
     "howlite obsidian malachite azurite"},
    {STONE, OBJECT,
     "brick brickwork furnace kiln forge hearth fireplace chimney pavement paver paving cairn "
     "grave gravestone tombstone headstone tomb sarcophagus statue gargoyle obelisk altar fountain "
     "bone skull skeleton pottery urn vase amphora flowerpot flower_pot plant_pot crucible toilet "
     "bathtub salt magma slag cinder geode sidewalk curb kerb mosaic quern charcoal"},
    {STONE, USUAL,
     "coral redstone pillar column pedestal road sink basin dispenser dropper observer comparator "
     "repeater delayer piston"},
    {STONE, HINT, "tile roof arch well pot"},

    // Woods, and what is made of them
    {WOOD, MATERIAL,
     "wood wooden plank planking log timber lumber trunk tree bark plywood hardwood driftwood "
     "parquet floorboard stump hyphae wicker rattan cork mahogany teak"},
    {WOOD, COLOR, "bamboo"},
    {WOOD, OBJECT,
     "bookshelf bookshelves bookcase shelf shelves crate barrel keg cask cupboard wardrobe dresser "
     "renderer nightstand workbench worktable crafting_table pallet beehive hive composter loom "
     "lectern easel trellis palisade wattle shingle stick twig branch root torch campfire piano "
     "jukebox noteblock note_block scaffolding chessboard coffin trough barricade basket"},
    {WOOD, USUAL,
     "oak birch pine spruce acacia aspen maple willow cherry palm fir cedar mangrove beech elm "
     "alder poplar larch yew sequoia baobab chestnut walnut hickory ebony eucalyptus cypress "
     "sycamore linden rowan sakura chest chair table desk bench stool cabinet fence ladder board "
     "shutter banister raft boat cart wagon"},
    {WOOD, HINT, "door trapdoor gate sign frame beam post box stem painting wheel"},

    // Plants and crops
    {LEAVES, OVERRIDING, "leaves sapling seedling foliage"},
    {LEAVES, MATERIAL,
     "leaf needles frond flower blossom bloom petal plant bush shrub hedge grass fern vine ivy "
     "liana creeper_vine weed seaweed kelp algae reed sedge cattail bulrush papyrus sprout seed "
     "crop herb lily waterlily lilypad cactus cacti succulent straw hay thatch thatched bramble "
     "thistle nettle clover sugar_cane"},
    {LEAVES, COLOR, "moss lichen"},
    {LEAVES, OBJECT,
     "mushroom shroom fungus fungi toadstool tulip daisy dandelion poppy orchid geranium viola "
     "iris lotus sunflower peony lilac lavender heather hyacinth allium chrysanthemum marigold "
     "daffodil hibiscus foxglove bluebell aloe agave wheat barley oat rye rice corn maize potato "
     "carrot beetroot onion garlic cabbage lettuce spinach tomato cucumber pepper bean pea pumpkin "
     "melon gourd berry berries grape fruit wreath garland bonsai"},
    {LEAVES, HINT, "rose apple pear plum peach lemon banana coconut nut acorn cocoa wart bud"},

    // Glass and gems
    {GLASS, MATERIAL, "glass glassy plexiglass mirror tube"},
    {GLASS, COLOR, "crystal pane"},
    {GLASS, OBJECT,
     "window skylight bottle jar vial flask beaker goblet bulb lightbulb lens prism aquarium gem "
     "gemstone diamond emerald ruby sapphire amethyst topaz opal garnet citrine aquamarine peridot "
     "tourmaline zircon beryl amber mese fish_tank potion slime jelly honey"},
    {GLASS, USUAL, "lamp neon beacon"},
    {GLASS, HINT, "light glow screen"},

    // Loose ground
    {SAND, OVERRIDING, "concrete_powder"},
    {SAND, MATERIAL, "sand quicksand"},
    {SAND, OBJECT, "dune dust powder ash"},
    {GRAVEL, MATERIAL, "gravel scree grit"},
    {GRAVEL, OBJECT, "pebble rubble ballast"},
    {SOIL, MATERIAL,
     "dirt soil mud earth loam peat humus podzol mycelium permafrost turf sod farmland compost "
     "mulch manure grass_block grass_path"},
    {SOIL, COLOR, "clay silt"},
    {SOIL, USUAL, "litter lawn ground"},

    // Snow and ice
    {ICE, OVERRIDING, "ice icicle"},
    {ICE, OBJECT, "glacier icy"},
    {SNOW, MATERIAL, "snow snowman snowball powder_snow"},

    // Metals and machines
    {METAL, MATERIAL,
     "metal metallic steel iron stainless aluminium aluminum titanium tungsten chromium chrome "
     "zinc nickel tin brass pewter alloy mithril mythril netherite adamantite adamantium "
     "orichalcum electrum invar uranium plutonium iridium osmium wrought ingot steel_tube "
     "iron_tube copper_tube brass_tube metal_tube air_conditioner"},
    // A material in front of one of these is what it works on: a rock crusher.
    {METAL, MATERIAL,
     "machine machinery engine generator turbine reactor compressor grinder crusher extractor "
     "centrifuge pump emitter converter electrolyzer"},
    {METAL, COLOR,
     "gold golden silver copper bronze platinum cobalt lead rust rusty rusted electric electrical"},
    {METAL, OBJECT,
     "anvil chain chainlink cauldron hopper bell grate grating girder rebar pipe pipeline duct "
     "valve spigot faucet tap nozzle radiator boiler tank canister motor transformer battery drill "
     "quarry conveyor robot gear cog gearbox axle antenna satellite cable fridge refrigerator "
     "freezer microwave toaster dishwasher washer dryer stove kettle saucepan bucket locker safe "
     "vault cage jail prison hatch airlock manhole hydrant vent corrugated barbed lantern "
     "chandelier candelabra candlestick brazier coil magnet solar_panel filing_cabinet trash_can "
     "cutlery silverware utensil conditioner appliance solar regulator transmitter antennae dynamo "
     "capacitor printer scanner radio stereo television tv camera elevator padlock hinge "
     "coffee_maker barbecue grill saw"},
    {METAL, USUAL,
     "rail bars wire oven mailbox computer server controller terminal console sensor detector "
     "injector pole fan heater shower coin trophy sword armor armour shield monitor power circuit "
     "microcontroller keyboard"},
    {METAL, HINT, "bar track switch lever mesh rod"},

    // Fabrics
    {CLOTH, MATERIAL,
     "wool woolen woollen cloth fabric textile linen silk velvet canvas felt denim burlap leather "
     "fur fleece carpet rug curtain tapestry cobweb spiderweb"},
    {CLOTH, COLOR, "cotton paper cardboard wallpaper"},
    {CLOTH, OBJECT,
     "bed mattress blanket quilt pillow cushion sofa couch armchair hammock banner flag sail tent "
     "awning towel rope string web sack bag mat doormat tatami pelt sponge plush trampoline "
     "office_chair"},
    {CLOTH, USUAL, "map calendar poster"},
    {CLOTH, HINT, "net book hide"},

    // What has no surface
    {NONE, COLOR, "invisible air"},
    {NONE, OBJECT, "portal flame gas smoke fog mist cloud forcefield candle"},
    {NONE, HINT, "fire water lava"},

    {.role = SKINK_WORD_STOP, .patterns = "with on in under over and"},

    // Halves of compounds, and words that only seem to be compounds.
    {.role = SKINK_WORD_FILLER,
     .patterns =
         "block slab stair wall floor panel slope micro corner inner outer top bottom side front "
         "back half double small big large tall short thin old dry wet dead dark pale red green "
         "blue yellow orange purple pink brown black white grey gray cyan magenta violet desert "
         "jungle nether end sea river cave moon sun star mossy smooth carved cut cracked polished "
         "packed raw framed default png cardinal thousand sandwich environ carpenter crystalline "
         "plantlike industry street restore display template portable suitable stable vegetable "
         "adjustable programmable movable switchable craftable entree comfortable cartridge trail "
         "pattern transparent sticky blooming upside"},
};

#endif
