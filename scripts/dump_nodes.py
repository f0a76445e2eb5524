#!/usr/bin/env python3
"""Writes the node definitions of a Luanti game or world as the JSON that `skink --nodes` reads.

It runs your Luanti server once, on a scratch world bound to loopback. Your files are only read.
"""

import argparse
import hashlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from arguments import Parser
from folders import Folder, copy_folder, files_on_disk, open_folder
from installation import (find_game, find_server, first_in, installations, mods_at, mods_in,
                          mods_of_world, read_settings, user_folders)
from outputs import NODE_DUMP, Outputs
from skink_json import BAD_INPUT, GOOD, BadInput

DUMP_VERSION = 1
MOD = Path(__file__).resolve().parent / "dump_nodes_mod"
MOD_NAME = "skink_dump"
# Whichever mod loads first must find it watching. On the mod's first line, it moves no other.
FIRST_CALL = f'dofile(core.get_modpath("{MOD_NAME}") .. "/watch.lua");'.encode()
LOOPBACK = "127.0.0.1"
SERVER_SETTINGS = {"bind_address": LOOPBACK, "ipv6_server": "false", "server_announce": "false",
                   "max_users": "0", "secure.enable_security": "true",
                   "prometheus_listener_address": f"{LOOPBACK}:0", "debug_log_level": "error"}
# Of the settings that a player's own must not set.
BARRED_STARTS = ("secure.", "profiler.", "instrument", "map-dir", "log_color")
WORLDS_SETTINGS = ("creative_mode", "enable_damage")
MAX_ERRORS_SHOWN = 4
DIGEST_DIGITS = 24
ENDINGS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
SIGNALLED = 128  # and the number, as a shell has it


class Sources(NamedTuple):
    game: Folder
    world: Path | None
    mods: dict[str, Folder]  # besides the game's
    required: dict[str, Folder]  # those of --mod
    settings: dict[str, str]


def warn(message: str) -> None:
    print(f"dump_nodes: warning: {message}", file=sys.stderr)


def write_settings(path: Path, settings: dict[str, str]) -> None:
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()),
                    encoding="utf-8", errors="surrogateescape")


def call_watcher_first(mod: Path) -> None:
    code = (mod / "init.lua").read_bytes().removeprefix(b"\xef\xbb\xbf")
    (mod / "init.lua").write_bytes(FIRST_CALL + (b"--" if code.startswith(b"#") else b"") + code)


def prepare(scratch: Path, sources: Sources) -> None:
    """Lays out an empty world that holds the game and the mods."""
    world = scratch / "world"
    copy_folder(sources.game, world / "game")
    for number, mod in enumerate([*sources.mods.values(), MOD]):
        # A folder's name may be its mod's, and two may be alike, so each goes in its own modpack.
        pack = world / "worldmods" / f"pack_{number}"
        copy_folder(mod, pack / mod.name)
        (pack / "modpack.conf").touch()
    for _, mod in [*mods_in(world / "game" / "mods"), *mods_in(world / "worldmods")]:
        call_watcher_first(Path(str(mod)))
    for meta in first_in([sources.world] if sources.world else [], "map_meta.txt"):
        shutil.copyfile(meta, world / meta.name)  # some games have other nodes for another mapgen
    write_settings(world / "world.mt", {"gameid": "scratch", "backend": "dummy"})
    write_settings(scratch / "server.conf", sources.settings | SERVER_SETTINGS)


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def first_of(errors: list[str]) -> str:
    return " ".join(errors[:MAX_ERRORS_SHOWN])


def run_server(server: list[str], scratch: Path, seconds: float) -> tuple[Any, list[str]]:
    """Returns what the mod wrote, and the errors that the server went on from."""
    words = [*server, "--world", str(scratch / "world"), "--config", str(scratch / "server.conf"),
             "--logfile", "", "--port", str(free_port())]
    environment = {name: value for name, value in os.environ.items()
                   if not name.startswith("XDG_") and not name.endswith("_USER_PATH")}
    try:
        done = subprocess.run(words, cwd=scratch, env=environment | {"HOME": str(scratch)},
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              errors="replace", timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise BadInput(f"{server[0]} did not finish in {seconds:g} s; raise --timeout") from None
    errors = [line.partition("]: ")[2].strip() for line in done.stderr.splitlines()
              if "ERROR[" in line]
    written = scratch / "world" / "skink_nodes.json"
    if not written.is_file():
        cause = first_of(errors) or f"it ended with status {done.returncode}"
        raise BadInput(f"{server[0]} wrote no dump: {cause}")
    return json.loads(written.read_text(encoding="utf-8", errors="replace")), errors


def players_settings(world: Path | None) -> dict[str, str]:
    settings = {key: value for path in first_in(user_folders(world), "minetest.conf")
                for key, value in read_settings(path).items() if not key.startswith(BARRED_STARTS)}
    own = read_settings(world / "world.mt") if world else {}
    return settings | {key: own[key] for key in WORLDS_SETTINGS if key in own}


def named_mods(folders: list[Folder]) -> dict[str, Folder]:
    for folder in folders:
        if not any(mods_at(folder)):
            raise BadInput(f"{folder}: not a mod's folder, or a modpack's with a mod in it")
    return dict(mod for folder in folders for mod in mods_at(folder))


def find_game_and_world(options: argparse.Namespace) -> tuple[Folder, Path | None]:
    source = Path(options.source).resolve()
    source = source.parent if source.is_file() and source.suffix == ".sqlite" else source
    if not (source / "world.mt").is_file() and not (source / "map_meta.txt").is_file():
        if options.game:
            raise BadInput(f"{options.source}: not a world's folder, which --game goes with")
        game = open_folder(Path(options.source))
        return game if (game / "game.conf").is_file() else find_game(options.source, None), None
    if not options.game:
        game_id = read_settings(source / "world.mt").get("gameid", "minetest")
        return find_game(game_id, source), source
    game = open_folder(Path(options.game))
    if not (game / "game.conf").is_file():
        raise BadInput(f"{options.game}: not a game's folder")
    return game, source


def find_sources(options: argparse.Namespace) -> Sources:
    game, world = find_game_and_world(options)
    required = named_mods([open_folder(mod) for mod in options.mod])
    mods, gone = mods_of_world(world) if world else ({}, [])
    for name in set(gone) - set(required) - {name for name, _ in mods_in(game / "mods")}:
        warn(f"{world}: its mod '{name}' is not installed, and is left out as Luanti leaves it")
    return Sources(game, world, mods | required, required, players_settings(world))


def dump_nodes(sources: Sources, options: argparse.Namespace, media: Path | None = None) -> str:
    """What the mods make of media as they load goes into the folder `media`."""
    server = find_server(options.server)
    with tempfile.TemporaryDirectory(prefix="skink-dump-") as scratch:
        prepare(Path(scratch), sources)
        dump, errors = run_server(server, Path(scratch), options.timeout)
        if media and (made := Path(scratch, "world", "skink_media")).is_dir():
            shutil.copytree(made, media, dirs_exist_ok=True)
    # A mod that lacks a dependency is left out, and the server goes on.
    for name, folder in sources.required.items():
        if name not in dump["mods"]:
            raise BadInput(f"{folder}: the server left the mod out: {first_of(errors)}")
    for error in errors:
        warn(f"the server said: {error}")
    dump["load_order"] = [name for name in dump["mods"] if name != MOD_NAME]
    dump["mods"] = sorted(dump["load_order"])
    return json.dumps({"dump_version": DUMP_VERSION, "game": sources.game.name, **dump},
                      sort_keys=True) + "\n"


def write_dump(options: argparse.Namespace) -> None:
    sources = find_sources(options)
    if not options.out:
        sys.stdout.write(dump_nodes(sources, options))
        return
    # An earlier dump may be kept among the game's files, and is none of them.
    folders = [sources.game, *sources.mods.values(), sources.world or sources.game]
    inputs = (Path(path) for folder in folders for path in files_on_disk(folder))
    outputs = Outputs([] if NODE_DUMP.includes(options.out) else inputs)
    outputs.check(options.out, NODE_DUMP)
    outputs.write(options.out, NODE_DUMP, dump_nodes(sources, options))


def digest_of(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:DIGEST_DIGITS]


def stamp_of(path: str) -> tuple[str, int, int]:
    about = os.stat(path)
    return path, about.st_size, about.st_ctime_ns


def fingerprint(sources: Sources, server: list[str]) -> str:
    """It changes with anything that the dump is made from."""
    paths = [path for top in (sources.game, *sources.mods.values(), MOD)
             for path in files_on_disk(top)]
    meta = read_settings(sources.world / "map_meta.txt") if sources.world else {}
    stamps = sorted(map(stamp_of, filter(os.path.exists, [*paths, server[0], __file__])))
    return digest_of(stamps, sorted(sources.settings.items()), sorted(meta.items()))


def cached_dump(sources: Sources, options: argparse.Namespace) -> Path:
    """Each game or world keeps only its latest. Any media that it made lies in a folder beside."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "skink-dumps"
    owner = digest_of(str(sources.game), sources.world, sorted(map(str, sources.required.values())))
    path = folder / f"{owner}-{fingerprint(sources, find_server(options.server))}.json"
    if not path.is_file():
        print(f"skink: running the mods of {sources.world or sources.game} to dump their nodes:"
              " on a copy, on loopback only, with mod security on", file=sys.stderr)
        text = dump_nodes(sources, options, path.with_suffix(""))
        folder.mkdir(parents=True, exist_ok=True)
        Outputs([]).write(path, NODE_DUMP, text)
        for stale in set(folder.glob(f"{owner}-*.json")) - {path}:
            stale.unlink(missing_ok=True)
            shutil.rmtree(stale.with_suffix(""), ignore_errors=True)
    return path


def media_folders(sources: Sources, load_order: list[str], server: list[str]) -> list[Folder]:
    """Each wins over those before it."""
    mods = [sources.mods[name] for name in load_order if name in sources.mods]
    own = sources.game / "textures"
    engines = [Path(server[0]).resolve().parents[1], *installations(sources.world)]
    return [*first_in(engines, "textures/base/pack"), sources.game, *mods,
            *([own] if mods and own.is_dir() else []),
            *first_in(user_folders(sources.world), "textures/server")]


def locate(options: argparse.Namespace) -> dict[str, Any]:
    sources = find_sources(options)
    dump = cached_dump(sources, options)
    load_order = json.loads(dump.read_text())["load_order"] if sources.mods else []
    media = media_folders(sources, load_order, find_server(options.server))
    media += first_in([dump.parent], dump.stem)
    return {"nodes": str(dump), "media": [str(folder) for folder in media]}


def print_answer(answer: dict[str, Any]) -> None:
    """A path keeps its bytes, whatever they are."""
    sys.stdout.buffer.write(os.fsencode(json.dumps(answer, ensure_ascii=False)))


def unwind(number: int, _: object) -> None:
    """Stops the server and removes the scratch folder, which no second signal may cut short."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    sys.exit(SIGNALLED + number)


def main() -> int:
    for ending in ENDINGS:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, unwind)
    parser = Parser(__doc__)
    parser.add_argument("source", metavar="GAME_OR_WORLD",
                        help="a world, a game (a folder or a zip), or an installed game's name")
    parser.add_argument("--out", type=Path, help="the file to write (default: standard output)")
    parser.add_argument("--mod", type=Path, action="append", default=[],
                        help="the folder or zip of a mod or modpack to load as well (repeatable)")
    parser.add_argument("--game", help="a world's game, if it is not installed: a folder or a zip")
    parser.add_argument("--server", help="the program to run (default: the installed Luanti)")
    parser.add_argument("--timeout", type=float, default=300, help="seconds (default: 300)")
    # For skink itself: prints where the cached dump and the media are, or the error.
    parser.add_argument("--locate", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse()
    try:
        if options.locate:
            print_answer(locate(options))
        else:
            write_dump(options)
    except (BadInput, OSError) as error:
        if options.locate:
            print_answer({"error": str(error)})
        else:
            print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return BAD_INPUT
    return GOOD


if __name__ == "__main__":
    sys.exit(main())
