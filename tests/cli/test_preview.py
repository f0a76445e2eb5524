"""skink preview."""

from PIL import Image

from harness import SkinkTest

CHANNELS = ["albedo", "opacity", "normal", "height", "occlusion", "roughness", "specular", "metal",
            "porosity", "scattering", "emission"]
HIGH_SUN, LOW_SUN, SUN_BEHIND, LAMP = range(4)


def panel(picture, name):
    row, column = divmod(CHANNELS.index(name), 4)
    return picture.getpixel((656 + 200 * column + 96, 216 * row + 112))


def front_of_cube(picture, light):
    row, column = divmod(light, 2)
    return picture.getpixel((324 * column + 130, 324 * row + 190))


class Preview(SkinkTest):
    def paint(self, name, colour, size=(16, 16)):
        Image.new("RGBA", size, colour).save(self.folder / name)

    def preview(self, name, *flags):
        self.skink("preview", name, "--out", "out/shown.png", *flags)
        with Image.open(self.folder / "out" / "shown.png") as picture:
            return picture.convert("RGB")

    def test_each_channel_is_decoded(self):
        self.paint("a.png", (200, 40, 40, 255))
        self.paint("a_n.png", (128, 204, 90, 70))
        self.paint("a_s.png", (55, 230, 32, 127))
        picture = self.preview("a.png")
        self.assertEqual(panel(picture, "albedo"), (200, 40, 40))
        self.assertEqual(panel(picture, "normal"), (128, 204, 229))
        for name, level in (("opacity", 255), ("height", 70), ("occlusion", 90), ("metal", 255),
                            ("scattering", 0), ("emission", 127.5)):
            self.assertAlmostEqual(panel(picture, name)[0], level, delta=0.5, msg=name)
        self.assertEqual(self.preview("a_s.png"), picture)

    def test_the_cube_shows_the_texture_under_each_light(self):
        self.paint("a.png", (200, 40, 40, 255))
        picture = self.preview("a.png")
        fronts = [front_of_cube(picture, light) for light in range(4)]
        self.assertEqual(len(set(fronts)), 4)
        for red, green, blue in fronts:
            self.assertGreater(red, 2 * max(green, blue))
        self.assertGreater(fronts[HIGH_SUN][0], fronts[SUN_BEHIND][0])

    def test_green_follows_the_pack_or_the_flag(self):
        self.paint("a_n.png", (128, 204, 255, 255))
        up, down = self.preview("a_n.png"), self.preview("a_n.png", "--normal-y", "down")
        self.assertEqual(panel(down, "normal")[1], 51)
        self.assertGreater(front_of_cube(up, HIGH_SUN), front_of_cube(down, HIGH_SUN))
        (self.folder / "pack.mcmeta").write_text("{}")
        self.assertEqual(self.preview("a_n.png"), down)

    def test_a_strip_shows_its_first_frame(self):
        strip = Image.new("RGB", (16, 64), "blue")
        strip.paste("red", (0, 0, 16, 16))
        strip.save(self.folder / "a.png")
        self.assertEqual(panel(self.preview("a.png"), "albedo"), (255, 0, 0))

    def test_the_class_stands_in_for_a_missing_map(self):
        self.paint("steel.png", "grey")
        self.assertEqual(panel(self.preview("steel.png"), "metal")[0], 255)
        self.assertEqual(panel(self.preview("steel.png", "--class", "wood"), "metal")[0], 0)

    def test_a_wall_a_sphere_and_a_moving_light_before_and_after(self):
        self.paint("a.png", (200, 40, 40, 255))
        self.paint("a_n.png", (200, 128, 255, 255))  # it faces right
        self.paint("old.png", (40, 40, 200, 255))
        picture = self.preview("a.png", "--before", "old.png")
        for top, channel in (664, 0), (944, 2):
            for place in (136, 80), (136, 200), (400, 128), (600, 64):
                colour = picture.getpixel((place[0], top + place[1]))
                self.assertGreater(colour[channel], 1.5 * colour[1], place)
        from_left, from_right = (picture.getpixel((600, 664 + y))[0] for y in (64, 192))
        self.assertGreater(from_right, 1.3 * from_left)

    def test_a_texture_can_be_traced(self):
        self.paint("a.png", (200, 40, 40, 255))
        drawn, traced = self.preview("a.png"), self.preview("a.png", "--trace", "2")
        self.assertNotEqual(drawn, traced)
        red, green, _ = traced.getpixel((400, 792))
        self.assertGreater(red, 1.5 * green)

    def test_a_folder_is_one_page(self):
        for folder in "new", "old", "other":
            (self.folder / folder).mkdir()
        for name in "new/a.png", "new/a_n.png", "new/b_s.png", "old/a.png", "other/c.png":
            self.paint(name, (128, 128, 255, 255))
        self.assertIn("2 textures", self.skink("preview", "new", "--before", "old").stdout)
        page = (self.folder / "out/new_preview.html").read_text()
        self.assertEqual((page.count("<article"), page.count("<img")), (2, 9))
        self.assert_refused(["preview", "new", "--before", "other"], "--before would go unused")
        self.assert_refused(["preview", "new", "--out", "a.png"], ".html")

    def test_refusals(self):
        self.assert_refused(["preview", "a.png", "--out", "b.png"], "a.png")
        self.paint("a.png", "red")
        self.assert_refused(["preview", "a.png", "--out", "b.png", "--class", "x"], "--class")
        self.assert_refused(["preview", "a.png", "--out", "b.jpg"], "b.jpg")
        (self.folder / "a_n.png").write_text("junk")
        self.assert_refused(["preview", "a.png", "--out", "b.png"], "a_n.png")
        self.paint("a_n.png", "blue")
        self.assert_refused(["preview", "a.png", "--out", "./a_n.png"], "its own inputs")
