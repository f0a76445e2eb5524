"""Includes flow one way, and each outside library is named in one folder."""

import re
import unittest

from harness import ROOT

INPUTS = ["support", "formats", "luanti", "fixture"]
DRAWING = [*INPUTS, "scene", "compiler", "compiler/godot", "gpu", "render", "engines"]

# What each folder may include, besides itself and the library's public headers. A folder names only
# those above it, so there is no cycle.
MAY_INCLUDE = {
    "core": {
        "base": [],
        "texture/expression": ["base"],
        "texture": ["base", "texture/expression"],
        "material": ["base"],
        "light": ["base"],
        "protocol": ["base"],
        "content": ["base", "texture", "material"],
        "mesh": ["base"],
        "mesh/entity": ["base", "texture", "light", "mesh"],
        "mesh/hull": ["base", "light", "mesh"],
        "mesh/near": ["base", "light", "content", "mesh"],
        "mesh/lod": ["base", "light", "content", "mesh", "mesh/near"],
        "map": ["base", "light", "content", "mesh", "mesh/near", "mesh/lod"],
        "client": ["base", "protocol", "map"],
        "shading": ["base", "content"],
        "include/skink": [],
    },
    "refrender": {
        "support": [],
        "shaders": [],
        "shaders/runtime": [],
        "formats": ["support"],
        "luanti": ["support", "formats"],
        "fixture": INPUTS[:3],
        "scene": [*INPUTS, "shaders", "shaders/runtime"],
        "compiler": ["support", "formats", "shaders/runtime"],
        "compiler/godot": ["support", "formats", "shaders", "shaders/runtime", "compiler"],
        "compiler/opengl": ["support", "formats", "compiler"],
        "gpu": ["support", "shaders/runtime"],
        "render": [*INPUTS, "shaders", "shaders/runtime", "scene", "compiler", "compiler/godot",
                   "gpu"],
        "opengl": ["support", "scene", "compiler", "compiler/opengl", "gpu", "render"],
        "engines/luanti": ["support", "formats", "opengl"],
        "engines/iris": ["support", "formats", "compiler", "compiler/opengl", "opengl"],
        "engines": ["support", "formats", "scene", "gpu", "render", "opengl", "engines/luanti",
                    "engines/iris"],
        "gate": DRAWING,
        "tools/pack": INPUTS,
        "tools/match": [*INPUTS, "tools/pack"],
        "tools/export": [*INPUTS, "scene"],
        "tools/audit": DRAWING,
        "tools/preview": DRAWING,
        "tools/lint": [*DRAWING, "tools/pack", "tools/preview"],
        "tools/starter": [*DRAWING, "gate", "tools/preview"],
        "cli": [*DRAWING, "gate", "tools/pack", "tools/lint", "tools/export", "tools/audit",
                "tools/match", "tools/preview", "tools/starter"],
    },
}
OWNERS = {
    r"vulkan/": {"gpu", "render", "opengl", "engines"},
    r"spirv/|glslang/": {"compiler"},
    r"(stb_image|tinyexr)\.h": {"formats"},
    r"(sqlite3|zstd\w*|csv)\.h": {"luanti", "tools"},
    r"zip\.h": {"support"},
    r"leveldb/|libpq-fe\.h": {"luanti"},
    r"yaml\.h": {"tools"},
}


def includes(part):
    """For each file, by its path in `part`: its includes in quotes, and in angle brackets."""
    return {path.relative_to(ROOT / part).as_posix():
            [re.findall(f"^ *# *include {form}", path.read_text(encoding="utf-8"), re.M)
             for form in ('"(.*)"', "<(.*)>")]
            for path in (ROOT / part).rglob("*.[ch]")}


def folder_of(name):
    return name.rpartition("/")[0]


def reached(name, files):
    """The headers in angle brackets that a file includes, directly or not."""
    own, outside = files.get(name, ([], []))
    return set(outside).union(*(reached(each, files) for each in own))


class Includes(unittest.TestCase):
    def test_the_table_has_no_cycle(self):
        for table in MAY_INCLUDE.values():
            for place, allowed in enumerate(table.values()):
                self.assertLessEqual(set(allowed), set(list(table)[:place]))

    def test_a_folder_includes_only_those_before_it(self):
        for part, table in MAY_INCLUDE.items():
            files = includes(part)
            self.assertEqual({folder_of(name) for name in files}, set(table))
            self.assertEqual([f"{name}: {each}" for name, (own, _) in files.items() for each in own
                              if folder_of(each) not in
                              ("skink", folder_of(name), *table[folder_of(name)])
                              and not name.startswith("shaders/")], [])  # GLSL's have no folder

    def test_each_outside_library_is_seen_only_by_its_owners(self):
        files = includes("refrender")
        for pattern, owners in OWNERS.items():
            users = {name.partition("/")[0] for name in files
                     if any(re.match(pattern, each) for each in reached(name, files))}
            self.assertEqual(users, owners, pattern)
