"""How a turned cube shows its tiles, worked out from where Luanti says that its axes point."""

AXES = {"right": (1, 0, 0), "left": (-1, 0, 0), "top": (0, 1, 0), "bottom": (0, -1, 0),
        "back": (0, 0, 1), "front": (0, 0, -1)}
# Where the top of each face's image lies on a node that is not turned.
IMAGE_UP = {**dict.fromkeys(AXES, "top"), "top": "back", "bottom": "front"}
# By facedir, the way that the node's top points and, as in core.facedir_to_dir(), its back.
TOPS = ["top", "back", "front", "right", "left", "bottom"]
BACKS = """back right front left  bottom right top left  top right bottom left
           back bottom front top  back top front bottom  back left front right""".split()
WALLMOUNTED_FACEDIRS = [20, 0, 17, 15, 8, 6, 21, 1]


def cross(a, b):
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def facedir_of(paramtype2, param2):
    if "wallmounted" in paramtype2:
        return WALLMOUNTED_FACEDIRS[param2 % 8]
    return param2 % (4 if "4dir" in paramtype2 else 32)


def tile_shown(facedir, face):
    """The tile that lies on `face`, and how many degrees it is turned anticlockwise."""
    top, back = AXES[TOPS[facedir // 4]], AXES[BACKS[facedir]]

    def turned(side):
        x, y, z = AXES[side]
        return tuple(x * r + y * t + z * b for r, t, b in zip(cross(top, back), top, back))

    tile, = (side for side in AXES if turned(side) == AXES[face])
    image_up = AXES[IMAGE_UP[face]]
    for degrees in range(0, 360, 90):
        if image_up == turned(IMAGE_UP[tile]):
            return tile, degrees
        image_up = cross(image_up, AXES[face])
    raise ValueError(f"facedir {facedir} is no rotation")
