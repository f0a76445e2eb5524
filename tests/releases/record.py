#!/usr/bin/env python3
"""Records what build/skink promises, in a folder named for their version.

It never replaces a record: tests/cli/test_releases.py holds later versions to each.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cli"))

from harness import SKINK  # noqa: E402
from releases import answer_to, list_commands  # noqa: E402
from worlds import blocks_of, write_world  # noqa: E402

FRAME_SIZE = [48, 36]
NODES = {"my:stone": {"tiles": ["default_stone.png"], "groups": {"stone": 1}},
         "my:lost": {"tiles": ["absent.png"], "light_source": 5}}
BINDING = {"format": "skink-binding", "version": 1, "uniforms": {"tile": "@albedo"},
           "shaders": [{"routes": ["opaque"], "shader": "res://tiled.gdshader"}]}
CLIENT_FILES = {
    "godot/project.godot": "config_version=5",
    "godot/skink-binding.json": json.dumps(BINDING, indent=1),
    "godot/tiled.gdshader": "shader_type spatial;\nuniform sampler2D tile : source_color;\n"
                            "void fragment() { ALBEDO = texture(tile, UV).rgb; }",
    "iris/shaders/gbuffers_terrain.vsh": "#version 120\n"
                                         "void main() { gl_Position = ftransform(); }",
    "iris/shaders/gbuffers_terrain.fsh": "#version 120\n"
                                         "void main() { gl_FragColor = vec4(0.2, 0.6, 0.2, 1); }",
}

# Each gives JSON: on standard output, or in the file after ">".
RUNS = (
    "check fixtures --out passed > passed/result.json",
    "check fixtures --golden golden --out failed --tolerant --set sun=0.5 > failed/result.json",
    "render fixtures/cube.json --out drawn > drawn/cube/numbers.json",
    "render fixtures/cube.json --look natural --out natural > natural/drawn.json",
    "render fixtures/cube.json --shaders godot --out bound > bound/drawn.json",
    "check godot/fixtures --out godot/out --json",
    "check iris/fixtures --out iris/out --json",
    "truth fixtures/cube.json --trace 4 --json",
    "pixel fixtures/cube.json 24,18 --json",
    "measure fixtures/cube.json golden/cube --json",
    "diff golden/cube/cube_main.png failed/cube/cube_main.png --tolerant --json",
    "ab fixtures/cube.json --set sun=0.5 --runs 1 --json",
    "classify --nodes nodes.json --rules rules.json --json",
    "audit --nodes nodes.json --media textures --pack pack --out audited > audited/audit.json",
    "lint pack --media textures --json",
    "cap pack --media textures --size 128 --out capped --json",
    "world world --box 0,0,0:1,1,1 --json",
    "world world --at 0,0,0 --json",
    "devices --json",
)
KEPT_OUTPUT = ("failed", "audited")


def output_of(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def start_gate(folder):
    """As `skink init` does, but with small frames."""
    output_of(SKINK, "init", folder)
    for fixture in folder.glob("fixtures/*.json"):
        small = {**json.loads(fixture.read_text()), "size": FRAME_SIZE}
        for measure in small.get("measures", []):
            measure["pixels"] = 3
        fixture.write_text(json.dumps(small, indent=1))
    output_of(SKINK, "approve", "fixtures", cwd=folder)


def make_project(folder):
    start_gate(folder)
    for name, text in CLIENT_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
    start_gate(folder / "godot")
    start_gate(folder / "iris")
    (folder / "nodes.json").write_text(json.dumps({"dump_version": 1, "nodes": NODES}, indent=1))
    (folder / "rules.json").write_text(output_of(SKINK, "classify", "--print-rules"))
    write_world(folder / "world", blocks_of({(0, 0, 0): ("my:stone", 0, 0)}))


def record(release, scratch):
    (release / "commands.txt").write_text("\n".join(list_commands()) + "\n")
    make_project(release / "project")
    project = shutil.copytree(release / "project", scratch / "project")
    answers = {run: answer_to(run, project) for run in RUNS}
    (release / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    for name in KEPT_OUTPUT:
        shutil.copytree(project / name, release / "output" / name)


def main():
    release = HERE / output_of(SKINK, "--version").split()[-1]
    if release.exists():
        sys.exit(f"{release} is a release already: raise SKINK_VERSION")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch) / "release"
        draft.mkdir()
        record(draft, Path(scratch))
        shutil.move(draft, release)


if __name__ == "__main__":
    main()
