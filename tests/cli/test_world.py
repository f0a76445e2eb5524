"""skink world, on worlds that the tests write."""

import json
import random
import shutil
import sqlite3
import subprocess
import threading
from collections import Counter
from contextlib import closing

from harness import BAD_INPUT, GOOD, SKINK, SkinkTest
from worlds import SCHEMAS, VOXELS, block, blocks_of, entity, save_blocks, write_world

STONE = ("test:stone", 0, 0)
DIRT = ("test:dirt", 0, 0)
ORIGIN = (0, 0, 0)
EVERYWHERE = "-32768,-32768,-32768:32767,32767,32767"


def place(position):
    return ",".join(map(str, position))


class WorldTest(SkinkTest):
    def world(self, blocks=None, name="world", **options):
        blocks = {ORIGIN: block(fill=STONE)} if blocks is None else blocks
        return write_world(self.folder / name, blocks, **options)

    def report(self, *words):
        return json.loads(self.skink("world", *words, "--json").stdout)

    def node(self, world, position=ORIGIN):
        found = self.report(world, "--at", place(position))
        return found["name"], found["param1"], found["param2"]

    def counts(self, world, box):
        return self.report(world, "--box", box)["counts"]


class Reading(WorldTest):
    def test_versions_mix_in_both_schemas(self):
        nodes = {version: (f"test:v{version}", version, 255 - version) for version in range(25, 30)}
        blocks = {(version - 27, -1, 0): block({(1, 2, 3): node}, version=version,
                                               metadata=b"chest" * 999,
                                               objects=[entity("cart", ORIGIN)] * 2)
                  for version, node in nodes.items()}
        for schema in SCHEMAS:
            world = self.world(blocks, schema, schema=schema)
            for version, node in nodes.items():
                self.assertEqual(self.node(world, ((version - 27) * 16 + 1, -14, 3)), node)
            self.assertEqual(self.counts(world / "map.sqlite", "-32,-16,0:47,-1,15"),
                             {"air": 5 * (VOXELS - 1), **{node[0]: 1 for node in nodes.values()}})

    def test_boxes_cut_blocks_anywhere(self):
        chance = random.Random(1)
        nodes = {tuple(chance.randrange(-32, 32) for _ in "xyz"): chance.choice([STONE, DIRT])
                 for _ in range(3000)}
        for schema in SCHEMAS:
            world = self.world(blocks_of(nodes), schema, schema=schema)
            for _ in range(10):
                a, b = ([chance.randrange(-32, 32) for _ in "xyz"] for _ in "ab")
                spans = [range(min(ends), max(ends) + 1) for ends in zip(a, b)]
                expected = Counter(node[0] for position, node in nodes.items()
                                   if all(c in span for c, span in zip(position, spans)))
                expected["air"] = len(spans[0]) * len(spans[1]) * len(spans[2]) - expected.total()
                self.assertEqual(self.counts(world, f"{place(a)}:{place(b)}"), +expected)

    def test_the_corners_of_the_map(self):
        ends = (-32768, 32767)
        corners = [(x, y, z) for x in ends for y in ends for z in ends]
        nodes = {corner: ("test:corner", 0, i) for i, corner in enumerate(corners)}
        for schema in SCHEMAS:
            world = self.world(blocks_of(nodes), schema, schema=schema)
            for corner, node in nodes.items():
                self.assertEqual(self.node(world, corner), node)
            self.assertEqual(self.counts(world, EVERYWHERE), {
                "test:corner": 8, "air": 8 * (VOXELS - 1), "ignore": 65536 ** 3 - 8 * VOXELS})

    def test_what_is_not_stored_is_ignore(self):
        self.assertEqual(self.node(self.world(), (-1, 0, 0)), ("ignore", 0, 0))

    def test_extent(self):
        world = self.world({(-2, 0, 1): block(), (0, 3, 1): block()})
        self.assertEqual(self.report(world),
                         {"blocks": 2, "box": {"min": [-32, 0, 16], "max": [15, 63, 31]}})
        self.assertEqual(self.skink("world", world).stdout, "2 blocks within -32,0,16:15,63,31\n")
        self.assertEqual(self.report(self.world({}, "empty")), {"blocks": 0})

    def test_text(self):
        world = self.world({ORIGIN: block({ORIGIN: ("tëst:\x1b[2J", 3, 4)})})
        self.assertEqual(self.skink("world", world, "--at", "(0, 0, 0)").stdout,
                         "tëst:?[2J param1=3 param2=4\n")
        self.assertEqual(self.skink("world", world, "--box", "0,0,0:2,0,0").stdout.split(),
                         ["2", "air", "1", "tëst:?[2J"])

    def test_only_the_blocks_needed_are_read(self):
        world = self.world({ORIGIN: block(fill=STONE), (1, 0, 0): b"\x1dbroken"})
        self.assertEqual(self.counts(world, "0,0,0:15,15,15"), {"test:stone": VOXELS})

    def test_a_read_only_map_lies_under_the_world(self):
        world = self.world(settings="readonly_backend = sqlite3\n")
        self.world({ORIGIN: block(fill=DIRT), (1, 0, 0): block(fill=DIRT)}, "world/readonly")
        self.assertEqual(self.counts(world, "14,0,0:16,0,0"), {"test:stone": 2, "test:dirt": 1})

    def test_odd_paths(self):
        for name in ("a b?mode=rwc#c%41", "wörld'\"\\", "file:x", ":memory:"):
            self.world(name=name)
            self.assertEqual(self.node(name), STONE)

    def test_settings_as_people_save_them(self):
        settings = "\ufeffbackend=sqlite3 \r\n\r\n# backend = redis\r\nauth_backend = leveldb"
        self.assertEqual(self.node(self.world(settings=settings)), STONE)


class LeavingAlone(WorldTest):
    def assert_read_untouched(self, world, expected):
        def state():
            # By another program: closing a file here would drop this one's locks on it.
            files = sorted(world.iterdir())
            return (world.stat().st_mtime_ns, [file.stat().st_mtime_ns for file in files],
                    self.run_program("cksum", *files).stdout)
        before = state()
        self.assertEqual(self.node(world), expected)
        self.assertEqual(state(), before)

    def serve(self, world, journal_mode):
        server = sqlite3.connect(world / "map.sqlite", check_same_thread=False)
        self.addCleanup(server.close)
        server.execute(f"PRAGMA journal_mode = {journal_mode}")
        return server

    def test_a_closed_world(self):
        for mode in ("delete", "wal"):
            world = self.world(name=mode)
            self.serve(world, mode).close()
            self.assert_read_untouched(world, STONE)

    def test_a_world_that_a_server_has_open(self):
        for mode in ("delete", "wal"):
            world = self.world(name=mode)
            with self.serve(world, mode) as server:
                save_blocks(server, {ORIGIN: block(fill=DIRT)})
            save_blocks(server, {ORIGIN: block()})  # not committed
            self.assert_read_untouched(world, DIRT)

    def test_a_copy_with_changes_still_in_its_log(self):
        world = self.world()
        with self.serve(world, "wal") as server:
            save_blocks(server, {ORIGIN: block(fill=DIRT)})
        copy = shutil.copytree(world, self.folder / "copy")
        self.assert_read_untouched(copy, DIRT)
        (copy / "map.sqlite-shm").unlink()
        self.assert_read_untouched(copy, DIRT)
        (self.folder / "link").symlink_to(copy / "map.sqlite")
        self.assertEqual(self.node("link"), DIRT)

    def test_it_waits_for_a_save(self):
        world = self.world()
        server = self.serve(world, "delete")
        server.execute("BEGIN EXCLUSIVE")
        save_blocks(server, {ORIGIN: block(fill=DIRT)})
        saving = threading.Timer(0.3, server.commit)
        saving.start()
        self.assertEqual(self.node(world), DIRT)
        saving.join()

    def test_a_save_that_was_cut_short_is_named(self):
        world = self.world()
        server = self.serve(world, "delete")
        server.execute("PRAGMA cache_size = 1")
        save_blocks(server, {(x, 0, 0): bytes(9999) for x in range(99)})
        copy = shutil.copytree(world, self.folder / "copy")
        self.assert_refused(["world", copy], "map.sqlite", "journal")
        self.assertTrue((copy / "map.sqlite-journal").exists())


class Refusals(WorldTest):
    def test_other_back_ends(self):
        for backend, cause in (("leveldb", "map.db: No such"), ("redis", "world.mt: the map's"),
                               ("postgresql", "world.mt: pgsql_connection is not set")):
            world = self.world(name=backend[:2], settings=f"gameid = x\nbackend = {backend}\n")
            self.assert_refused(["world", world], cause)

    def test_another_block_size(self):
        self.assert_refused(["world", self.world(settings="blocksize = 32")], "blocksize is 32")

    def test_what_is_no_map(self):
        self.assert_refused(["world", "absent"], "absent: No such file")
        self.assert_refused(["world", "."], "map.sqlite: No such file")
        self.assert_refused(["world", "/dev/null"], "not a file")
        self.assert_refused(["world", self.world() / "world.mt"], "not an SQLite database")
        with closing(sqlite3.connect(self.folder / "auth.sqlite")) as database:
            database.execute("CREATE TABLE auth (name)")
        self.assert_refused(["world", "auth.sqlite"], "auth.sqlite: not a Luanti map")

    def test_a_database_cut_short(self):
        path = self.world({(x, 0, 0): block() for x in range(200)}) / "map.sqlite"
        path.write_bytes(path.read_bytes()[:-5000])
        self.assert_refused(["world", path, "--box", EVERYWHERE], path, "malformed")

    def test_bad_blocks_are_named(self):
        huge = bytes(65 << 20)
        cases = [
            (block(version=30), "version 30 is newer"),
            (block(version=24), "version 24 is older"),
            (None, "corrupt: it is empty"),
            (block()[:-1], "corrupt: bad zstd data"),
            (block(version=28)[:30], "corrupt: bad zlib data"),
            (block(version=28)[:-5], "corrupt: it ends too early"),
            (block(version=28).replace(b"\2\2", b"\1\2", 1), "1 + 2 bytes wide"),
            (block(unnamed=["air"]), "node ID 300 has no name"),
            (block(fill=("a\udcff", 0, 0)), "not UTF-8"),
            (block(fill=("air\0", 0, 0)), "not UTF-8"),
            (block(metadata=huge), "limit of 64 MiB"),
            (block(metadata=huge, version=28), "limit of 64 MiB"),
        ]
        for i, (data, cause) in enumerate(cases):
            with self.subTest(cause):
                world = self.world({(0, -2, 3): block(), (1, -2, 3): data}, str(i))
                self.assert_refused(["world", world, "--box", "0,-32,48:16,-32,48"],
                                    "map.sqlite: block 1,-2,3 (nodes 16,-32,48:31,-17,63)", cause)

    def test_any_damage_is_read_or_refused(self):
        chance = random.Random(2)
        damaged = []
        for version in (25, 29) * 40:
            data = bytearray(block({(1, 1, 1): STONE}, version=version,
                                   objects=[entity("cart", ORIGIN)]))
            data[chance.randrange(1, len(data))] = chance.randrange(256)
            damaged.append(bytes(data))
        world = self.world({(x, 0, 0): data for x, data in enumerate(damaged)})
        statuses = {subprocess.run([SKINK, "world", world, "--at", f"{x * 16},0,0"],
                                   capture_output=True, check=False).returncode
                    for x in range(len(damaged))}
        self.assertEqual(statuses, {GOOD, BAD_INPUT})

    def test_bad_places(self):
        world = self.world()
        for text in ("1,2", "1,2,3,4", "1.5,2,3", "a,b,c", "nan,0,0", "40000,0,0", "(1,2,3"):
            self.assert_refused(["world", world, "--at", text], "--at is X,Y,Z", text)
        self.assert_refused(["world", world, "--box", "1,2,3"], "--box is X,Y,Z:X,Y,Z")
        self.assert_refused(["world", world, "--box", "0,0,0:1,1,1", "--at", "0,0,0"], "not both")
