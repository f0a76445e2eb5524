"""Occlusion as a dense integral in double precision, which shares nothing with the tracer."""

import itertools
import math

RADIUS = 6
RINGS, SPOKES = 64, 128


def solid_nodes(fixture, solid):
    """The positions that a fixture's map leaves filled with the node `solid`."""
    filled = set()
    for item in fixture["map"]:
        ends = zip(item["at"], item.get("to", item["at"]))
        box = set(itertools.product(*(range(low, high + 1) for low, high in ends)))
        filled = filled | box if item["node"] == solid else filled - box
    return filled


def first_hit(filled, start, direction):
    """Cuts the ray at every plane between nodes, and looks at the middle of each piece."""
    cuts = {0, RADIUS}
    for at, step in zip(start, direction):
        planes = (math.floor(at) + 0.5 + i for i in range(-RADIUS - 1, RADIUS + 1))
        cuts.update(cut for plane in planes if 0 < (cut := (plane - at) / step) < RADIUS)
    for near, far in itertools.pairwise(sorted(cuts)):
        middle = (near + far) / 2
        if tuple(round(at + step * middle) for at, step in zip(start, direction)) in filled:
            return near
    return RADIUS


def floor_occlusion(filled, vertex):
    """For a vertex that faces up: rays from half a node above it, of equal projected area."""
    start = (vertex[0], vertex[1] + 0.5, vertex[2])
    total = 0
    for ring, spoke in itertools.product(range(RINGS), range(SPOKES)):
        area, angle = (ring + 0.5) / RINGS, math.tau * (spoke + 0.5) / SPOKES
        out = math.sqrt(area)
        total += first_hit(filled, start,
                           (out * math.cos(angle), math.sqrt(1 - area), out * math.sin(angle)))
    return total / (RINGS * SPOKES * RADIUS)


def solids_in_front(filled, vertex):
    x, y, z = vertex
    return sum((round(x + dx), round(y + 0.5), round(z + dz)) in filled
               for dx, dz in itertools.product((-0.5, 0.5), repeat=2))
