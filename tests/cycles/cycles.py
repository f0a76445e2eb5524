"""The command that draws an exported scene with Blender's Cycles."""

import json
from pathlib import Path


def cycles_command(scene, out, samples, bounces, seed=0, matches=False):
    job = {"scene": str(scene), "out": str(out), "samples": samples, "bounces": bounces,
           "seed": seed, "matches": matches}
    return ["blender", "--background", "--factory-startup", "--python-exit-code", "1",
            "--python", str(Path(__file__).with_name("in_blender.py")), "--", json.dumps(job)]
