"""The ways to place skink view's camera."""

import random
import sqlite3
from contextlib import closing

from test_view import ViewTest, floor
from worlds import SUNLIT_AIR, block, blocks_of, write_world

STONE = ("test:grey", 0, 0)
DARK_AIR = ("air", 0, 0)


class Cameras(ViewTest):
    def setUp(self):
        super().setUp()
        self.yard = self.world({**floor(), (8, 8, 8): ("test:red", 0, 0),
                                (12, 8, 8): ("test:green", 0, 0), (8, 8, 11): ("test:blue", 0, 0)})

    def test_yaw_turns_left_from_north_and_pitch_is_up(self):
        for eye, yaw, pitch, colour in (("10,8,8", 90, 0, "red"), ("10,8,8", 270, 0, "green"),
                                        ("8,11,8", 0, -45, "blue")):
            self.assert_shows(self.view(self.yard, "--eye", eye, "--yaw", yaw, "--pitch", pitch),
                              colour)

    def test_a_players_eye_and_gaze(self):
        with closing(sqlite3.connect(self.yard / "players.sqlite")) as database, database:
            database.execute("CREATE TABLE player (name, pitch, yaw, posX, posY, posZ)")
            database.execute("INSERT INTO player VALUES ('sam', 30, 90, 110, 75, 80)")
        self.assertEqual(self.view(self.yard, "--player", "sam"),
                         self.view(self.yard, "--eye", "11,9.125,8", "--yaw", 90, "--pitch", -30))
        self.assert_refused(self.words(self.yard, "--player", "Sam"), "no player 'Sam'", "'sam'")

    def test_from_the_top_north_is_up_and_a_node_has_one_size(self):
        frame = self.view(self.yard, "--projection", "top", "--look-at", "8,8,8", "--height", 8)
        for colour, at in (("red", (48, 32)), ("green", (80, 32)), ("blue", (48, 8))):
            self.assert_shows(frame, colour, at)

    def test_isometric_is_from_the_south_east(self):
        frame = self.view(self.yard, "--projection", "isometric", "--look-at", "8,8,8",
                          "--height", 8)
        for colour, at in (("red", (48, 32)), ("green", (70, 45)), ("blue", (65, 22))):
            self.assert_shows(frame, colour, at)

    def test_a_flag_that_would_go_unused_is_refused(self):
        for words in (("--height", 8), ("--projection", "top", "--fov", 30),
                      ("--player", "sam", "--eye", "0,0,0"), ("--dug", 1),
                      ("--show", "test:red", "--look-at", "0,0,0"),
                      ("--eye", "0,0,0", "--look-at", "1,1,1", "--yaw", 3)):
            self.assert_refused(self.words(self.yard, *words), "would go unused")


class ChosenCameras(ViewTest):
    def chosen(self, world, *words):
        """The eye and the target."""
        self.frame = self.view(world, *words, "--look", "goanna")
        said = self.done.stdout.split()
        return [tuple(map(float, said[said.index(flag) + 1].split(",")))
                for flag in ("--eye", "--look-at")]

    def solid(self, hollows, name="world"):
        """Stone all round the origin, but for those nodes."""
        blocks = {(x, y, z): block(fill=STONE) for x in range(-3, 3) for y in range(-3, 3)
                  for z in range(-3, 3)}
        return write_world(self.folder / name, blocks | blocks_of(hollows, STONE))

    def test_in_a_cave_the_eye_is_in_the_cave(self):
        cave = {(x, y, z): DARK_AIR for x in range(-6, 1) for y in range(3) for z in range(5)}
        world = self.solid(cave)
        for words in ((), ("--yaw", 230, "--pitch", -20)):
            eye, _ = self.chosen(world, "--look-at", "0,0,0", *words)
            self.assertIn(tuple(map(round, eye)), cave)

    def test_among_mountains_the_eye_is_in_the_air_and_near_the_ground(self):
        for seed in range(4):
            chance = random.Random(seed)
            heights = {(x, z): chance.choice((0, 0, 1, 6, 9)) for x in range(-5, 5)
                       for z in range(-5, 5)}
            stone, air = block(fill=STONE), block(fill=SUNLIT_AIR)
            blocks = {(x, y, z): stone if y <= top or y == 40 and x > 1 else air
                      for (x, z), top in heights.items() for y in (*range(12), 40)}
            world = write_world(self.folder / f"world{seed}", blocks)
            for words in ((), ("--yaw", 100 * seed)):
                (x, y, z), _ = self.chosen(world, *words)
                ground = 16 * heights[round(x) // 16, round(z) // 16] + 15.5
                self.assertTrue(ground < y <= ground + 48 or words and ground < y, (seed, x, y, z))

    def test_a_side_with_no_room_is_refused(self):
        world = self.solid({(1, 1, 1): ("test:red", 0, 0), (1, 1, 2): DARK_AIR, (1, 1, 3): DARK_AIR,
                            (1, 1, -2): DARK_AIR})
        self.assertGreater(self.chosen(world, "--show", "test:red", "--yaw", 180)[0][2], 2)
        for words in ("--show", "test:red", "--yaw", 0), ("--look-at", "9,-44,9", "--pitch", 40):
            self.assert_refused(self.words(world, *words), "no room")

    def test_a_mast_is_not_the_ground(self):
        stone, air = block(fill=STONE), block(fill=SUNLIT_AIR)
        plain = {(x, y, z): air if y >= 0 else stone for x in range(-4, 5) for y in range(-1, 9)
                 for z in range(-4, 5)}
        mast = blocks_of({(3, y, 3): STONE for y in range(120)}, SUNLIT_AIR)
        eye, target = self.chosen(write_world(self.folder / "world", plain | mast))
        self.assertEqual(target[1], -1)
        self.assertLessEqual(eye[1], 48)

    def test_a_far_part_of_the_map_is_never_read(self):
        far = {(x, 0, 1000): b"\x1dcorrupt" for x in range(500)}
        world = write_world(self.folder / "world", blocks_of(floor()) | far)
        self.assertEqual(self.chosen(world)[1], (0, 7, 0))
        self.assertEqual(self.done.stderr, "")

    def test_show_finds_the_nearest_that_is_not_buried_and_lights_it(self):
        cave = {(x, y, 20): DARK_AIR for x in range(-9, -1) for y in range(-20, -17)}
        world = self.solid(cave | {(1, 1, 1): ("test:red", 0, 0), (-1, -20, 20): ("old", 0, 0),
                                   (5, 5, 5): ("test:blue", 0, 0)})
        eye, target = self.chosen(world, "--show", "test:red")
        self.assertEqual(target, (-1, -20, 20))
        self.assertIn(tuple(map(round, eye)), cave)
        self.assert_shows(self.frame, "red")
        self.assertIn("--torch", self.done.stdout)
        for name, cause in (("test:blue", "buried; one is at 5,5,5"), ("test:green", "there is no"),
                            ("test:gren", "did you mean 'test:green'")):
            self.assert_refused(self.words(world, "--show", name), cause)

    def test_show_prefers_one_in_daylight(self):
        red = ("test:red", 0, 0)
        world = self.solid({(1, 1, 1): red, (1, 2, 1): DARK_AIR, (30, 1, 1): red,
                            **{(30, y, 1): SUNLIT_AIR for y in range(2, 6)}})
        self.assertEqual(self.chosen(world, "--show", "test:red", "--eye", "1,2,1")[1], (30, 1, 1))
