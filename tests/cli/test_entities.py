"""Entities in the fixture format, beyond what the built-in probes show."""

from PIL import Image

from scenes import SceneTest, cube

FRONT = {"eye": [0, 0, -4], "look_at": [0, 0, 0], "height": 1}
BOX = {"name": "box", "net": [0, 0, 4, 4, 4]}


def scene(*entities, **changes):
    stated = [{"name": "it", "material": "stone", **entity} for entity in entities]
    return cube(**{"objects": None, "measures": None, "entities": stated, **changes})


def pixels(folder, frame="main"):
    with Image.open(folder / f"{folder.name}_{frame}.png") as image:
        return image.convert("RGB")


class EntityFormatTest(SceneTest):
    def test_a_mistake_is_one_line_that_names_its_place(self):
        boxes = {"visual": "boxes", "skin_size": [16, 16]}
        for entity, cause in (
                ({}, "visual"), ({"visual": "ghost"}, "ghost"),
                ({"visual": "cube", "material": "felt"}, "felt"),
                ({"visual": "cube", "materials": ["stone"]}, "one of 'material' and 'materials'"),
                ({"visual": "cube", "sheet": [2, 2]}, "sheet"),
                ({"visual": "cube", "size": [0, 0, 0]}, "size"),
                ({"visual": "sprite", "sheet": [2, 2], "cell": [2, 0]}, "cell"),
                ({"visual": "mesh", "mesh": "absent.b3d"}, "absent.b3d"),
                ({**boxes, "boxes": [{"name": "bare"}]}, "'net'"),
                ({**boxes, "boxes": [BOX, BOX]}, "two items"),
                ({**boxes, "boxes": [{**BOX, "faces": {"top": [1, 2]}}]}, "faces.top")):
            with self.subTest(cause):
                self.assert_refused(["render", self.write(scene(entity)), "--out", "out"],
                                    "scene.json", "entities[it]", cause)


class EntityDrawingTest(SceneTest):
    def own_art(self, **images):
        (self.folder / "art").mkdir()
        for name, image in images.items():
            image.save(self.folder / "art" / f"{name}.png")
        return ["art"]

    def test_an_items_edge_takes_no_normal_map_but_its_front_does(self):
        def drawn(normal, yaw):
            material = {"name": "stone", "color": [200, 200, 200], "normal": normal}
            fixture = scene({"visual": "item", "rotation": [0, yaw, 0]}, materials=[material],
                            camera=FRONT, sky={"sun": [1, 0, -1]})
            return pixels(self.render(fixture)).getpixel((48, 32))

        self.assertEqual(drawn([220, 128, 255], 90), drawn("none", 90))
        self.assertGreater(drawn([220, 128, 255], 0), drawn("none", 0))
        self.assertGreater(drawn("none", 90), (50, 50, 50))

    def test_a_companion_is_read_nearest(self):
        ridge = Image.new("RGBA", (2, 2), (60, 128, 255, 255))
        ridge.paste((200, 128, 255, 255), (1, 0, 2, 2))
        media = self.own_art(card=Image.new("RGB", (2, 2), "grey"), card_n=ridge)
        fixture = scene({"visual": "cube"}, media=media, camera=FRONT, sky={"sun": [1, 0, -1]},
                        materials=[{"name": "stone", "texture": "card.png"}])
        self.assertEqual(len(pixels(self.render(fixture)).crop((16, 0, 80, 64)).getcolors()), 2)

    def test_a_sprite_turns_with_each_frames_view(self):
        frames = [{"name": str(n), "camera": {**FRONT, "eye": [0, 0, -4], "up": up}}
                  for n, up in enumerate(([0, 1, 0], [1, 0, 0]))]
        out = self.render(scene({"visual": "sprite"}, frames=frames, sky={"fill": 1}))
        self.assertGreater(len(pixels(out, "0").getcolors()), 3)
        self.assertEqual(pixels(out, "0").tobytes(), pixels(out, "1").tobytes())

    def plate(self, **changes):
        """On a wall of 3 by 2 nodes, whose top it passes by one node."""
        sprite = {"visual": "upright_sprite", "at": [0, 0, 0.49], "size": [3, 3, 1]}
        return scene(sprite, nodes={"my:wall": {"tiles": ["default_stone.png"]}}, camera=FRONT,
                     map=[{"node": "my:wall", "at": [-1, -1, 1], "to": [1, 0, 1]}], **changes)

    def test_a_plate_casts_no_shadow(self):
        view = {"eye": [0, 5, 1], "look_at": [0, 0, 1], "up": [0, 0, 1], "height": 2}
        fixture = self.plate(sky={"sun": [0, 1, -1]}, measures=[
            {"name": "top", "on": {"node": [0, 0, 1], "face": "top"}}])
        fixture["camera"] = view
        shaded = self.numbers(fixture, "--set", "wall_plates=0")["top"]["luma"]
        lit = self.numbers(fixture, "--set", "shadow=0")["top"]["luma"]
        self.assertEqual(self.numbers(fixture)["top"]["luma"], lit)
        self.assertLess(shaded, lit / 2)

    def test_a_plate_has_its_walls_pack_gain(self):
        # The gain starts at eight mapped tiles.
        nodes = {f"my:{n}": {"tiles": ["probe_tilt.png" + n * "^[noalpha"]} for n in range(8)}
        fixture = self.plate(sky={"sun": [1, 0, -1]}, frames=[
            {"name": "plate"}, {"name": "wall", "swap": {"stone": "nothing"}},
            {"name": "weak", "set": {"pack_gain": 0}}], materials=[
            {"name": "stone", "texture": "probe_tilt.png"}, {"name": "nothing", "color": [0] * 4}])
        fixture["nodes"] = nodes
        fixture["map"] = [{"node": f"my:{n}", "at": [-1, -1, 1 + n], "to": [1, 1, 1 + n]}
                          for n in range(8)]
        out = self.render(fixture)
        plate, wall, weak = (pixels(out, frame).getpixel((48, 32))
                             for frame in ("plate", "wall", "weak"))
        self.assertEqual(plate, wall)
        self.assertNotEqual(plate, weak)

    def test_a_plate_shows_its_tile_at_the_files_resolution(self):
        lines = Image.new("RGB", (32, 32), "white")
        for x in range(0, 32, 2):
            lines.paste("black", (x, 0, x + 1, 32))
        texture = r"[combine:48x48:16,16=default_stone.png\^[resize\:16x16"
        fixture = self.plate(media=self.own_art(default_stone=lines), sky={"fill": 1},
                             materials=[{"name": "stone", "texture": texture}],
                             measures=[{"name": "it", "on": "it/front"}])
        fixture["entities"][0]["tint"] = [255, 0, 0]
        patch = self.numbers(fixture)["it"]
        self.assertGreater(patch["sd"], 10)
        self.assertGreater(patch["rgb"][0], 3 * patch["rgb"][1])
