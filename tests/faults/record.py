"""The committed record: for each fixture, which of its bounds each saboteur broke."""

import hashlib
import itertools
import json
from dataclasses import dataclass
from pathlib import Path

from saboteurs import Saboteur

DIGEST_DIGITS = 16

Proofs = dict[str, set[int]]  # the places of the broken bounds, by saboteur


@dataclass(frozen=True)
class Entry:
    digest: str
    proofs: Proofs


def digest_of(fixture: Path, saboteurs: list[Saboteur]) -> str:
    """Covers the scene as well as the checks, since a change to either can blunt a check."""
    source = json.loads(fixture.read_text(encoding="utf-8"))
    source.pop("description", None)
    attacks = {each.name: [each.flags, each.forced, each.edits, each.breaks[fixture.stem]]
               for each in saboteurs if fixture.stem in each.breaks}
    text = json.dumps([source, attacks], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_DIGITS]


def as_ranges(places: set[int]) -> str:
    runs = [[place for _, place in run] for _, run in
            itertools.groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0])]
    return " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def from_ranges(text: str) -> set[int]:
    ends = [word.split("-") for word in text.split()]
    return {place for end in ends for place in range(int(end[0]), int(end[-1]) + 1)}


def read_record(path: Path) -> dict[str, Entry]:
    return {fixture: Entry(entry["digest"],
                           {name: from_ranges(text) for name, text in entry["proofs"].items()})
            for fixture, entry in json.loads(path.read_text(encoding="utf-8")).items()}


def write_record(path: Path, record: dict[str, Entry]) -> None:
    plain = {fixture: {"digest": entry.digest,
                       "proofs": {name: as_ranges(places) for name, places in entry.proofs.items()}}
             for fixture, entry in record.items()}
    path.write_text(json.dumps(plain, indent=1, sort_keys=True) + "\n", encoding="utf-8")
