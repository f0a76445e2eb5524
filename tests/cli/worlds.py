"""Small Luanti worlds for the tests, written as doc/world_format.md describes them."""

import sqlite3
import struct
import zlib
from contextlib import closing

import zstandard

SIDE = 16
VOXELS = SIDE ** 3
SUNLIT_AIR = ("air", 15, 0)
SCHEMAS = {
    "pos": "CREATE TABLE blocks (pos INT NOT NULL PRIMARY KEY, data BLOB)",
    "xyz": "CREATE TABLE blocks (x INTEGER, y INTEGER, z INTEGER, data BLOB NOT NULL,"
           " PRIMARY KEY (x, z, y))",
}


def sized(data):
    return struct.pack(">H", len(data)) + data


def name_table(ids):
    entries = (struct.pack(">H", number) + sized(name.encode(errors="surrogateescape"))
               for name, number in ids.items())
    return struct.pack(">BH", 0, len(ids)) + b"".join(entries)


def entity(name, at, state="", yaw=0):
    """For a block's `objects`. `at` is in the world."""
    saved = (b"\1" + sized(name.encode()) + struct.pack(">I", len(state.encode())) + state.encode()
             + struct.pack(">H12xiBii", 1, yaw * 1000, 2, 0, 0))
    return struct.pack(">Biii", 7, *(round(each * 10000) for each in at)) + sized(saved)


def block(nodes=None, fill=SUNLIT_AIR, version=29, metadata=b"\0", objects=(), unnamed=()):
    """`nodes` maps positions within the block to (name, param1, param2)."""
    voxels = [fill] * VOXELS
    for (x, y, z), node in (nodes or {}).items():
        voxels[(z * SIDE + y) * SIDE + x] = node
    names, param1, param2 = zip(*voxels)
    ids = {name: (300 - number) % 65536 for number, name in enumerate(dict.fromkeys(names))}
    data = struct.pack(f">{VOXELS}H", *map(ids.get, names)) + bytes(param1) + bytes(param2)
    table = name_table({name: number for name, number in ids.items() if name not in unnamed})
    flags = b"\x02" + (b"\xff\xff" if version >= 27 else b"")
    stored_objects = struct.pack(">BH", 0, len(objects)) + b"".join(objects)
    timestamp, widths, timers = b"\xff" * 4, b"\2\2", b"\x0a\0\0"
    if version >= 29:
        whole = flags + timestamp + table + widths + data + metadata + stored_objects + timers
        return bytes([version]) + zstandard.ZstdCompressor(write_content_size=False).compress(whole)
    return (bytes([version]) + flags + widths + zlib.compress(data) + zlib.compress(metadata)
            + stored_objects + timestamp + table + timers)


def blocks_of(nodes, fill=SUNLIT_AIR):
    """The blocks that hold `nodes`, which maps positions in the world to nodes."""
    grouped = {}
    for position, node in nodes.items():
        outer, inner = zip(*(divmod(coordinate, SIDE) for coordinate in position))
        grouped.setdefault(outer, {})[inner] = node
    return {position: block(inside, fill) for position, inside in grouped.items()}


def save_blocks(database, blocks, schema="pos"):
    for (x, y, z), data in blocks.items():
        key = (x, y, z) if schema == "xyz" else (z * 4096 * 4096 + y * 4096 + x,)
        database.execute(f"REPLACE INTO blocks VALUES ({'?, ' * len(key)}?)", (*key, data))


def write_world(folder, blocks, schema="pos", settings="backend = sqlite3\n"):
    folder.mkdir(parents=True)
    (folder / "world.mt").write_bytes(settings.encode())
    with closing(sqlite3.connect(folder / "map.sqlite")) as database, database:
        database.execute(SCHEMAS[schema])
        save_blocks(database, blocks, schema)
    return folder
