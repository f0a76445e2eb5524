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

from arguments import Parser
from outputs import NODE_DUMP, Outputs, files_under
from skink_json import BAD_INPUT, GOOD, BadInput

DUMP_VERSION = 1
MOD = Path(__file__).resolve().parent / "dump_nodes_mod"
SERVERS = ("luantiserver", "minetestserver")
LOOPBACK = "127.0.0.1"
MAX_ERRORS_SHOWN = 4
INSTALLATIONS = ("~/.luanti", "~/.minetest",
                 *(f"{prefix}/{name}"
                   for prefix in ("/usr/share/games", "/usr/share", "/usr/local/share")
                   for name in ("luanti", "minetest")))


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
    raise BadInput(f"{chosen or ' or '.join(SERVERS)}: not found; install it or give --server")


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
        raise BadInput(f"{world}: its game '{game_id}' is not installed; give --game")
    raise BadInput(f"{game_id}: not a game's folder, a world's folder or an installed game")


def mods_at(path: Path) -> Iterator[tuple[str, Path]]:
    """The name and folder of a mod, or of each in a modpack."""
    if (path / "modpack.conf").is_file() or (path / "modpack.txt").is_file():
        yield from mods_in(path)
    elif (path / "init.lua").is_file():
        settings = read_settings(path / "mod.conf") if (path / "mod.conf").is_file() else {}
        yield settings.get("name", path.name), path


def mods_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.glob("[!.]*")):
        yield from mods_at(path)


def named_mods(folders: list[Path]) -> dict[str, Path]:
    for folder in folders:
        if not any(mods_at(folder)):
            raise BadInput(f"{folder}: not a mod's folder, or a modpack's with a mod in it")
    return dict(mod for folder in folders for mod in mods_at(folder))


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
            raise BadInput(f"{world}: its mod '{name}' is not installed")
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


def first_of(errors: list[str]) -> str:
    return " ".join(errors[:MAX_ERRORS_SHOWN])


def run_server(server: str, scratch: Path, seconds: float) -> tuple[Any, list[str]]:
    """Returns what the mod wrote, and the errors that the server went on from."""
    words = [server, "--world", str(scratch / "world"), "--config", str(scratch / "server.conf"),
             "--logfile", "", "--port", str(free_port())]
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith("XDG_") and not name.endswith("_USER_PATH")}
    try:
        done = subprocess.run(words, cwd=scratch, env=environment | {"HOME": str(scratch)},
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise BadInput(f"{server} did not finish in {seconds:g} s; raise --timeout") from None
    errors = [line.partition("]: ")[2].strip() for line in done.stderr.splitlines()
              if "ERROR[" in line]
    written = scratch / "world" / "skink_nodes.json"
    if not written.is_file():
        cause = first_of(errors) or f"it ended with status {done.returncode}"
        raise BadInput(f"{server} wrote no dump: {cause}")
    return json.loads(written.read_text(encoding="utf-8", errors="replace")), errors


def find_sources(options: argparse.Namespace) -> tuple[Path, Path | None]:
    """The game, and the world if there is one."""
    source = Path(options.source).resolve()
    if (source / "world.mt").is_file():
        game_id = read_settings(source / "world.mt").get("gameid", "minetest")
        return Path(options.game).resolve() if options.game else find_game(game_id, source), source
    if options.game:
        raise BadInput(f"{options.source}: not a world's folder, which --game goes with")
    return source if (source / "game.conf").is_file() else find_game(options.source, None), None


def dump_nodes(game: Path, mods: list[Path], required: dict[str, Path],
               options: argparse.Namespace) -> str:
    server = find_server(options.server)
    with tempfile.TemporaryDirectory(prefix="skink-dump-") as scratch:
        prepare(Path(scratch), game, mods)
        dump, errors = run_server(server, Path(scratch), options.timeout)
    # A mod that lacks a dependency is left out, and the server goes on.
    for name, folder in required.items():
        if name not in dump["mods"]:
            raise BadInput(f"{folder}: the server left the mod out: {first_of(errors)}")
    for error in errors:
        print(f"dump_nodes: warning: the server said: {error}", file=sys.stderr)
    dump["mods"] = sorted(set(dump["mods"]) - {"skink_dump"})
    return json.dumps({"dump_version": DUMP_VERSION, "game": game.name, **dump},
                      sort_keys=True) + "\n"


def write_dump(options: argparse.Namespace) -> None:
    game, world = find_sources(options)
    named = [mod.resolve() for mod in options.mod]
    mods, required = (mods_of_world(world) if world else []) + named, named_mods(named)
    if not options.out:
        sys.stdout.write(dump_nodes(game, mods, required, options))
        return
    # An earlier dump may be kept among the game's files, and is none of them.
    folders = [] if NODE_DUMP.includes(options.out) else [game, *mods, world or game]
    outputs = Outputs(files_under(set(folders)))
    outputs.check(options.out, NODE_DUMP)
    outputs.write(options.out, NODE_DUMP, dump_nodes(game, mods, required, options))


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("source", metavar="GAME_OR_WORLD",
                        help="a game's or a world's folder, or an installed game's name")
    parser.add_argument("--out", type=Path, help="the file to write (default: standard output)")
    parser.add_argument("--mod", type=Path, action="append", default=[],
                        help="the folder of a mod or modpack to load as well (repeatable)")
    parser.add_argument("--game", help="the folder of a world's game, if it is not installed")
    parser.add_argument("--server", help=f"the program to run (default: {' or '.join(SERVERS)})")
    parser.add_argument("--timeout", type=float, default=300, help="seconds (default: 300)")
    options = parser.parse()
    try:
        write_dump(options)
    except (BadInput, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return BAD_INPUT
    return GOOD


if __name__ == "__main__":
    sys.exit(main())
