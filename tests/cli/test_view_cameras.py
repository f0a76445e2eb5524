"""The ways to place skink view's camera."""

import sqlite3
from contextlib import closing

from test_view import ViewTest, floor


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
        self.assert_refused(self.words(self.yard, "--player", "Sam"), "players.sqlite", "'sam'")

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
                      ("--player", "sam", "--eye", "0,0,0"),
                      ("--eye", "0,0,0", "--look-at", "1,1,1", "--yaw", 3)):
            self.assert_refused(self.words(self.yard, *words), "would go unused")
