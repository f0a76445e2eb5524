"""Tiling noise and mosaics, from an integer hash."""

import math

from reference.maths import mix, smoothstep

from .grid import Grid, draw

WORD = 1 << 32
MULTIPLIER = 0x9E3779B1  # The prime nearest to WORD over the golden ratio.


def chance(*keys: int) -> float:
    """A number in [0, 1) that depends on the keys alone."""
    state = 1
    for key in (*keys, 0):
        state = (state + key) * MULTIPLIER % WORD
        state ^= state >> 15
    return state / WORD


def speckled(tones: Grid[float], amount: float, seed: int) -> Grid[float]:
    """Each tone moved by up to `amount` either way."""
    return draw(tones.size, lambda x, y: tones[x, y] + amount * (2 * chance(seed, x, y) - 1))


def noise(size: int, across: int, down: int, seed: int) -> Grid[float]:
    """Smooth noise in -1..1, with `across` by `down` features to the tile."""
    knots = [[2 * chance(seed, i, j) - 1 for i in range(across)] for j in range(down)]

    def value(x: int, y: int) -> float:
        i, right = divmod(x * across, size)
        j, below = divmod(y * down, size)
        share = smoothstep(0, size, right)
        upper, lower = (mix(row[i], row[(i + 1) % across], share)
                        for row in (knots[j], knots[(j + 1) % down]))
        return mix(upper, lower, smoothstep(0, size, below))

    return draw(size, value)


def mosaic(size: int, pieces: int, seed: int) -> Grid[int]:
    """The tile cut into compact pieces of similar size; a cell holds its piece's number."""

    def distance(a: tuple[float, float], b: tuple[float, float]) -> float:
        dx, dy = (min(abs(p - q), size - abs(p - q)) for p, q in zip(a, b))
        return math.sqrt(dx * dx + dy * dy)

    # Mitchell's best candidate: of several tries, keep the one farthest from the centres so far.
    centres: list[tuple[float, float]] = []
    for piece in range(pieces):
        tries = [(size * chance(seed, piece, n, 0), size * chance(seed, piece, n, 1))
                 for n in range(12)]
        centres.append(max(tries, key=lambda point: min(
            (distance(point, centre) for centre in centres), default=0.0)))
    return draw(size, lambda x, y: min(
        range(pieces), key=lambda piece: distance((x + 0.5, y + 0.5), centres[piece])))
