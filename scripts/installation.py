"""Finds a game, a world's mods, the engine's images and the server, as Luanti does."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from folders import Folder, visible_in
from skink_json import BadInput

SERVERS = ("luantiserver", "minetestserver")
CLIENTS = ("luanti", "minetest")
USER_FOLDERS = ("~/.luanti", "~/.minetest", "~/.var/app/org.luanti.luanti/.minetest",
                "~/.var/app/net.minetest.Minetest/.minetest")
SHARED_FOLDERS = tuple(f"{prefix}/{name}"
                       for prefix in ("/usr/share/games", "/usr/share", "/usr/local/share")
                       for name in CLIENTS)
LONG_VALUE_QUOTES = '"""'


def read_settings(path: Folder) -> dict[str, str]:
    """Those that take one line. A file that is absent has none."""
    text = path.read_bytes().decode("utf-8-sig", "surrogateescape") if path.is_file() else ""
    settings, closers = {}, list[str]()
    for line in text.splitlines():
        key, equals, value = (part.strip() for part in line.partition("="))
        if closers and line.strip() == closers[-1]:
            closers.pop()
        elif key.startswith("#") or closers[-1:] == [LONG_VALUE_QUOTES]:
            continue
        elif value in (LONG_VALUE_QUOTES, "{"):
            closers.append("}" if value == "{" else value)
        elif equals and not closers:
            settings[key] = value
    return settings


def paths_in_variable(*names: str) -> list[Path]:
    """From the first of them that is set."""
    value = next((os.environ[name] for name in names if name in os.environ), "")
    return [Path(path) for path in value.split(os.pathsep) if path]


def user_folders(world: Path | None) -> list[Path]:
    """First the installation that holds the world."""
    return [*([world.parent.parent] if world else []),
            *paths_in_variable("LUANTI_USER_PATH", "MINETEST_USER_PATH"),
            *(Path(name).expanduser() for name in USER_FOLDERS)]


def installations(world: Path | None) -> list[Path]:
    return [*user_folders(world), *map(Path, SHARED_FOLDERS)]


def first_in(folders: list[Path], name: str) -> list[Path]:
    return [folder / name for folder in folders if (folder / name).exists()][:1]


def find_server(chosen: str | None) -> list[str]:
    """The words that start it. A client has a server in it."""
    search_path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    for name in [chosen] if chosen else SERVERS + CLIENTS:
        if found := shutil.which(name, path=search_path):
            return [os.path.abspath(found), *(["--server"] if Path(name).name in CLIENTS else [])]
    raise BadInput(f"{chosen or ' or '.join(SERVERS)}: not found; install it or give --server")


def plain_id(game_id: str) -> str:
    return game_id.strip().removesuffix("_game") or game_id


def find_game(game_id: str, world: Path | None) -> Path:
    if world and (world / "game" / "game.conf").is_file():
        return world / "game"
    folders = [folder / "games" for folder in installations(world)]
    folders += paths_in_variable("LUANTI_GAME_PATH", "MINETEST_GAME_PATH", "MINETEST_SUBGAME_PATH")
    games = [path.parent for folder in folders for path in sorted(folder.glob("*/game.conf"))]
    named = [game for game in games if plain_id(game.name) == plain_id(game_id)]
    renamed = (game for game in games if plain_id(game_id) in map(
        plain_id, read_settings(game / "game.conf").get("aliases", "").split(",")))
    if game_id and (found := next(iter(named or renamed), None)):
        return found.resolve()
    if world:
        raise BadInput(f"{world}: its game '{game_id}' is not installed; give --game")
    raise BadInput(f"{game_id}: not a game's folder, a world's folder or an installed game")


def mods_at(path: Folder) -> Iterator[tuple[str, Folder]]:
    """The name and folder of a mod, or of each in a modpack."""
    if (path / "modpack.conf").is_file() or (path / "modpack.txt").is_file():
        yield from mods_in(path)
    elif (path / "init.lua").is_file():
        yield read_settings(path / "mod.conf").get("name", path.name), path


def mods_in(folder: Folder) -> Iterator[tuple[str, Folder]]:
    for path in visible_in(folder):
        yield from mods_at(path)


def mods_of_world(world: Path) -> tuple[dict[str, Folder], list[str]]:
    """Its own mods and the installed ones that it enables; and the names of any that are gone."""
    chosen, gone = dict(mods_in(world / "worldmods")), []
    folders = [folder / "mods" for folder in installations(world)]
    folders += paths_in_variable("LUANTI_MOD_PATH", "MINETEST_MOD_PATH")
    installed = [mod for folder in folders for mod in mods_in(folder)]
    for key, value in read_settings(world / "world.mt").items():
        name = key.removeprefix("load_mod_")
        if name == key or value.lower() in ("false", "nil", "no", "n", "0", ""):
            continue
        found = [mod for mod_name, mod in installed if mod_name == name]
        if found:
            # Among copies of a mod the value may choose one, as "mods/pack/name".
            ending = value.removeprefix("share")
            chosen[name] = next((mod for mod in found if str(mod).endswith(ending)), found[0])
        elif name not in chosen:
            gone.append(name)
    return chosen, gone
