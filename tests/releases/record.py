#!/usr/bin/env python3
"""Records what build/skink and the public headers promise, in a folder named for their version.

It needs clang. It never replaces a record: tests/cli/test_releases.py holds later versions to each.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cli"))

from harness import ROOT, SKINK  # noqa: E402
from releases import answer_to, list_commands  # noqa: E402
from worlds import blocks_of, write_world  # noqa: E402

CLANG = ["clang", "-std=c17", f"-I{ROOT / 'core/include'}", "-include", "skink/skink.h", "-xc", "-"]
FRAME_SIZE = [48, 36]
NODES = {"my:stone": {"tiles": ["default_stone.png"], "groups": {"stone": 1}},
         "my:lost": {"tiles": ["absent.png"], "light_source": 5}}

# Each gives JSON: on standard output, or in the file after ">".
RUNS = (
    "check fixtures --out passed > passed/result.json",
    "check fixtures --golden golden --out failed --tolerant --set sun=0.5 > failed/result.json",
    "render fixtures/cube.json --out drawn > drawn/cube/numbers.json",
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


def type_of(node):
    return node["type"]["qualType"]


def describe(node):
    """Yields lines of abi.inc as formats, each with the C expression that gives its number."""
    name, kind = node.get("name", ""), node["kind"]
    members = node.get("inner", [])
    if kind == "EnumDecl":
        for member in members:
            # A count grows with its list. Where it sizes a field, the field holds it.
            if member["name"].startswith("SKINK_") and not member["name"].endswith("_COUNT"):
                yield f"VALUE({member['name']}, %lld)", member["name"]
    elif not name.startswith("skink_"):
        return
    elif kind == "FunctionDecl":
        yield f"FUNCTION({name}, {type_of(node)})", 0
    elif kind == "TypedefDecl":
        yield f"ALIAS({name}, {type_of(node)})", 0
    elif kind == "RecordDecl" and members:
        yield f"STRUCT({name}, %lld)", f"sizeof({name})"
        for field in members:
            if field["kind"] == "FieldDecl" and field["name"] != "reserved":
                yield (f"FIELD({name}, {field['name']}, %lld, {type_of(field)})",
                       f"offsetof({name}, {field['name']})")


def list_abi(scratch):
    tree = json.loads(output_of(*CLANG, "-fsyntax-only", "-Xclang", "-ast-dump=json", input=""))
    calls = (f'printf("{line}\\n", (long long)({number}));'
             for node in tree["inner"] for line, number in describe(node))
    output_of(*CLANG, "-w", "-o", scratch / "abi",
              input=f"#include <stdio.h>\nint main(void) {{ {''.join(calls)} }}")
    macros = re.findall(r"^#define (SKINK_\w+)", output_of(*CLANG, "-E", "-dM", input=""), re.M)
    return output_of(scratch / "abi") + "".join(
        f"#ifndef {name}\n#error {name} is gone\n#endif\n"
        for name in sorted(macros) if not name.endswith("_H"))


def make_project(folder):
    output_of(SKINK, "init", folder)
    fixture = folder / "fixtures" / "cube.json"
    small = {**json.loads(fixture.read_text()), "size": FRAME_SIZE}
    for measure in small["measures"]:
        measure["pixels"] = 3
    fixture.write_text(json.dumps(small, indent=1))
    (folder / "nodes.json").write_text(json.dumps({"dump_version": 1, "nodes": NODES}, indent=1))
    (folder / "rules.json").write_text(output_of(SKINK, "classify", "--print-rules"))
    write_world(folder / "world", blocks_of({(0, 0, 0): ("my:stone", 0, 0)}))
    output_of(SKINK, "approve", "fixtures", cwd=folder)


def record(release, scratch):
    (release / "abi.inc").write_text(list_abi(scratch))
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
