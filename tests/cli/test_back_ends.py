"""Worlds in LevelDB and PostgreSQL, which Luanti's own server has written."""

import json
import os
import random
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

import plyvel

from harness import SKINK
from test_dump_nodes import SERVER, InstallationTest
from test_view import FROM_ABOVE, ViewTest, floor
from test_world import EVERYWHERE
from worlds import block, blocks_of, write_world

POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
PLAYER = ("name = sam\nposition = (110,75,80)\npitch = 30\nyaw = 90\nhp = 20\nbreath = 10\n"
          "PlayerArgsEnd\nEndInventory\n")


def scattered_blocks():
    """Keys of every length and both signs, and runs that cross from one length to the next."""
    chance = random.Random(1)
    places = {tuple(chance.randint(-reach, reach) for _ in "xyz")
              for reach in (1, 3, 30, 1900) for _ in range(60)}
    places |= {(x, 0, 0) for x in range(-120, 120)} | {(x, y, 0) for x in (-2048, 2047)
                                                       for y in (-3, 2, 24, 25, 245)}
    data = [block(fill=(f"test:n{number}", 0, 0)) for number in range(7)]
    return {place: chance.choice(data) for place in sorted(places)}


def key_of(place):
    return str(place[0] + 4096 * (place[1] + 4096 * place[2])).encode()


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in folder.rglob("*")}


class BackEndTest(InstallationTest, ViewTest):
    def migrate(self, world, *words):
        self.run_program(SERVER, "--world", world, "--logfile", "", *words, env=self.home())

    def report(self, world, *words):
        return json.loads(self.skink("world", world, *words, "--json").stdout)

    def assert_reads_as_sqlite_does(self, backend, settings=""):
        blocks = scattered_blocks()
        plain = write_world(self.folder / "plain", blocks)
        other = write_world(self.folder / "other", blocks,
                            settings=f"gameid = tiny\nbackend = sqlite3\n{settings}")
        self.migrate(other, "--migrate", backend)
        (other / "map.sqlite").unlink()
        before = contents(other)
        chance = random.Random(2)
        boxes = [":".join(",".join(str(chance.randint(-reach, reach)) for _ in "xyz") for _ in "ab")
                 for reach in (20, 70, 600, 31000) for _ in range(3)]
        for words in ((), ("--at", "-17,3,2"), *(("--box", box) for box in (EVERYWHERE, *boxes))):
            self.assertEqual(self.report(other, *words), self.report(plain, *words), words)
        self.assertEqual(self.report(other)["blocks"], len(blocks))
        self.assertEqual(contents(other), before)

    def assert_finds_the_player(self, backend, settings=""):
        world = write_world(self.folder / "yard", blocks_of(floor()),
                            settings=f"gameid = tiny\nplayer_backend = files\n{settings}")
        self.write("yard/players/sam", PLAYER)
        for _ in "files", backend:
            self.view(world, "--player", "sam", "--look", "goanna")
            self.assertIn("--eye 11,9.125,8 --look-at -2.8564065,1.125,8", self.done.stdout)
            self.assert_refused(self.words(world, "--player", "sal"), "did you mean 'sam'")
            if (world / "players/sam").exists():
                self.migrate(world, "--migrate-players", backend)
        self.assertFalse((world / "players/sam").exists())


class LevelDB(BackEndTest):
    def test_a_map(self):
        self.assert_reads_as_sqlite_does("leveldb")

    def test_a_player(self):
        self.assert_finds_the_player("leveldb")

    def open_world(self, blocks):
        world = write_world(self.folder / "world", {}, settings="backend = leveldb\n")
        database = plyvel.DB(str(world / "map.db"), create_if_missing=True, compression=None,
                             block_size=1)
        self.addCleanup(database.close)
        for place, data in blocks.items():
            database.put(key_of(place), data)
        database.compact_range()
        return world, database

    def test_one_that_a_server_holds_is_read_and_left_as_it_was(self):
        world, database = self.open_world({(0, 0, 0): block(fill=("test:old", 0, 0))})
        database.put(key_of((1, 0, 0)), block(fill=("test:new", 0, 0)))
        for number in range(6, 12):  # as tables that it is still writing
            (world / f"map.db/{number:06}.ldb").open("ab").close()
        (self.folder / "tmp").mkdir()
        before = contents(world)
        done = self.skink("world", world, "--box", "0,0,0:31,0,0", "--json",
                          env={"TMPDIR": str(self.folder / "tmp")})
        self.assertEqual(json.loads(done.stdout)["counts"], {"test:old": 16, "test:new": 16})
        self.assertEqual((contents(world), os.listdir(self.folder / "tmp")), (before, []))

    def test_damage_costs_a_view_only_that_part(self):
        spoilt = block(fill=("test:red", 0, 0))
        for name in "table", "log":
            world, database = self.open_world(blocks_of(floor("test:green")))
            database.put(key_of((3, 0, 0)), spoilt)
            if name == "table":
                database.compact_range()
            database.close()
            for path in (world / "map.db").iterdir():
                path.write_bytes(path.read_bytes().replace(spoilt, spoilt[::-1]))
            self.assert_shows(self.view(world, *FROM_ABOVE), "green")
            self.assertRegex(self.done.stderr, "map.db: Corruption: .*checksum.*is left out")
            self.assert_refused(["world", world], "map.db: Corruption")
            world.rename(self.folder / name)

    def test_a_table_that_is_short_or_gone_costs_a_view_only_that_part(self):
        world, database = self.open_world(blocks_of(floor("test:green")))
        sound = set((world / "map.db").glob("*.ldb"))
        database.put(key_of((3, 0, 0)), block(fill=("test:red", 0, 0)))
        database.compact_range(start=b"3", stop=b"3")
        database.close()
        table, = set((world / "map.db").glob("*.ldb")) - sound
        for spoil in lambda: os.truncate(table, 20), table.unlink:
            spoil()
            self.assert_shows(self.view(world, *FROM_ABOVE), "green")
            self.assertRegex(self.done.stderr, f"map.db: .*{table.stem}.*is left out")
            self.assert_refused(["world", world], "map.db: ")
        (world / "map.db/CURRENT").unlink()
        self.assert_refused(["world", world], "map.db: it has no file CURRENT")

    def test_a_signal_leaves_no_scratch_folder(self):
        world, _ = self.open_world(blocks_of(floor()))
        (self.folder / "tmp").mkdir()
        os.mkfifo(self.folder / "slow.json")
        words = self.words(world)
        words[words.index("--nodes") + 1] = self.folder / "slow.json"
        with subprocess.Popen([SKINK, *words], cwd=self.folder,
                              env={**os.environ, "TMPDIR": str(self.folder / "tmp")}) as run:
            while run.poll() is None and not list(self.folder.glob("tmp/*/LOCK")):
                pass
            run.terminate()
        self.assertEqual((run.returncode, os.listdir(self.folder / "tmp")), (-signal.SIGTERM, []))


@unittest.skipUnless(POSTGRES, "PostgreSQL is not installed")
class PostgreSQL(BackEndTest):
    @classmethod
    def setUpClass(cls):
        """The server listens on a socket in its own folder, and on no port."""
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        os.chmod(scratch.name, 0o777)
        data = f"{scratch.name}/data"

        def run(program, *words):
            subprocess.run([POSTGRES / program, "-D", data, *words], check=True, cwd="/",
                           stdout=subprocess.DEVNULL, user="nobody" if os.getuid() == 0 else None)

        run("initdb", "--username=luanti", "--auth=trust", "--no-sync", "--no-locale")
        run("pg_ctl", "start", "--wait", "--log", f"{data}/log",
            "-o", f"-c listen_addresses= -c fsync=off -k {scratch.name}")
        cls.addClassCleanup(run, "pg_ctl", "stop", "--mode=immediate")
        cls.data, cls.control = Path(data), staticmethod(run)
        cls.host = f"host={scratch.name}"
        cls.connection = f"{cls.host} user=luanti dbname=postgres"

    def test_a_map(self):
        self.assert_reads_as_sqlite_does("postgresql", f"pgsql_connection = {self.connection}\n")

    def test_a_player(self):
        self.assert_finds_the_player("postgresql", f"pgsql_player_connection = {self.connection}\n")

    def test_a_corrupt_page_costs_a_view_only_its_blocks(self):
        def ask(connection, sql):
            return self.run_program(POSTGRES / "psql", connection, "-Atc", sql).stdout.strip()

        ask(self.connection, "CREATE DATABASE spoilt")
        connection = f"{self.host} user=luanti dbname=spoilt"
        world = write_world(self.folder / "world", blocks_of(floor("test:green")),
                            settings=f"gameid = tiny\nbackend = sqlite3\n"
                                     f"pgsql_connection = {connection}\n")
        self.migrate(world, "--migrate", "postgresql")
        ask(connection, "ALTER TABLE blocks SET (fillfactor = 10); INSERT INTO blocks SELECT"
                        " 3, y, 0, data FROM generate_series(0, 60) y, blocks WHERE posX = 0"
                        " AND posY = 0 AND posZ = 0")
        table = self.data / ask(connection, "SELECT pg_relation_filepath('blocks')")
        self.control("pg_ctl", "restart", "--wait", "--log", self.data / "log")
        table.write_bytes(table.read_bytes()[:-8192] + b"\xff" * 8192)
        self.assert_shows(self.view(world, *FROM_ABOVE, "--range", 1000), "green")
        self.assertRegex(self.done.stderr, "invalid page .*is left out")
        self.assert_refused(["world", world], "invalid page")

    def test_a_failure_names_the_setting_and_never_the_password(self):
        for number, (connection, cause) in enumerate((
                (f"{self.host} user=luanti dbname=absent password=secret", '"absent" does not'),
                (f"{self.host} user=luanti dbname=template1", '"blocks" does not exist'),
                (f"{self.host}/gone password=secret", "No such file"),
                (f"{self.host} password=top secret", "is no connection string"))):
            world = write_world(self.folder / f"world{number}", {},
                                settings=f"backend = postgresql\npgsql_connection = {connection}\n")
            self.assert_refused(["world", world], "world.mt: pgsql_connection", cause)
            self.assertNotIn("secret", self.skink("world", world, status=2).stderr)
