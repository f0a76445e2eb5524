"""Makes copies of the build's programs in which one of the library's files is a mutant."""

import shlex
import subprocess
from functools import cache
from pathlib import Path

from mutants import Mutant
from saboteurs import ROOT
from trials import run

BUILD = ROOT / "build"


@cache
def last_command(target: str) -> list[str]:
    """The compiler's or the linker's part of it."""
    parts = run("ninja", "-C", BUILD, "-t", "commands", "-s", target).split(" && ")
    return next(shlex.split(part) for part in parts if " -o " in part)


def command_making(target: str, output: Path) -> list[str | Path]:
    words = last_command(target)
    place = words.index("-o") + 1
    return [*words[:place], output, *words[place + 1:]]


def compile_mutant(mutant: Mutant, output: Path) -> bool:
    source = output.with_suffix(".c")
    source.write_text(mutant.applied_to(mutant.source()), encoding="utf-8")
    target = f"core/CMakeFiles/libskink.dir/{mutant.file.relative_to('core')}.o"
    *words, _ = command_making(target, output)
    return subprocess.run([*words, source, "-O1", "-w", "-MF", output.with_suffix(".d")],
                          cwd=BUILD, capture_output=True, check=False).returncode == 0


def link_with(mutated: Path, target: str) -> Path:
    """The object comes first, so the linker takes nothing in its place from the library."""
    program = mutated.with_name(Path(target).name)
    linker, *words = command_making(target, program)
    subprocess.run([linker, "-fuse-ld=lld", mutated, *words], cwd=BUILD, check=True)
    return program
