"""The chart's materials that are dug or grown."""

from reference.maths import mix, smoothstep

from .grid import Grid, draw, sketch
from .noise import chance, mosaic, speckled
from .relief import cushions, grain, softened
from .texture import (ART_SIZE, MAP_PIXELS_PER_TEXEL, MAP_SIZE, Palette, Texture, normal_map,
                      specular_map)

CLEAR_LEAF_GREEN = (52, 104, 40, 0)  # A hole still has a colour, for shaders that ignore alpha.


def stone() -> Texture:
    tones = sketch("""
        3344433213444333
        3433332134333332
        2333221333332211
        4211134443321445
        4334544333234433
        3333333322133332
        3322333211443322
        2114422145433213
        3454433443332144
        3433332333322343
        2333321122213333
        1122214454334221
        4443134333333345
        3333233332233343
        3322133221123333
        2113442134442122
    """)
    albedo = speckled(tones, 0.3, seed=1).map(Palette("554e4c 675f5c 78706c 867e79 958d87 a69e96"))
    ledges = softened(tones.map(lambda tone: (0, 0.05, 0.5, 0.8, 0.92, 1)[tone]), 2)
    rough = grain(seed=2)
    relief = draw(MAP_SIZE, lambda x, y: ledges[x, y] + 0.25 * rough[x, y])
    smoothness = relief.map(lambda height: mix(0.10, 0.28, height))
    return Texture(albedo, normal_map(relief, depth=0.04), specular_map(smoothness, porosity=0.3))


def dirt() -> Texture:
    pebble = 9
    tones = sketch("""
        2332123342212332
        3421223321233421
        2210233212232210
        2322342292122332
        1233221101234322
        2342122322123212
        3221023432212223
        2122322321023342
        2293212212332221
        3101233223421122
        2223342122210233
        1232221023229232
        2122123342210122
        3422332221232234
        2211342102343222
        1222221222321012
    """)
    soil, grit = Palette("4a3020 60402a 785236 8c6442 a07850"), Palette("7d736a 968b7e")
    mottled = speckled(tones, 0.3, seed=3)
    return Texture(draw(ART_SIZE, lambda x, y: grit(chance(x, y)) if tones[x, y] == pebble
                        else soil(mottled[x, y])))


def sand() -> Texture:
    ripples = sketch("""
        2233332222222332
        3322223332233221
        2211122223322112
        2222221112211222
        3332222222222233
        2223333222233322
        1122222333322211
        2211112222211122
        2222222111122222
        2333222222222332
        3222333222333223
        2111222333222112
        1222111222111221
        2222222111222222
        3322222222223333
        2222222233332222
    """)
    palette = Palette("b9a06c cbb580 dac791 e5d5a3 efe3b9")
    return Texture(speckled(ripples, 0.8, seed=4).map(palette))


def roundness(pieces: Grid[int], x: int, y: int) -> float:
    """A mosaic texel's tone: lightest on its piece's upper left, darkest on its lower right."""
    left, above, right, below = (pieces[x + dx, y + dy] != pieces[x, y]
                                 for dx, dy in ((-1, 0), (0, -1), (1, 0), (0, 1)))
    return 2 + 0.3 * left + 0.6 * above - 0.8 * right - 1.2 * below


def gravel() -> Texture:
    pebbles = mosaic(ART_SIZE, pieces=36, seed=5)
    rocks = (Palette("38383b 55565a 737478 8f9094"), Palette("3d3631 5e544b 7f7264 9a8c7b"),
             Palette("2e2f33 44464b 5b5e64 74777d"), Palette("4a4846 6e6b68 93908b b1ada6"))
    albedo = draw(ART_SIZE, lambda x, y: rocks[pebbles[x, y] % len(rocks)](
        roundness(pebbles, x, y)))
    lumps, rough = cushions(pebbles, radius=5), grain(seed=6)
    sizes = softened(pebbles.map(lambda pebble: mix(0.7, 1, chance(pebble))), 3)
    relief = draw(MAP_SIZE, lambda x, y: lumps[x, y] * sizes[x, y] + 0.08 * rough[x, y])
    smoothness = lumps.map(lambda height: mix(0.05, 0.30, height))
    return Texture(albedo, normal_map(relief, depth=0.05), specular_map(smoothness, porosity=0.5))


def snow() -> Texture:
    drifts = sketch("""
        3344433223344433
        3443332123443332
        2333221233333221
        3222234443222233
        3334444333234443
        4443333212344333
        3332223444333212
        2212344443221234
        3334433211233444
        3443321123444333
        3332234443433322
        2223444433321123
        3444333221223344
        4433321233344443
        3322223444433332
        2233333443322122
    """)
    palette = Palette("a9bbd6 bfcee4 d4dff0 e6edf8 f7faff")
    return Texture(speckled(drifts, 0.35, seed=7).map(palette))


def leaves() -> Texture:
    hole = 0
    tones = sketch("""
        1452013441025410
        4543125543144321
        3431044321232105
        1210132102110145
        0145211254101343
        2554301544321221
        1443214432145410
        0221123211454321
        1014541125343201
        4125543144321145
        3214432132112454
        2102321254101343
        0451101554321221
        4543214443210450
        3432012321014543
        0210101210123321
    """)
    foliage = Palette("1c3d1a 24501f 316828 408031 54993b 70b24a")
    mottled = speckled(tones, 0.3, seed=8)
    return Texture(draw(ART_SIZE, lambda x, y: CLEAR_LEAF_GREEN if tones[x, y] == hole
                        else foliage(mottled[x, y])))


def ice() -> Texture:
    glints = sketch("""
        2222111223322222
        2223211233222422
        2243212332224321
        2432222322243211
        3322222222332112
        3222112223322122
        2221122243222222
        2211222432222232
        2112224322112332
        2222243221123322
        2222332211224222
        1223322212243221
        1233222222432211
        2232224222322112
        2222243222221122
        2222332122221222
    """)
    palette = Palette("6899d2 7aaade 8cbae8 a8cff2 d6ecfc")
    return Texture(speckled(glints, 0.25, seed=9).map(palette))


def glowstone() -> Texture:
    crystals = mosaic(ART_SIZE, pieces=11, seed=14)
    lumps, rough = cushions(crystals, radius=7), grain(seed=11)
    middle = MAP_PIXELS_PER_TEXEL // 2

    def heat(x: int, y: int) -> float:
        """0 in the veins between crystals, rising to 1 at their cores."""
        if not crystals[x + 1, y] == crystals[x, y] == crystals[x, y + 1]:
            return 0.1 + 0.2 * chance(12, x, y)
        height = lumps[x * MAP_PIXELS_PER_TEXEL + middle, y * MAP_PIXELS_PER_TEXEL + middle]
        return mix(0.55, 1, smoothstep(0.85, 1, height)) - 0.15 * chance(13, x, y)

    heats = draw(ART_SIZE, heat)
    palette = Palette("6b4423 96602a cc852b f0ad38 ffd666 fff3c0")
    albedo = heats.map(lambda share: palette(5 * share))
    cores = softened(heats, 3)
    relief = draw(MAP_SIZE, lambda x, y: cores[x, y] + 0.1 * rough[x, y])
    emission = heats.map(lambda share: 0.45 * smoothstep(0.2, 0.9, share)).enlarged(MAP_SIZE)
    smoothness = cores.map(lambda share: mix(0.15, 0.55, share))
    return Texture(albedo, normal_map(relief, depth=0.045),
                   specular_map(smoothness, emission=emission))


TEXTURES = {
    "default_stone": stone,
    "default_dirt": dirt,
    "default_sand": sand,
    "default_gravel": gravel,
    "default_snow": snow,
    "default_leaves": leaves,
    "default_ice": ice,
    "mcl_nether_glowstone": glowstone,
}
