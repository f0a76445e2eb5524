#!/usr/bin/env python3
"""Plants each fault in a copy of the source, and requires its named check to fail.

Goldens play no part. docs/faults.md describes the lists of faults.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SOURCES = ("CMakeLists.txt", "core", "refrender")
SHADERS = "refrender/shaders/"
SHOWN_CHECKS = 8


class Stopped(Exception):
    """What keeps a fault from being tried."""


@dataclass(frozen=True)
class Fault:
    name: str
    fixture: str
    check: str
    edits: list[dict[str, str]]  # each has a file, and old and new text

    def is_in_shaders(self) -> bool:
        return all(edit["file"].startswith(SHADERS) for edit in self.edits)

    def patched_files(self) -> dict[str, str]:
        texts: dict[str, str] = {}
        for edit in self.edits:
            file = edit["file"]
            if not (ROOT / file).is_file():
                raise Stopped(f"{file} is gone")
            text = texts.get(file) or (ROOT / file).read_text(encoding="utf-8")
            if (count := text.count(edit["old"])) != 1:
                raise Stopped(f"{file} has {count} places, not one, with {edit['old']!r}")
            texts[file] = text.replace(edit["old"], edit["new"])
        return texts


def read_faults() -> list[Fault]:
    return [Fault(**entry) for path in sorted(HERE.glob("*.toml"))
            for entry in tomllib.loads(path.read_text(encoding="utf-8"))["fault"]]


def run(*words: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        raise Stopped(f"{words[0]} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def source_files(tree: Path) -> set[Path]:
    return {path.relative_to(tree) for top in SOURCES
            for path in (tree / top, *(tree / top).rglob("*")) if path.is_file()}


class Copy:
    """The source and its build. Only files that change are written, so that builds stay short."""

    def __init__(self, folder: Path) -> None:
        self.source = folder / "source"
        self.build = folder / "build"
        self.out = folder / "out"

    def rebuild(self, patched: dict[str, str]) -> None:
        wanted = source_files(ROOT)
        for gone in source_files(self.source) - wanted:
            (self.source / gone).unlink()
        for name in wanted:
            path = self.source / name
            edited = patched.get(str(name))
            text = (ROOT / name).read_bytes() if edited is None else edited.encode()
            if not path.exists() or path.read_bytes() != text:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text)
        if not (self.build / "build.ninja").exists():
            (self.source / "fixtures").unlink(missing_ok=True)
            (self.source / "fixtures").symlink_to(ROOT / "fixtures")
            run("cmake", "-S", self.source, "-B", self.build, "-G", "Ninja",
                "-DSKINK_BUILD_TESTS=OFF", "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-O1")
        run("cmake", "--build", self.build, "--target", "skink")

    def checks(self, fixture: str, *flags: str | Path) -> dict[str, bool]:
        """Whether each check passes, by name."""
        shutil.rmtree(self.out, ignore_errors=True)
        result = run(self.build / "skink", "check", fixture, "--numbers-only", "--json",
                     "--out", self.out, *flags, statuses=(0, 1))
        (only,) = json.loads(result)["fixtures"]
        return {check["name"]: check["pass"] for check in only["checks"]}

    def checks_with(self, fault: Fault) -> dict[str, bool]:
        patched = fault.patched_files()
        if not fault.is_in_shaders():
            self.rebuild(patched)
            return self.checks(fault.fixture)
        self.rebuild({})
        with tempfile.TemporaryDirectory() as folder:
            for file, text in patched.items():
                (Path(folder) / Path(file).name).write_text(text, encoding="utf-8")
            return self.checks(fault.fixture, "--shaders", folder)


def try_fault(copy: Copy, fault: Fault, sound: dict[str, bool]) -> bool:
    try:
        failed = [name for name, passes in copy.checks_with(fault).items() if not passes]
        if not sound.get(fault.check):
            raise Stopped(f"without it, {fault.fixture} has no passing check '{fault.check}'. "
                          f"With it, these fail: {failed[:SHOWN_CHECKS]}")
        if fault.check not in failed:
            raise Stopped(f"{fault.fixture} still passes '{fault.check}'. "
                          f"These fail: {failed[:SHOWN_CHECKS]}")
    except Stopped as cause:
        print(f"MISSED {fault.name}: {cause}", flush=True)
        return False
    print(f"caught {fault.name}: {fault.fixture}, '{fault.check}'", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="plant only the faults whose names hold one")
    words = parser.parse_args().words or [""]
    faults = [fault for fault in read_faults() if any(word in fault.name for word in words)]
    if not faults:
        parser.error("no fault has such a name")
    copy = Copy(ROOT / "build-faults")
    try:
        copy.rebuild({})
        sound = {name: copy.checks(name) for name in {fault.fixture for fault in faults}}
    except Stopped as cause:
        sys.exit(f"With no fault planted, {cause}")
    # The shaders' faults go first, since they need no build.
    faults.sort(key=Fault.is_in_shaders, reverse=True)
    caught = sum(try_fault(copy, fault, sound[fault.fixture]) for fault in faults)
    print(f"{caught} of {len(faults)} faults caught")
    return 0 if caught == len(faults) else 1


if __name__ == "__main__":
    sys.exit(main())
