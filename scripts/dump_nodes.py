#!/usr/bin/env python3
"""Writes the node definitions of a Luanti game or world as the JSON that `skink --nodes` reads.

It runs your Luanti server once, on a scratch world bound to loopback. Your files are only read.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

DUMP_VERSION = 1
MOD = Path(__file__).resolve().parent / "dump_nodes_mod"
SERVERS = ("luantiserver", "minetestserver")
LOOPBACK = "127.0.0.1"
INSTALLATIONS = ("~/.luanti", "~/.minetest",
                 *(f"{prefix}/{name}"
                   for prefix in ("/usr/share/games", "/usr/share", "/usr/local/share")
                   for name in ("luanti", "minetest")))
BAD_INPUT = 2


class Refusal(Exception):
    """What went wrong, in one line."""


def read_settings(path: Path) -> dict[str, str]:
    lines = path.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    pairs = (line.partition("=") for line in lines if not line.lstrip().startswith("#"))
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def write_settings(path: Path, settings: dict[str, str]) -> None:
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()),
                    encoding="utf-8", errors="surrogateescape")


def find_server(chosen: str | None) -> str:
    search_path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    for name in [chosen] if chosen else SERVERS:
        if found := shutil.which(name, path=search_path):
            return os.path.abspath(found)
    raise Refusal(f"{chosen or ' or '.join(SERVERS)}: not found; install it or give --server")


def installations(world: Path | None) -> list[Path]:
    """Where games and mods may be: first the installation that holds the world."""
    folders = [world.parent.parent] if world else []
    return folders + [Path(name).expanduser() for name in INSTALLATIONS]


def find_game(game_id: str, world: Path | None) -> Path:
    candidates = [world / "game"] if world else []
    for folder in installations(world):
        candidates += [folder / "games" / game_id, folder / "games" / f"{game_id}_game"]
    for candidate in candidates:
        if (candidate / "game.conf").is_file():
            return candidate
    if world:
        raise Refusal(f"{world}: its game '{game_id}' is not installed; give --game")
    raise Refusal(f"{game_id}: not a game's folder, a world's folder or an installed game")


def mods_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """The name and folder of each mod, in modpacks too."""
    for mod in sorted(folder.glob("[!.]*")):
        if (mod / "modpack.conf").is_file() or (mod / "modpack.txt").is_file():
            yield from mods_in(mod)
        elif (mod / "init.lua").is_file():
            settings = read_settings(mod / "mod.conf") if (mod / "mod.conf").is_file() else {}
            yield settings.get("name", mod.name), mod


def mods_of_world(world: Path) -> list[Path]:
    """Its own mods, and the installed ones that it enables."""
    chosen = dict(mods_in(world / "worldmods"))
    installed = [mod for folder in installations(world) for mod in mods_in(folder / "mods")]
    for key, value in read_settings(world / "world.mt").items():
        name = key.removeprefix("load_mod_")
        if name == key or value in ("false", "nil") or name in chosen:
            continue
        found = [mod for mod_name, mod in installed if mod_name == name]
        if not found:
            raise Refusal(f"{world}: its mod '{name}' is not installed")
        # Among copies of a mod the value may choose one, as "mods/pack/name".
        chosen[name] = next((mod for mod in found if mod.as_posix().endswith(value)), found[0])
    return list(chosen.values())


def copy_folder(source: Path, target: Path) -> None:
    """A mod may write to its own folder, so the server is given copies."""
    shutil.copytree(source, target, ignore=shutil.ignore_patterns(".git"),
                    copy_function=shutil.copyfile, ignore_dangling_symlinks=True)
    for folder, _, _ in os.walk(target):
        os.chmod(folder, 0o700)


def prepare(scratch: Path, game: Path, mods: list[Path]) -> None:
    """Lays out an empty world that holds the game and the mods."""
    world = scratch / "world"
    copy_folder(game, world / "game")
    for number, mod in enumerate([*mods, MOD]):
        # A folder's name may be its mod's, and two may be alike, so each goes in its own modpack.
        pack = world / "worldmods" / f"pack_{number}"
        copy_folder(mod, pack / mod.name)
        (pack / "modpack.conf").touch()
    write_settings(world / "world.mt", {"gameid": "scratch", "backend": "dummy"})
    write_settings(scratch / "server.conf", {
        "bind_address": LOOPBACK, "ipv6_server": "false", "server_announce": "false",
        "max_users": "0", "secure.enable_security": "true",
    })


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def run_server(server: str, scratch: Path, seconds: float) -> Any:
    """Returns what the mod wrote."""
    words = [server, "--world", str(scratch / "world"), "--config", str(scratch / "server.conf"),
             "--logfile", "", "--port", str(free_port())]
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith("XDG_") and not name.endswith("_USER_PATH")}
    try:
        done = subprocess.run(words, cwd=scratch, env=environment | {"HOME": str(scratch)},
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(f"{server} did not finish in {seconds:g} s; raise --timeout") from None
    errors = [line.partition("]: ")[2].strip() for line in done.stderr.splitlines()
              if "ERROR[" in line]
    written = scratch / "world" / "skink_nodes.json"
    if not written.is_file():
        cause = " ".join(errors[:4]) or f"it ended with status {done.returncode}"
        raise Refusal(f"{server} wrote no dump: {cause}")
    # A mod that lacks a dependency is left out, and the server goes on.
    for error in errors:
        print(f"dump_nodes: warning: the server said: {error}", file=sys.stderr)
    return json.loads(written.read_text(encoding="utf-8", errors="replace"))


def dump_nodes(options: argparse.Namespace) -> dict[str, Any]:
    source = Path(options.source).resolve()
    world = source if (source / "world.mt").is_file() else None
    if options.game or (source / "game.conf").is_file():
        game = Path(options.game or source).resolve()
    elif world:
        game = find_game(read_settings(world / "world.mt").get("gameid", "minetest"), world)
    else:
        game = find_game(options.source, None)
    mods = (mods_of_world(world) if world else []) + [mod.resolve() for mod in options.mod]
    server = find_server(options.server)
    with tempfile.TemporaryDirectory(prefix="skink-dump-") as scratch:
        prepare(Path(scratch), game, mods)
        dump = run_server(server, Path(scratch), options.timeout)
    dump["mods"] = sorted(set(dump["mods"]) - {"skink_dump"})
    return {"dump_version": DUMP_VERSION, "game": game.name, **dump}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", metavar="GAME_OR_WORLD",
                        help="a game's or a world's folder, or an installed game's name")
    parser.add_argument("--out", type=Path, help="the file to write (default: standard output)")
    parser.add_argument("--mod", type=Path, action="append", default=[],
                        help="the folder of a mod or modpack to load as well (repeatable)")
    parser.add_argument("--game", help="the folder of a world's game, if it is not installed")
    parser.add_argument("--server", help=f"the program to run (default: {' or '.join(SERVERS)})")
    parser.add_argument("--timeout", type=float, default=300, help="seconds (default: 300)")
    options = parser.parse_args()
    try:
        text = json.dumps(dump_nodes(options), sort_keys=True) + "\n"
        if options.out:
            options.out.write_text(text, encoding="utf-8")
        else:
            sys.stdout.write(text)
    except (Refusal, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return BAD_INPUT
    return 0


if __name__ == "__main__":
    sys.exit(main())
