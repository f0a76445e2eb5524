"""Draws fixtures under a saboteur, and says which of their bounds it breaks."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from saboteurs import C_EDIT, FORCED_FLAGS, ROOT, SHADER_EDIT, Saboteur, Stopped, source_files


@dataclass(frozen=True)
class Bound:
    """A check's own value and limits, or one of its `also`."""
    check: str
    formula: str
    is_also: bool
    margin: float | None  # negative outside the limits, and None where there is no number

    def holds(self) -> bool:
        return self.margin is not None and self.margin >= 0


@dataclass(frozen=True)
class Outcome:
    bounds: list[Bound]  # in the fixture's order
    pictures: int  # frames of more than one colour


def run(*words: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        raise Stopped(f"{words[0]} exited {done.returncode}:\n{done.stderr or done.stdout}")
    return done.stdout


def is_picture(path: Path) -> bool:
    with Image.open(path) as image:
        return image.getcolors(maxcolors=1) is None


def draw(program: Path, fixtures: list[Path], *flags: str | Path) -> dict[str, Outcome]:
    with tempfile.TemporaryDirectory() as out:
        result = run(program, "check", *fixtures, "--numbers-only", "--json", "--out", out,
                     "--allow-unused", *flags, statuses=(0, 1))
        return {fixture["name"]: Outcome(
            [Bound(check["name"], bound["formula"], bound is not check, bound["margin"])
             for check in fixture["checks"] for bound in (check, *check.get("also", []))],
            sum(is_picture(Path(out, frame["image"])) for frame in fixture["frames"]))
            for fixture in json.loads(result)["fixtures"]}


def broken_bounds(saboteur: Saboteur, fixture: str, sound: Outcome, broken: Outcome) -> set[int]:
    """The places of the bounds that count as proven. Any check fails on a blank frame or on a
    measure of nothing, so neither says that it can see the fault."""
    if 2 * broken.pictures < sound.pictures:
        raise Stopped("it blanks most of the frames, which proves nothing")
    return {place for place, (before, after) in enumerate(zip(sound.bounds, broken.bounds))
            if before.holds() and after.margin is not None and not after.holds()
            and saboteur.is_about(fixture, before.check)}


def build_copy(folder: Path, patched: dict[Path, str]) -> Path:
    """Builds the program from a copy of the source. Only files that change are written, so that
    builds stay short."""
    source, build = folder / "source", folder / "build"
    wanted = source_files(ROOT)
    for gone in source_files(source) - wanted:
        (source / gone).unlink()
    for name in wanted:
        path = source / name
        text = patched[name].encode() if name in patched else (ROOT / name).read_bytes()
        if not path.exists() or path.read_bytes() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
    if not (build / "build.ninja").exists():
        (source / "fixtures").unlink(missing_ok=True)
        (source / "fixtures").symlink_to(ROOT / "fixtures")
        run("cmake", "-S", source, "-B", build, "-G", "Ninja", "-DSKINK_BUILD_TESTS=OFF",
            "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-O1")
    run("cmake", "--build", build, "--target", "skink")
    return build / "skink"


def needs_build(saboteur: Saboteur) -> bool:
    return saboteur.kind() in (FORCED_FLAGS, C_EDIT)


def draw_sabotaged(program: Path, fixtures: list[Path], saboteur: Saboteur) -> dict[str, Outcome]:
    """Saboteurs that need a build share one folder, so they must take turns."""
    flags = saboteur.flags.split()
    if needs_build(saboteur):
        program = build_copy(ROOT / "build-faults", saboteur.patched_files())
    if saboteur.kind() != SHADER_EDIT:
        return draw(program, fixtures, *flags)
    with tempfile.TemporaryDirectory() as folder:
        for file, text in saboteur.patched_files().items():
            Path(folder, file.name).write_text(text, encoding="utf-8")
        return draw(program, fixtures, *flags, "--shaders", folder)
