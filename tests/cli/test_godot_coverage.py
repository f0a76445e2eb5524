"""Every word of the Godot compiler's tables has a test."""

import ast
import re
import unittest
from pathlib import Path

import test_godot_inputs
from harness import ROOT

COMPILER = ROOT / "refrender/compiler/godot"
STRING = r'"([^"\n]*)"'
FUNCTIONS = {"vertex": "V", "fragment": "F", "light": "L"}
# To name one of these is to write it, so the probe of all the others cannot.
OUTPUTS = {("vertex", "POSITION"), ("fragment", "DEPTH")}
# They need a mesh or a map of their own, which the tests beside the probe have.
ATTRIBUTES = {("vertex", "VERTEX_ID"), ("vertex", "CUSTOM2")}


def table(file, name):
    text = (COMPILER / file).read_text(encoding="utf-8")
    body = re.search(rf"\b{name}\[\] = \{{(.*?)\}};", text, re.DOTALL)[1]
    return re.sub(r'OF_EACH_LIGHT\("(\w+)"\)',
                  lambda found: '"%s"' % " ".join(f"LIGHT{i}_{found[1]}" for i in range(4)), body)


def words_of(text):
    return {word for string in re.findall(STRING, text) for word in string.split()}


def omitted():
    """The second string of each row; a word may come after its function's name and a dot."""
    rows = re.findall(rf'\{{(?:"\w+"|\w+),((?:\s*{STRING})+),', table("omissions.c", "omissions"))
    return {word for row in rows for word in words_of(row[0])}


def named_in(*topics):
    """The words in those tests' strings, but not in their docstrings or comments."""
    words = set()
    for topic in topics:
        tree = ast.parse(Path(__file__).with_name(f"test_godot_{topic}.py").read_text("utf-8"))
        prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        words.update(word for node in ast.walk(tree)
                     if isinstance(node, ast.Constant) and node not in prose
                     for word in re.findall(r"\w+", str(node.value)))
    return words


SPATIAL = ("inputs", "vertex", "light", "blending", "screen", "hints")


class Coverage(unittest.TestCase):
    def assert_named(self, file, name, sample, topics, prefix=""):
        words = words_of(table(file, name))
        self.assertIn(sample, words, "the table is misread")
        exempt = {word.removeprefix(prefix) for word in omitted()}
        self.assertEqual(words - exempt - named_in(*topics), set(), "no test names these")

    def test_spatial_built_ins(self):
        self.assert_named("vocabulary.c", "spatial_built_ins", "SPECULAR_LIGHT", SPATIAL)

    def test_spatial_modes(self):
        self.assert_named("vocabulary.c", "spatial_modes", "fog_disabled", SPATIAL)

    def test_hints(self):
        self.assert_named("uniforms.c", "hints", "repeat_disable", SPATIAL)

    def test_sky_built_ins(self):
        self.assert_named("vocabulary.c", "sky_built_ins", "LIGHT3_SIZE", ["sky"], "sky.")

    def test_sky_modes(self):
        self.assert_named("vocabulary.c", "sky_modes", "use_debanding", ["sky"])

    def test_each_function_reads_each_of_its_built_ins(self):
        rows = re.findall(r'\{([^{}]*?),\s*TYPE_\w+,\s*([\w |]+)',
                          table("vocabulary.c", "spatial_built_ins"))
        exempt = omitted()
        offered = {(function, name) for names, where in rows for name in words_of(names)
                   for function, letter in FUNCTIONS.items()
                   if (where == "ANY" or letter in where)
                   and not {name, f"{function}.{name}"} & exempt}
        read = {(function, name) for function, names in test_godot_inputs.READ.items()
                for name in names}
        self.assertEqual(offered - OUTPUTS - ATTRIBUTES, read)
