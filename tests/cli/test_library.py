"""What libskink's object code can reach: of the C library, and of the allocator."""

import os
import re
import subprocess
import unittest
from collections import defaultdict

from harness import ROOT

LIBRARY = os.environ.get("LIBSKINK", ROOT / "build" / "core" / "libskink.a")

ALLOCATOR = {"malloc", "calloc", "free"}
# None of these allocates, touches a file, prints, ends the program or keeps any state. Not qsort:
# glibc's takes its scratch space from malloc.
PURE = re.compile(r"""
    mem(chr|cmp|cpy|move|set) | bcmp | bsearch | v?snprintf
  | str(chr|cmp|cspn|len|ncmp|pbrk|rchr|spn|str)
  | (ceil|copysign|fabs|floor|fmax|fmin|fmod|frexp|ldexp|l?l?round|l?l?rint|sqrt|trunc)f?
""", re.VERBOSE)
# What compilers add: the processor's features, hardening, sanitizers and coverage.
COMPILERS = re.compile(r"""
    _GLOBAL_OFFSET_TABLE_ | __cpu_(model|indicator_init) | __popcount\w+ | __stack_chk_\w+
  | __(mem\w+|v?snprintf)_chk | __(asan|ubsan|tsan|gcov|llvm|sanitizer|start|stop)_\w+
""", re.VERBOSE)


def listing(option):
    """Each line of objdump's output that has words, with the number of the object that it is of."""
    text = subprocess.run(["objdump", option, LIBRARY], capture_output=True, text=True, check=True,
                          env={**os.environ, "LC_ALL": "C"}).stdout
    for number, part in enumerate(text.split("file format")):
        yield from ((number, line) for line in part.splitlines()[1:] if line)


def read_references():
    """A graph of what refers to what. A node is an exported name, or (object, local name)."""
    graph, local = defaultdict(set), set()
    for number, line in listing("--syms"):
        if symbol := re.match(r"[0-9a-f]+ (.).{6} ([^*\s]+)\s.* (\S+)$", line):
            scope, section, name = symbol.groups()
            local |= {(number, section)} | ({(number, name)} if scope == "l" else set())
            graph[(number, name) if scope == "l" else name].add((number, section))
    section = None
    for number, line in listing("--reloc"):
        if heading := re.match(r"RELOCATION RECORDS FOR \[(.*)\]", line):
            section = (number, heading[1])
        elif reference := re.match(r"[0-9a-f]+ R_\w+\s+([^\s*+-]+)", line):
            name = reference[1]
            is_local = (number, name) in local or name.startswith(".")
            graph[section].add((number, name) if is_local else name)
    return dict(graph)


def reach(graph, start):
    found, waiting = set(), [start]
    while waiting:
        fresh = graph.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def names_in(folder, pattern, expression):
    return {name for file in (ROOT / folder).glob(pattern)
            for name in re.findall(expression, file.read_text(encoding="utf-8"))}


class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.graph = read_references()
        cls.public = names_in("core/include/skink", "*.h", r"\nSKINK_API[^(]*\b(skink_\w+)\(")

    def test_it_calls_only_pure_functions_and_the_default_allocator(self):
        imports = {name for names in self.graph.values() for name in names
                   if isinstance(name, str) and name not in self.graph}
        impure = {name for name in imports
                  if not PURE.fullmatch(name) and not COMPILERS.fullmatch(name)}
        self.assertEqual(impure, ALLOCATOR)

    def test_one_file_holds_every_use_of_the_default_allocator(self):
        users = {node[0] for node, names in self.graph.items() if names & ALLOCATOR}
        self.assertEqual(users, {number for number, _ in self.graph["skink_allocate"]})

    def test_each_public_function_that_can_allocate_is_swept(self):
        self.assertLessEqual(self.public, set(self.graph))
        allocating = {name for name in self.public
                      if {"malloc", "calloc"} & set(reach(self.graph, name))}
        swept = names_in("tests/unit/core", "*.c",
                         r"\bSWEPT(?:\(|_TRY\(|_INTO\([^,]+,)\s*(skink_\w+)")
        # A sweep fails unless its function allocates, so equality proves the graph as well.
        self.assertEqual(allocating, swept & self.public)
