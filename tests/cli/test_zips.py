"""Games, mods and packs in zips, wherever a folder is taken."""

import json
import shutil
import zipfile

from PIL import Image

from test_dump_nodes import InstallationTest
from test_view import FROM_ABOVE, ViewTest
from worlds import blocks_of, write_world

# As its author zips it, as a site wraps it, and as Windows may write it.
NAMINGS = (str, "wrapper-1.0/{}".format, lambda name: "wrapper\\" + name.replace("/", "\\"))


def zip_up(folder, rename=str):
    path = folder.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in filter(lambda each: each.is_file(), folder.rglob("*")):
            archive.write(file, rename(file.relative_to(folder).as_posix()))
        archive.writestr("__MACOSX/._red.png", "debris")
    return path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file()}


class Packs(ViewTest):
    def setUp(self):
        super().setUp()
        self.pack = self.folder / "pack"
        (self.pack / "blocks").mkdir(parents=True)
        Image.new("RGB", (512, 512), "blue").save(self.pack / "blocks/red.png")
        Image.new("RGB", (8, 8), (128, 128, 255)).save(self.pack / "blocks/red_n.png")
        (self.pack / ".license").write_text("Free for all.")
        (self.pack / "override.txt").write_text("test:grey all green.png\n")

    def test_a_view_is_the_same(self):
        world = self.with_centre("test:red")
        expected = self.view(world, *FROM_ABOVE, "--pack", self.pack)
        self.assert_shows(expected, "blue")
        folder = self.media
        for rename in NAMINGS:
            self.media = zip_up(folder, rename)
            self.assertEqual(self.view(world, *FROM_ABOVE, "--pack", zip_up(self.pack, rename)),
                             expected)

    def test_lint_and_cap_are_the_same(self):
        def results(pack, out):
            self.skink("cap", pack, "--media", self.media, "--size", 128, "--out", out)
            findings = json.loads(self.skink("lint", pack, "--json").stdout)["findings"]
            return findings, contents(self.folder / out)

        expected = results(self.pack, "out")
        for number, rename in enumerate(NAMINGS):
            self.assertEqual(results(zip_up(self.pack, rename), f"out{number}"), expected)

    def test_a_link_is_named_as_one(self):
        link = zipfile.ZipInfo("blocks/link.png")
        link.external_attr = 0o120777 << 16
        with zipfile.ZipFile(zip_up(self.pack), "a") as archive:
            archive.writestr(link, "red.png")
        self.assert_refused(["compose", "link.png", "--media", "pack.zip", "--out", "a.png"],
                            "link.png: it is a symbolic link")

    def test_a_fault_names_the_file_in_the_zip(self):
        (self.pack / "blocks/red.png").write_text("no image")
        self.view(self.with_centre("test:red"), *FROM_ABOVE, "--pack", zip_up(self.pack))
        self.assertIn("pack.zip/blocks/red.png", self.done.stderr)
        self.assert_refused(["lint", "nodes.json"], "nodes.json: not a folder, or a zip")


class Games(InstallationTest):
    def setUp(self):
        super().setUp()
        self.game = shutil.move(self.folder / "home/.minetest/games/tiny", self.folder / "game")
        self.add_mod("more", "own", "core.register_node('own:a', {tiles = {'a.png'}})")
        self.write("more/modpack.conf", "")
        (self.folder / "more/own/textures").mkdir()
        Image.new("RGB", (16, 16), "red").save(self.folder / "more/own/textures/a.png")

    def test_a_game_and_a_modpack(self):
        world = write_world(self.folder / "world", blocks_of({(8, 8, 8): ("own:a", 0, 0)}))
        for rename in NAMINGS:
            game, mods = zip_up(self.game, rename), zip_up(self.folder / "more", rename)
            self.assertIn("base:stone", self.skink("classify", game, env=self.home()).stdout)
            done = self.skink("view", world, "--game", game, "--mod", mods, "--show", "own:a",
                              "--size", "8x8", "--look", "goanna", "--out", "a.png",
                              env=self.home())
            self.assertNotIn("warning", done.stderr)
            with Image.open(self.folder / "a.png") as frame:
                red, green, _ = frame.getpixel((4, 4))
            self.assertGreater(red, green + 60)

    def test_a_folder_beside_a_readme(self):
        with zipfile.ZipFile(zip_up(self.game, "inner/{}".format), "a") as archive:
            archive.writestr("README.txt", "")
        for path in "game.zip", "game.zip/inner":
            self.assertIn("base:stone", self.skink("classify", path, env=self.home()).stdout)

    def test_a_relative_link_in_a_folder_is_followed(self):
        (self.game / "mods/own").symlink_to("../../more/own")
        (self.game / "mods/gone").symlink_to("nowhere")
        self.assertIn("own:a", self.skink("classify", self.game, env=self.home()).stdout)

    def test_one_that_names_a_path_outside_itself_is_refused(self):
        with zipfile.ZipFile(zip_up(self.game), "a") as archive:
            archive.writestr("mods/../../up.lua", "")
        self.assert_refused(["classify", "game.zip"], "up.lua' lies outside", env=self.home())

    def test_one_with_a_huge_file_is_refused(self):
        with zipfile.ZipFile(zip_up(self.game), "a") as archive:
            archive.writestr("mods/huge.lua", "")
            archive.filelist[-1].file_size = (256 << 20) + 1
        self.assert_refused(["classify", "game.zip"], "huge.lua", "256 MiB", env=self.home())
