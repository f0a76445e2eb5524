"""The saboteurs: each breaks one thing on purpose, and names the checks that are about it."""

import re
import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCES = ("CMakeLists.txt", "core", "refrender")
SHADERS = Path("refrender/shaders")

KINDS = ("flags", "shader edit", "forced flags", "C edit")
FLAGS, SHADER_EDIT, FORCED_FLAGS, C_EDIT = KINDS

# Applies the command line again after a frame's own settings.
FORCING_EDIT = ["scene/plan.c", "planned->tiers =",
                "apply_setting_choices(choices, &planned->settings); planned->tiers ="]


class Stopped(Exception):
    """What keeps a saboteur from being tried, or from counting."""


def source_files(tree: Path) -> set[Path]:
    return {path.relative_to(tree) for top in SOURCES
            for path in (tree / top, *(tree / top).rglob("*")) if path.is_file()}


@cache
def file_ending_in(name: str) -> Path:
    """An edit gives only the end of a path, so that it outlives a move."""
    found = [path for path in source_files(ROOT) if path.match(name)]
    if len(found) != 1:
        raise Stopped(f"{len(found)} source files, not one, are called {name}")
    return found[0]


def replaced_once(text: str, old: str, new: str, file: Path) -> str:
    """Any white space matches any other, so that an edit outlives reformatting."""
    edited, count = re.subn(r"\s+".join(map(re.escape, old.split())), lambda _: new, text)
    if count != 1:
        raise Stopped(f"{file} has {count} places, not one, with {old!r}")
    return edited


@dataclass(frozen=True)
class Saboteur:
    name: str
    breaks: dict[str, list[str]]  # shell patterns for the names of checks, by fixture
    flags: str = ""
    forced: bool = False
    edits: list[list[str]] = field(default_factory=list)  # each is a file, old text and new text

    def is_about(self, fixture: str, check: str) -> bool:
        return any(fnmatchcase(check, pattern) for pattern in self.breaks[fixture])

    def kind(self) -> str:
        if any(SHADERS not in file_ending_in(name).parents for name, _, _ in self.edits):
            return C_EDIT
        return FORCED_FLAGS if self.forced else SHADER_EDIT if self.edits else FLAGS

    def patched_files(self) -> dict[Path, str]:
        texts: dict[Path, str] = {}
        for name, old, new in [*self.edits, *([FORCING_EDIT] if self.forced else [])]:
            file = file_ending_in(name)
            text = texts.get(file) or (ROOT / file).read_text(encoding="utf-8")
            texts[file] = replaced_once(text, old, new, file)
        return texts


def read_saboteurs(folder: Path) -> list[Saboteur]:
    found: dict[str, Saboteur] = {}
    for path in sorted(folder.glob("*.toml")):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if name in found:
                raise Stopped(f"{path.name} has a second saboteur called '{name}'")
            found[name] = Saboteur(name, **entry)
    return list(found.values())
