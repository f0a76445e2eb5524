"""The one way that the scripts write: whole or not at all, and never over the wrong file."""

import mmap
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from skink_json import BadInput


@dataclass(frozen=True)
class Kind:
    description: str
    start: bytes  # a regular expression

    def includes(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size == 0:
            return False
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return re.match(self.start, data, re.DOTALL) is not None


JSON_START = rb"(\xef\xbb\xbf)?\s*\{"

# skink and ci/gate know an earlier run's files by the marks in the first five.
PAGE = Kind("a page of Skink's", rb"<!DOCTYPE html>.{,256}<title>Skink: ")
SUMMARY = Kind("a summary of Skink's", rb"## Skink: ")
RESULT = Kind("a result of Skink's", JSON_START + rb'.{,256}"skink-result"')
JUNIT = Kind("a JUnit file of Skink's", rb'(<\?xml[^>]*>\s*)?<testsuites name="skink"')
DRAWN = Kind("a record of what Skink drew", JSON_START + rb'.{,256}"skink-drawn"')
NODE_DUMP = Kind("a node dump", JSON_START + rb'.*"dump_version"\s*:')
JSON_OBJECT = Kind("a JSON object", JSON_START)
NUMBERS = Kind("a fixture's numbers as Skink writes them", rb'\{\s*(\}|"[^\n]*":\t)')
PLANES = Kind("an OpenEXR file of Skink's", rb"v/1\x01.{,4096}Skink reference renderer")
PNG = Kind("a PNG image", rb"\x89PNG\r\n\x1a\n")


def files_under(folders: Iterable[Path]) -> list[Path]:
    return [path for folder in folders for path in folder.rglob("*") if os.path.isfile(path)]


def identity(path: Path) -> tuple[int, int]:
    """The same by any path or link."""
    status = path.stat()
    return status.st_dev, status.st_ino


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error


def replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".skink-{secrets.token_hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


class Outputs:
    """Writes for a command that reads the files `inputs`. A link is followed, and stays."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self._inputs = {identity(path): path for path in inputs if os.path.exists(path)}

    def check(self, path: Path, kind: Kind) -> None:
        """Refuses now what `write` would refuse after the work."""
        with blaming(path), suppress(FileNotFoundError):
            if source := self._inputs.get(identity(path)):
                raise BadInput(f"{path}: writing it would replace the input {source}")
            if is_stream(path):
                return
            if not kind.includes(path) and (path.is_dir() or path.stat().st_size > 0):
                raise BadInput(f"{path}: it is not {kind.description}, so it is not replaced")
            if not os.access(path, os.W_OK):
                raise BadInput(f"{path}: it is read-only")

    def write(self, path: Path, kind: Kind, content: bytes | str) -> None:
        self.check(path, kind)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        with blaming(path):
            if is_stream(path):
                path.write_bytes(data)
            else:
                replace(path.resolve(), data)

    def clear(self, path: Path, kind: Kind) -> None:
        """Removes an earlier run's file, lest it pass for this run's. Any other file stays."""
        with suppress(OSError):  # writing it will give the cause
            if kind.includes(path) and identity(path) not in self._inputs:
                path.resolve().unlink()
