"""The command line as a release records it."""

import json
import re
import subprocess

from harness import SKINK


def printed_by(*words):
    return subprocess.run([SKINK, *words], check=True, capture_output=True, text=True).stdout


def list_commands():
    """Each command, each of its flags with whether that takes a value, and each setting."""
    for command in re.findall(r"^  (\w+) ", printed_by("--help"), re.M):
        flags = re.findall(r"^  (--[\w-]+) (\S?)", printed_by(command, "--help"), re.M)
        yield from (f"{command} {flag}{' VALUE' if value else ''}" for flag, value in flags)
    yield from (f"--set {line.split('=')[0]}" for line in printed_by("settings").splitlines())


def list_keys(value, path=""):
    """The path and the type of everything in a JSON value. A list's items share one path."""
    if value is not None:
        yield f"{path or '.'} {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from list_keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from list_keys(item, f"{path}[]")


def answer_to(run, project):
    words, _, file = run.partition(" > ")
    done = subprocess.run([SKINK, *words.split()], cwd=project, check=False, capture_output=True,
                          text=True)
    if done.returncode > 1:
        raise AssertionError(f"skink {words}: {done.stderr}")
    answer = json.loads((project / file).read_text() if file else done.stdout)
    return {"status": done.returncode, "keys": sorted(set(list_keys(answer)))}
