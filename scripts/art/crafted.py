"""The chart's materials that are made: planks, metal blocks and cloth."""

import math

from reference.maths import mix, smoothstep

from .grid import Grid, draw, sketch
from .noise import noise, speckled
from .relief import softened
from .texture import (ART_SIZE, GOLD, IRON, MAP_PIXELS_PER_TEXEL, MAP_SIZE, Palette, Texture,
                      normal_map, specular_map)


def planks() -> Texture:
    seam = 0
    tones = sketch("""
        4455444444405444
        3333322333304332
        3223333332203333
        0000000000000000
        4440544455444444
        3330433333223333
        2230333223333332
        0000000000000000
        4444455444444054
        3322333333233043
        3333332223332033
        0000000000000000
        5444405444445544
        3333304332233333
        3322203333333223
        0000000000000000
    """)
    albedo = speckled(tones, 0.25, seed=20).map(
        Palette("664726 85602f 9c7240 b0844c be9358 cba266"))
    boards = softened(tones.map(lambda tone: 0 if tone == seam else 0.85 + 0.03 * tone), 2)
    fibres = noise(MAP_SIZE, across=5, down=51, seed=21)
    relief = draw(MAP_SIZE, lambda x, y: boards[x, y] * (1 + 0.07 * fibres[x, y]))
    smoothness = draw(MAP_SIZE, lambda x, y: mix(0.1, 0.36 + 0.06 * fibres[x, y], boards[x, y]))
    return Texture(albedo, normal_map(relief, depth=0.03), specular_map(smoothness, porosity=0.45))


def inset(x: int, y: int) -> float:
    """How many texels the centre of a map pixel lies inside the tile's edge."""
    return (min(x, y, MAP_SIZE - 1 - x, MAP_SIZE - 1 - y) + 0.5) / MAP_PIXELS_PER_TEXEL


def gold_block() -> Texture:
    """A bevelled frame around a sunken, lightly hammered panel."""
    tones = sketch("""
        4555555555555553
        5444444444444431
        5411111111111331
        5413345433333531
        5413454333343531
        5414543333433531
        5415433334333531
        5414333343333531
        5413333433332531
        5413334333323531
        5413343333233531
        5413433332332531
        5413333323322531
        5435555555555531
        5333333333333331
        3111111111111110
    """)
    albedo = speckled(tones, 0.15, seed=22).map(
        Palette("b07a1a cf9722 e6b22f f4c83f fbdc64 fff0a0"))
    dents = noise(MAP_SIZE, across=9, down=9, seed=23)

    def height(x: int, y: int) -> float:
        panel = smoothstep(2, 3, inset(x, y))
        return smoothstep(-0.3, 1.1, inset(x, y)) - panel * (0.45 + 0.05 * dents[x, y])

    smoothness = dents.map(lambda dent: 0.66 + 0.04 * dent)
    return Texture(albedo, normal_map(draw(MAP_SIZE, height), depth=0.03),
                   specular_map(smoothness, GOLD))


def rivets() -> Grid[float]:
    """A dome of height 1 over the two by two texels near each corner."""
    centre, radius = 3, 1.1

    def height(x: int, y: int) -> float:
        dx, dy = (inset(along, MAP_SIZE // 2) - centre for along in (x, y))
        return smoothstep(radius + 0.2, 0, math.sqrt(dx * dx + dy * dy))

    return draw(MAP_SIZE, height)


def steel_block() -> Texture:
    """A brushed plate, riveted at its corners."""
    tones = sketch("""
        4555555555555553
        5444333344443331
        5352333333335231
        5320344443332031
        5333333333333331
        5344443333344431
        5333333222333331
        5333344444333331
        5322333333332231
        5333333444443331
        5344433333333331
        5333332223333441
        5352333333335231
        5320334444332031
        5333333333222331
        3111111111111110
    """)
    albedo = speckled(tones, 0.15, seed=24).map(
        Palette("666b73 858b93 a3a9b0 b4bac0 c2c7cc dfe3e6"))
    heads, brushing = rivets(), noise(MAP_SIZE, across=3, down=61, seed=25)
    relief = draw(MAP_SIZE, lambda x, y: smoothstep(-0.3, 1.1, inset(x, y)) + 0.5 * heads[x, y]
                  + 0.012 * brushing[x, y])
    smoothness = brushing.map(lambda stroke: 0.56 + 0.06 * stroke)
    return Texture(albedo, normal_map(relief, depth=0.035), specular_map(smoothness, IRON))


def wool() -> Texture:
    """Columns of knitted stitches."""
    stitch = sketch("""
        4241
        3431
        4241
        2420
    """)
    tones = draw(ART_SIZE, lambda x, y: stitch[x, y])
    return Texture(speckled(tones, 0.5, seed=26).map(Palette("bdb4a4 cbc3b3 d6cfc0 e1dbce eeeadf")))


TEXTURES = {
    "default_wood": planks,
    "default_gold_block": gold_block,
    "default_steel_block": steel_block,
    "wool_white": wool,
}
