"""Lets the zoom read pixels. A page opened from a disk may show the images beside it but not read
them, though it may run scripts. So each zoomed frame gets one that holds its images as data."""

import base64
import hashlib
import json
from pathlib import Path

from outputs import PNG, Kind, Outputs, blaming
from skink_json import Value

FOLDER = "report.files"
START = "// Skink's pixels\n"
VALUES = Kind("a script of a report's", START.encode())


def values_file(frame: Value) -> str:
    """From the page's folder."""
    name = hashlib.sha256(frame["image"].text().encode(errors="replace")).hexdigest()[:16]
    return f"{FOLDER}/{name}.js"


def clear_values(folder: Path, outputs: Outputs) -> None:
    for path in (folder / FOLDER).glob("*.js"):
        outputs.clear(path, VALUES)


def data_url(path: Path) -> str:
    with blaming(path):
        return "data:image/png;base64," + base64.b64encode(path.read_bytes()).decode()


def write_values(folder: Path, frame: Value, outputs: Outputs) -> None:
    paths = {key: folder / frame[key].text() for key in ("golden", "image") if key in frame}
    with blaming(folder / FOLDER):
        images = {key: data_url(path) for key, path in paths.items() if PNG.includes(path)}
        (folder / FOLDER).mkdir(exist_ok=True)
    outputs.write(folder / values_file(frame), VALUES,
                  f"{START}document.currentScript.images = {json.dumps(images)};\n")
