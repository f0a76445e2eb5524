"""A game's or a mod's folder, on the disk or in a zip."""

import os
import shutil
import stat
import sys
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from skink_json import BadInput

MAX_ENTRY_MIB, MAX_UNPACKED_GIB, MAX_ENTRIES = 256, 4, 1 << 20  # as skink has them
MACOS_DEBRIS = {"__MACOSX", ".DS_Store"}
MARKERS = ("game.conf", "init.lua", "modpack.conf", "modpack.txt")
ENCRYPTED = 1  # of an entry's flags
MODE_SHIFT = 16  # in its external attributes

Parts = tuple[str, ...]


@dataclass(frozen=True)
class Zipped:
    """A path in a zip. Unlike zipfile.Path, it takes the backslashes that Windows may write."""
    file: Path
    archive: zipfile.ZipFile
    entries: dict[Parts, zipfile.ZipInfo]  # of files alone
    parts: Parts = ()

    def __truediv__(self, name: str) -> "Zipped":
        return replace(self, parts=(*self.parts, name))

    def __str__(self) -> str:
        return str(self.file.joinpath(*self.parts))

    @property
    def name(self) -> str:
        return self.parts[-1] if self.parts else self.file.stem

    def files(self) -> list[Parts]:
        depth = len(self.parts)
        return [parts[depth:] for parts in self.entries
                if parts[:depth] == self.parts and len(parts) > depth]

    def is_file(self) -> bool:
        return self.parts in self.entries

    def is_dir(self) -> bool:
        return bool(self.files())

    def iterdir(self) -> list["Zipped"]:
        return [self / name for name in {parts[0] for parts in self.files()}]

    def read_bytes(self) -> bytes:
        try:
            return self.archive.read(self.entries[self.parts])
        except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
            raise BadInput(f"{self}: {error}") from None


Folder = Path | Zipped


def list_entries(path: Path, archive: zipfile.ZipFile) -> dict[Parts, zipfile.ZipInfo]:
    if len(archive.infolist()) > MAX_ENTRIES:
        raise BadInput(f"{path}: past the limit of {MAX_ENTRIES} files in a zip")
    entries = {}
    for entry in archive.infolist():
        name = PureWindowsPath(entry.filename)
        if name.root or ".." in name.parts:
            raise BadInput(f"{path}: its file '{entry.filename}' lies outside it")
        if entry.flag_bits & ENCRYPTED:
            raise BadInput(f"{path}: its file '{entry.filename}' is encrypted")
        if entry.file_size > MAX_ENTRY_MIB << 20:
            raise BadInput(f"{path}/{entry.filename}: past the limit of {MAX_ENTRY_MIB} MiB for "
                           "a file in a zip")
        if stat.S_ISLNK(entry.external_attr >> MODE_SHIFT):
            print(f"skink: warning: {path}/{entry.filename} is a symbolic link, and is left out",
                  file=sys.stderr)
        elif not entry.filename.endswith(("/", "\\")) and MACOS_DEBRIS.isdisjoint(name.parts):
            entries[name.parts] = entry
    if sum(entry.file_size for entry in entries.values()) > MAX_UNPACKED_GIB << 30:
        raise BadInput(f"{path}: past the limit of {MAX_UNPACKED_GIB} GiB for all that a zip holds")
    return entries


def open_zip(path: Path) -> Zipped:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise BadInput(f"{path}: not a folder, or a zip that can be read: {error}") from None
    return Zipped(path.resolve(), archive, list_entries(path, archive))


def open_folder(path: Path) -> Folder:
    """A download often has one folder around the game or mod. For such a zip it gives that."""
    file = next((each for each in (path, *path.parents) if each.is_file()), None)
    if not file:
        return path.resolve()
    top = replace(open_zip(file), parts=path.relative_to(file).parts)
    inside = [each for each in top.iterdir() if each.is_dir()]
    is_wrapped = len(inside) == 1 and not any((top / name).is_file() for name in MARKERS)
    return inside[0] if is_wrapped else top


def visible_in(folder: Folder) -> list[Folder]:
    inside: list[Folder] = [*folder.iterdir()] if folder.is_dir() else []
    return sorted((each for each in inside if not each.name.startswith(".")), key=str)


def files_on_disk(folder: Folder) -> list[str]:
    if isinstance(folder, Zipped):
        return [str(folder.file)]
    return [os.path.join(inner, name) for inner, _, names in os.walk(folder, followlinks=True)
            if "/.git/" not in inner + "/" for name in names]


def not_copied(folder: str, names: list[str]) -> list[str]:
    """copytree's own test of a dangling link takes a relative one from the current folder."""
    return [name for name in names if name == ".git" or not Path(folder, name).exists()]


def copy_folder(source: Folder, target: Path) -> None:
    """A mod may write to its own folder, so the server is given copies."""
    if isinstance(source, Zipped):
        for parts in source.files():
            target.joinpath(*parts).parent.mkdir(parents=True, exist_ok=True)
            target.joinpath(*parts).write_bytes(
                replace(source, parts=source.parts + parts).read_bytes())
        return
    shutil.copytree(source, target, ignore=not_copied, copy_function=shutil.copyfile)
    for folder, _, _ in os.walk(target):
        os.chmod(folder, 0o700)
