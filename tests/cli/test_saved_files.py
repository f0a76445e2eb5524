"""A whole project as another person's machine saves and runs it gives the same results."""

import json

from PIL import Image

from scenes import SceneTest, cube
from worlds import blocks_of, write_world

NODES = {"a:STONE": {"description": "ICE BRICK", "tiles": ["a.png^[colorize:INDIGO:60"]},
         "a:model": {"drawtype": "mesh", "mesh": "m.obj", "visual_scale": "0.75",
                     "tiles": ["b.png"]},
         "a:other": {"tiles": ["a.png"]}}
RULES = {"version": 1, "extends": "default",
         "vocabularies": {"words": [{"class": "wood", "patterns": "other"}]}}
SCENE = cube(media=["game"], pack="pack", texture_map="map.csv", nodes="nodes.json",
             world={"path": "world", "at": [0, 0, 0], "to": [2, 0, 0]}, set={"wetness": 0.25},
             materials=[{"name": "stone", "texture": "c.png"}],
             objects=[{"name": "cube", "material": "stone", "at": [0, 0, "0.5 - 1.5"]}])
TEXTS = {
    "scene.json": json.dumps(SCENE, indent=1),
    "nodes.json": json.dumps({"nodes": NODES}, indent=1),
    "rules.json": json.dumps(RULES, indent=1),
    "map.csv": "pack_block,game_texture\nrock,c.png\n",
    "game/override.txt": "a:other all b.png\n",
    "game/m.obj": "v 0 0 0\nv 0.5 0 0\nv 0 0.5 0.25\nf 1 2 3\n",
    "game/early/init.lua": "",
    "game/early/mod.conf": "depends = late\n",
    "game/late/init.lua": "",
    "pack/pack.mcmeta": '{\n"pack": {"pack_format": 1}\n}\n',
}
IMAGES = {"game/early/textures/a.png": "tan", "game/late/textures/a.png": "red",
          "game/b.png": "teal", "game/c.png": "grey", "pack/block/rock.png": "olive",
          "pack/block/rock_s.png": "navy"}
SHOUTED = (".png", ".obj", ".txt")


class SavedFilesTest(SceneTest):
    def results(self, name, env=None, shouts=False, **saving):
        project = self.folder / name
        for file, content in {**TEXTS, **IMAGES}.items():
            path = project / file
            path.parent.mkdir(parents=True, exist_ok=True)
            if shouts and path.suffix in SHOUTED:
                path = path.with_suffix(path.suffix.upper())
            if file in IMAGES:
                Image.new("RGB", (4, 4), content).save(path)
            else:
                path.write_text(content, **saving)
        write_world(project / "world", blocks_of({(x, 0, 0): (node, 0, 0)
                                                  for x, node in enumerate(NODES)}))
        drawn = self.skink("render", project / "scene.json", "--set", "normal=0.5", "--out",
                           project / "out", env=env)
        self.assertNotIn("warning", drawn.stderr)
        classes = self.skink("classify", "--nodes", project / "nodes.json", "--rules",
                             project / "rules.json", "--json", env=env).stdout
        return classes, {path.name: path.read_bytes() for path in project.glob("out/scene/*")}

    def test_marks_line_ends_capitals_spaces_accents_and_a_decimal_comma(self):
        self.run_program("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", "./tr_test")
        turkish = {"LOCPATH": str(self.folder), "LC_ALL": "tr_test"}
        self.assertEqual(self.run_program("locale", "decimal_point", env=turkish).stdout, ",\n")
        clean = self.results("clean")
        self.assertEqual(self.results("Mes scènes (100%) #1", turkish, shouts=True,
                                      encoding="utf-8-sig", newline="\r\n"), clean)

    def test_a_mod_conf_in_utf_16_is_named(self):
        (self.folder / "mod").mkdir()
        (self.folder / "mod/init.lua").touch()
        (self.folder / "mod/mod.conf").write_text("depends = other\n", "utf-16")
        done = self.skink("compose", "blank.png", "--media", "mod", "--out", "x.png")
        self.assertIn("mod/mod.conf: not UTF-8", done.stderr)
