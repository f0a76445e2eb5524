"""Occlusion in double precision, with no code of the tracer's: a dense integral, and the fan of
24 rays as core/light/fan.h defines it."""

import collections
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


def upward_directions():
    """Each stands for an equal projected area."""
    for ring, spoke in itertools.product(range(RINGS), range(SPOKES)):
        area, angle = (ring + 0.5) / RINGS, math.tau * (spoke + 0.5) / SPOKES
        out = math.sqrt(area)
        yield out * math.cos(angle), math.sqrt(1 - area), out * math.sin(angle)


def floor_occlusion(filled, vertex):
    """For a vertex that faces up: rays from half a node above it."""
    start = (vertex[0], vertex[1] + 0.5, vertex[2])
    total = sum(first_hit(filled, start, direction) for direction in upward_directions())
    return total / (RINGS * SPOKES * RADIUS)


def fan_triangles():
    """The directions in each of the 24 triangles, which differ in signs and in order of size."""
    triangles = collections.defaultdict(list)
    for direction in upward_directions():
        order = tuple(sorted(range(3), key=lambda axis, of=direction: abs(of[axis])))
        triangles[order, direction[0] > 0, direction[2] > 0].append(direction)
    return triangles.values()


def fan_occlusion(filled, vertex):
    """One ray through each triangle's centroid finds a plane, which the whole triangle meets."""
    start = (vertex[0], vertex[1] + 0.5, vertex[2])
    total = 0
    for directions in fan_triangles():
        # Dividing by the cosine turns equal projected areas into solid angles.
        centroid = [sum(way[axis] / way[1] for way in directions) for axis in range(3)]
        ray = [part / math.hypot(*centroid) for part in centroid]
        depth = first_hit(filled, start, ray)
        if depth == RADIUS:
            total += RADIUS * len(directions)
            continue
        axis = min(range(3), key=lambda i, at=depth, to=ray: abs((start[i] + at * to[i]) % 1 - 0.5))
        total += sum(min(RADIUS, depth * ray[axis] / way[axis]) for way in directions)
    return total / (RINGS * SPOKES * RADIUS)


def solids_in_front(filled, vertex):
    x, y, z = vertex
    return sum((round(x + dx), round(y + 0.5), round(z + dz)) in filled
               for dx, dz in itertools.product((-0.5, 0.5), repeat=2))
