"""The gallery's nodes: glass, liquids, plants, rails, fire, and tiles that show how they lie."""

import math
from collections.abc import Callable
from functools import partial

from .grid import draw, sketch
from .noise import chance, noise, speckled
from .texture import ART_SIZE, Palette, Pixel, Texture

CLEAR = (0, 0, 0, 0)
WHITE = (255, 255, 255, 255)
LAST = ART_SIZE - 1
FRAMES_A_SIDE = 2  # of an animated sheet
WOOD = Palette("4a3018 6b4826 8c6234 b0844c")
FLAME = Palette("c8321a f0741c ffb830 fff0a0")
GREEN = Palette("2c5a24 3f7a2c 569638 78b24a")


def cut_out(colours: str, rows: str) -> Texture:
    """A sketch whose 0 is clear and whose 1 is the first colour."""
    palette = Palette(colours)
    return Texture(sketch(rows).map(lambda tone: palette(tone - 1) if tone else CLEAR))


def painted(pixel: Callable[[int, int], Pixel]) -> Texture:
    return Texture(draw(ART_SIZE, pixel))


def animated(pixel: Callable[[int, int, int], Pixel]) -> Texture:
    """A sheet of four frames; `pixel` takes x, y and the frame."""
    return Texture(draw(FRAMES_A_SIDE * ART_SIZE, lambda x, y: pixel(
        x % ART_SIZE, y % ART_SIZE, y // ART_SIZE * FRAMES_A_SIDE + x // ART_SIZE)))


def on_rim(x: int, y: int) -> bool:
    return x in (0, LAST) or y in (0, LAST)


def turf() -> Texture:
    """Grey, for a palette to colour."""
    return Texture(speckled(noise(ART_SIZE, 4, 4, seed=60), 1.0, seed=61).map(
        lambda tone: Palette("b4b4b4 d8d8d8 f8f8f8")(1 + tone / 2)))


def turf_fringe() -> Texture:
    top = turf().albedo
    return painted(lambda x, y: top[x, y] if y < 3 + 2 * chance(62, x) else CLEAR)


def palette() -> Texture:
    """Sixteen hues in row order, starting from the green of grass."""
    hues = Palette("6ca83c 3c9c5c 2c9c94 3484c8 4c5cc8 7c4cc0 b444b0 d4447c "
                   "d83c3c e46c2c eca02c e8d03c b4c43c f0f0f0 909090 8c6440")
    return Texture(draw(4, lambda x, y: hues(4 * y + x)))


def bark() -> Texture:
    return Texture(speckled(noise(ART_SIZE, 8, 2, seed=63), 0.4, seed=64).map(
        lambda tone: WOOD(1 + tone)))


def rings() -> Texture:
    def pixel(x: int, y: int) -> Pixel:
        ring = min(x, y, LAST - x, LAST - y)
        return WOOD(0.6 if ring == 0 else 2 + ring % 2 - 0.3 * chance(65, x, y))

    return painted(pixel)


def pane() -> Texture:
    """Nothing but two glints."""
    def is_glint(x: int, y: int) -> bool:
        return x + y == 8 and 2 < x < 6 or x + y == 22 and 9 < x < 13

    return painted(lambda x, y: (232, 246, 250, 255) if is_glint(x, y) else CLEAR)


def glass() -> Texture:
    glints, rim = pane().albedo, Palette("8fb8c4 dceef2")
    return painted(lambda x, y: rim(1 - (x + y) / (2 * LAST)) if on_rim(x, y) else glints[x, y])


def stained_glass() -> Texture:
    """A half-clear amber lozenge on blue, in lead."""
    def pixel(x: int, y: int) -> Pixel:
        from_centre = abs(2 * x - LAST) + abs(2 * y - LAST)
        if on_rim(x, y) or from_centre == 12:
            return 52, 52, 60, 255
        return (250, 176, 48, 150) if from_centre < 12 else (56, 112, 220, 150)

    return painted(pixel)


def liquid(colours: str, alpha: int, seed: int) -> Texture:
    """Ripples that move down the tile by a quarter of it in each frame."""
    tones, ripples = Palette(colours), noise(ART_SIZE, 3, 5, seed)
    return animated(lambda x, y, frame: (*tones(1.5 + 2 * ripples[x, y - 4 * frame])[:3], alpha))


def fire() -> Texture:
    tongues = noise(ART_SIZE, 6, 4, seed=68)

    def pixel(x: int, y: int, frame: int) -> Pixel:
        heat = y / 4 - 0.6 + 1.3 * tongues[x, y + 4 * frame] - abs(2 * x - LAST) / 16
        return FLAME(heat) if heat > 0 else CLEAR

    return animated(pixel)


def torch(lean: float, foot: int) -> Texture:
    """A stick that rises from column `foot`, `lean` texels to the left for each one up."""
    def pixel(x: int, y: int) -> Pixel:
        across = x - foot + math.floor(lean * (LAST - y))
        if y >= 7:
            return WOOD(2.5 - across) if across in (0, 1) else CLEAR
        heat = 4.6 - 1.2 * abs(2 * across - 1) - 0.8 * abs(y - 5)
        return FLAME(heat) if heat > 0 else CLEAR

    return painted(pixel)


def ladder() -> Texture:
    def pixel(x: int, y: int) -> Pixel:
        if y % 4 in (1, 2) and 0 < x < LAST:
            return WOOD(4 - y % 4 - 0.4 * chance(69, x, y))
        return WOOD(1 + 0.5 * chance(70, x, y)) if x in (2, 3, 12, 13) else CLEAR

    return painted(pixel)


def straight(x: int, y: int) -> tuple[float, float]:
    """A texel's place across a track and along it."""
    return x + 0.5, y + 0.5


def sideways(x: int, y: int) -> tuple[float, float]:
    return straight(y, x)


def curve(x: int, y: int) -> tuple[float, float]:
    """From the tile's bottom to its right."""
    left, up = ART_SIZE - x - 0.5, ART_SIZE - y - 0.5
    return math.sqrt(left * left + up * up), ART_SIZE * up / (left + up)


def rails(*tracks: Callable[[int, int], tuple[float, float]]) -> Texture:
    def pixel(x: int, y: int) -> Pixel:
        places = [track(x, y) for track in tracks]
        if any(3 < abs(across - 8) < 5 for across, _ in places):
            return Palette("9098a0 d0d6dc")(chance(71, x, y))
        across, along = places[0]
        return WOOD(1 + chance(72, x, y)) if abs(across - 8) < 7 and 1 < along % 4 < 3 else CLEAR

    return painted(pixel)


def flower() -> Texture:
    return cut_out("3f7a2c 62a23e b82434 e8484c ffd84c", """
        0000000000000000
        0000000000000000
        0000004444000000
        0000044444400000
        0000044553400000
        0000043553300000
        0000033333300000
        0000003333000000
        0000000210000000
        0002200210000000
        0002220210002200
        0000122210022200
        0000011210221000
        0000000212110000
        0000000210000000
        0000000210000000
    """)


def blades() -> Texture:
    def pixel(x: int, y: int) -> Pixel:
        blade = x - (x - 8) * (LAST - y) // 40
        is_leaf = blade % 2 == 1 and y > 2 + 8 * chance(73, blade)
        return GREEN(3.4 - y / 6 - chance(74, blade)) if is_leaf else CLEAR

    return painted(pixel)


def kelp() -> Texture:
    def pixel(x: int, y: int) -> Pixel:
        off_stem = abs(x - 6 - abs(y - 8) // 2)
        return GREEN(2 - off_stem / 2 + chance(75, x, y)) if off_stem <= 1 + y % 4 else CLEAR

    return painted(pixel)


def paving() -> Texture:
    """A compass rose, to be spread over four nodes."""
    size, tones = 2 * ART_SIZE, Palette("5c5450 b8a890 d8ccb4 a85038")

    def pixel(x: int, y: int) -> Pixel:
        near, far = sorted((abs(2 * x - size + 1), abs(2 * y - size + 1)))
        tone = 0 if far == size - 1 else 3 if 3 * near + far < 30 else 1 if near + far < 30 else 2
        return tones(tone - 0.15 * chance(76, x, y))

    return Texture(draw(size, pixel))


def die_face(colour: str, letter: str) -> Texture:
    """A letter of three by five, and a white pip about (3, 5) that no turn or mirror keeps."""
    tones, rows = Palette(f"202020 {colour}"), letter.split()

    def pixel(x: int, y: int) -> Pixel:
        if x in (2, 3) and y in (4, 5):
            return WHITE
        is_ink = 6 <= x < 12 and 3 <= y < 13 and rows[(y - 3) // 2][(x - 6) // 2] == "#"
        return tones(0.15 if is_ink else 0.8 if on_rim(x, y) else 1)

    return painted(pixel)


TEXTURES: dict[str, Callable[[], Texture]] = {
    "gallery_turf": turf,
    "gallery_turf_fringe": turf_fringe,
    "gallery_palette": palette,
    "gallery_bark": bark,
    "gallery_rings": rings,
    "gallery_glass": glass,
    "gallery_pane": pane,
    "gallery_stained_glass": stained_glass,
    "gallery_water": partial(liquid, "1c54a4 2868bc 3880cc 74b0e4", alpha=170, seed=66),
    "gallery_lava": partial(liquid, "7c1408 d03c0c f8841c ffd04c", alpha=255, seed=67),
    "gallery_fire": fire,
    "gallery_torch": partial(torch, lean=0, foot=7),
    "gallery_torch_on_wall": partial(torch, lean=0.4, foot=14),
    "gallery_ladder": ladder,
    "gallery_rail": partial(rails, straight),
    "gallery_rail_curve": partial(rails, curve),
    "gallery_rail_junction": partial(rails, straight, curve),
    "gallery_rail_crossing": partial(rails, straight, sideways),
    "gallery_flower": flower,
    "gallery_blades": blades,
    "gallery_kelp": kelp,
    "gallery_paving": paving,
    # Up, down, east, west, north and south. Each colour has its own set of bright channels.
    "gallery_die_top": partial(die_face, "46be46", "#.# #.# #.# #.# ###"),
    "gallery_die_bottom": partial(die_face, "c850c8", "##. #.# #.# #.# ##."),
    "gallery_die_right": partial(die_face, "dc4646", "### #.. ##. #.. ###"),
    "gallery_die_left": partial(die_face, "46c8c8", "#.# #.# ### ### #.#"),
    "gallery_die_back": partial(die_face, "465adc", "### #.# #.# #.# #.#"),
    "gallery_die_front": partial(die_face, "e6c846", "### #.. ### ..# ###"),
}
