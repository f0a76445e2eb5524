"""One-token changes to the shaders and the library, which a seed chooses."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from saboteurs import ROOT

PARTS = {"shaders": [f"refrender/shaders/{folder}/*" for folder in ("lib", "materials", "passes")],
         "core": ["core/*/**/*.c"]}
PAIRS = [("+", "-"), ("*", "/"), ("<", ">"), ("<=", ">="), ("==", "!="), ("&&", "||"),
         ("+=", "-="), ("*=", "/="), ("min", "max"), ("true", "false")]
SWAPS = dict(PAIRS) | {new: old for old, new in PAIRS}

# The formatter puts spaces round a binary operator, and none after the star of a pointer.
TOKENS = re.compile(r"""//[^\n]*|^[ ]*(?:\#|layout\()[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\n])'
                        |(?P<mark>(?<=[ ])[-+*/<>=!&|]+(?=\s)|\b(?:min|max|true|false)\b)
                        |(?<![\w.])(?P<number>\d+(?:\.\d+)?)(?=[uUF]?(?![\w.]))""", re.M | re.X)


@dataclass(frozen=True)
class Mutant:
    file: Path  # from the repository's root
    start: int
    old: str
    new: str

    def source(self) -> str:
        return (ROOT / self.file).read_text(encoding="utf-8")

    def applied_to(self, source: str) -> str:
        return source[:self.start] + self.new + source[self.start + len(self.old):]

    def __str__(self) -> str:
        lines = self.source()[:self.start].split("\n")
        return f"{self.file}:{len(lines)}:{len(lines[-1]) + 1}: {self.old} to {self.new}"


def other_number(number: str) -> str:
    """A whole one gains 1, and any other is doubled, or becomes 1 if it is 0."""
    return str(int(number) + 1) if number.isdigit() else f"{2 * float(number) or 1.0}"


def mutants_in(file: Path) -> Iterator[Mutant]:
    for found in TOKENS.finditer((ROOT / file).read_text(encoding="utf-8")):
        if found["mark"] in SWAPS:
            yield Mutant(file, found.start(), found[0], SWAPS[found[0]])
        elif found["number"]:
            yield Mutant(file, found.start(), found[0], other_number(found[0]))


def shuffled_mutants(part: str, seed: int) -> list[Mutant]:
    """Every token is as likely as any other to come first."""
    files = sorted(path.relative_to(ROOT) for pattern in PARTS[part] for path in ROOT.glob(pattern))
    found = [mutant for file in files for mutant in mutants_in(file)]
    random.Random(seed).shuffle(found)
    return found
