#!/usr/bin/env python3
"""Times the answer to a shader edit: bench_shader_edit.py [PROBE...]

Each run follows a new edit of brdf.glsl or a Godot shader, so the driver has never seen the code.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKINK = os.environ.get("SKINK", ROOT / "build" / "skink")
PROBES = ("sky_probe", "normal_probe", "material_probe")
RUNS = 5
GODOT_SHADER = ROOT / "fixtures" / "shaders" / "tiles.gdshader"


def child_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def time_check(probe: str, folder: Path, *flags: str | Path) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), child_seconds()
    done = subprocess.run([SKINK, "check", probe, "--out", folder / "out", *flags], check=False,
                          env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")},
                          capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return time.perf_counter() - wall, child_seconds() - cpu


def report(title: str, times: list[tuple[float, float]]) -> None:
    wall, cpu = zip(*times)
    print(f"  {title:<28} {statistics.median(wall):.2f} s median, {min(wall):.2f} s least, "
          f"{statistics.median(cpu):.2f} s of CPU")


def time_probe(probe: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        file = folder / "mine" / "brdf.glsl"
        subprocess.run([SKINK, "shaders", file.name, "--out", file.parent], check=True,
                       stdout=subprocess.DEVNULL)
        brdf, spatial = file.read_text(), folder / GODOT_SHADER.name
        time_check(probe, folder)
        built_in, edited, godot = [], [], []
        for run in range(1, RUNS + 1):
            file.write_text(brdf.replace("RIM_TINT = ", f"RIM_TINT = 0.0{run} + "))
            spatial.write_text(GODOT_SHADER.read_text().replace("= 0.5;", f"= 0.5{run};"))
            built_in.append(time_check(probe, folder))
            edited.append(time_check(probe, folder, "--shaders", file.parent))
            godot.append(time_check(probe, folder, "--shaders", spatial))
    print(f"skink check {probe}, the whole process, {RUNS} runs")
    report("built-in shaders", built_in)
    report("after an edit of brdf.glsl", edited)
    report("after one of a Godot shader", godot)


if __name__ == "__main__":
    for name in sys.argv[1:] or PROBES:
        time_probe(name)
