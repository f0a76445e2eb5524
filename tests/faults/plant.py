#!/usr/bin/python3 -B
"""Shows that every built-in check fails when the thing that it is about is broken.

Goldens play no part. docs/faults.md describes the saboteurs and the record.
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

from record import Entry, Proofs, digest_of, read_record, write_record
from saboteurs import FLAGS, HERE, KINDS, ROOT, Saboteur, Stopped, read_saboteurs
from trials import Outcome, broken_bounds, draw, draw_sabotaged, needs_build


class Prover:
    """The chosen fixtures with their saboteurs, and all that is wrong with their proofs."""

    def __init__(self, program: Path, fixtures: dict[str, Path], saboteurs: list[Saboteur]) -> None:
        self.program = program
        self.fixtures = fixtures
        self.saboteurs = [each for each in saboteurs if fixtures.keys() & each.breaks]
        self.problems: dict[str, list[str]] = {name: [] for name in fixtures}
        self.sound = draw(program, list(fixtures.values()))

    def targets(self, saboteur: Saboteur) -> list[str]:
        return [name for name in saboteur.breaks if name in self.fixtures]

    def try_one(self, saboteur: Saboteur, found: dict[str, Proofs]) -> None:
        names = self.targets(saboteur)
        try:
            outcomes = draw_sabotaged(self.program, [self.fixtures[n] for n in names], saboteur)
            for name in names:
                found[name][saboteur.name] = broken_bounds(saboteur, name, self.sound[name],
                                                           outcomes[name])
        except Stopped as cause:
            for name in names:
                self.problems[name].append(f"'{saboteur.name}': {cause}")

    def replay(self, kinds: tuple[str, ...]) -> dict[str, Proofs]:
        found: dict[str, Proofs] = {name: {} for name in self.fixtures}
        # By kind, so that the forced flags follow one another and share a build.
        chosen = [each for kind in kinds for each in self.saboteurs if each.kind() == kind]
        with ThreadPoolExecutor(1) as builder, ThreadPoolExecutor(os.cpu_count()) as others:
            jobs = [(builder if needs_build(each) else others).submit(self.try_one, each, found)
                    for each in chosen]
        for job in jobs:
            job.result()
        return found

    def digest(self, name: str) -> str:
        return digest_of(self.fixtures[name], self.saboteurs)

    def require_proofs(self, name: str, proofs: Proofs) -> None:
        """Every check has a proof, and every pattern of a saboteur has given one."""
        sound = self.sound[name]
        unproven = own_bounds(sound) - set().union(*proofs.values())
        self.problems[name] += [f"nothing makes '{check}' fail"
                                for check in checks_at(sound, unproven)]
        for saboteur in self.saboteurs:
            own = checks_at(sound, proofs.get(saboteur.name, set()))
            self.problems[name] += [f"'{saboteur.name}' fails no check called '{pattern}'"
                                    for pattern in saboteur.breaks.get(name, [])
                                    if not any(fnmatchcase(check, pattern) for check in own)]

    def hold_to(self, name: str, entry: Entry | None, found: Proofs) -> None:
        if not entry or entry.digest != self.digest(name):
            self.problems[name].append("the record has no proofs of it as it now stands: "
                                       f"run tests/faults/plant.py --write {name}")
            return
        self.require_proofs(name, entry.proofs)
        for saboteur, places in found.items():
            lost = checks_at(self.sound[name], entry.proofs.get(saboteur, set()) - places)
            self.problems[name] += [f"'{saboteur}' no longer fails '{check}' as recorded"
                                    for check in lost]


def own_bounds(outcome: Outcome) -> set[int]:
    """An `also` often only guards the scene, so breaking one does not prove its check."""
    return {place for place, bound in enumerate(outcome.bounds) if not bound.is_also}


def checks_at(outcome: Outcome, places: set[int]) -> list[str]:
    return sorted({bound.check for place, bound in enumerate(outcome.bounds) if place in places})


def print_proofs(name: str, sound: Outcome, proofs: Proofs) -> None:
    for place, bound in enumerate(sound.bounds):
        provers = [saboteur for saboteur, places in proofs.items() if place in places]
        print(f"{name}: {bound.check}: {bound.formula}: {'; '.join(provers) or 'UNPROVEN'}")


def print_counts(prover: Prover, record: dict[str, Entry]) -> None:
    counts: Counter[str] = Counter()
    for name, sound in prover.sound.items():
        places = set().union(*record[name].proofs.values()) if name in record else set()
        counts.update(checks=len(own_bounds(sound)), proven_checks=len(own_bounds(sound) & places),
                      bounds=len(sound.bounds), proven_bounds=len(places))
    kinds = Counter(saboteur.kind() for saboteur in prover.saboteurs)
    print(f"Proven: {counts['proven_checks']} of {counts['checks']} checks, "
          f"and {counts['proven_bounds']} of their {counts['bounds']} bounds")
    print("Saboteurs:", ", ".join(f"{kind} {kinds[kind]}" for kind in KINDS))


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FIXTURE", help="by default, all")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="find the proofs, and record them")
    mode.add_argument("--quick", action="store_true",
                      help="replay only the flags, and take the rest from the record")
    mode.add_argument("--list", action="store_true",
                      help="replay nothing, and print each bound with its recorded saboteurs")
    parser.add_argument("--skink", type=Path, default=ROOT / "build" / "skink",
                        help="the program, built from this source; by default, build/skink")
    parser.add_argument("--fixtures", type=Path, default=ROOT / "fixtures", metavar="DIR")
    parser.add_argument("--faults", type=Path, default=HERE, metavar="DIR",
                        help="the folder of the saboteurs and the record")
    return parser.parse_args()


def choose_fixtures(present: dict[str, Path], names: list[str],
                    saboteurs: list[Saboteur]) -> dict[str, Path]:
    named = {*names, *(name for saboteur in saboteurs for name in saboteur.breaks)}
    if unknown := sorted(named - present.keys()):
        raise Stopped(f"no fixture is called {', '.join(unknown)}")
    return {name: present[name] for name in names or present}


def prove(arguments: argparse.Namespace) -> dict[str, list[str]]:
    """Returns the problems of each fixture."""
    saboteurs = read_saboteurs(arguments.faults)
    present = {path.stem: path for path in sorted(arguments.fixtures.glob("*.json"))}
    record_path = arguments.faults / "proofs.json"
    record = {name: entry for name, entry in read_record(record_path).items() if name in present}
    chosen = choose_fixtures(present, arguments.names, saboteurs)
    prover = Prover(arguments.skink, chosen, saboteurs)
    kinds = () if arguments.list else (FLAGS,) if arguments.quick else KINDS
    for name, found in prover.replay(kinds).items():
        if arguments.write:
            prover.require_proofs(name, found)
            record[name] = Entry(prover.digest(name), found)
        else:
            prover.hold_to(name, record.get(name), found)
        if arguments.list and not prover.problems[name]:
            print_proofs(name, prover.sound[name], record[name].proofs)
    if arguments.write:
        write_record(record_path, record)
    print_counts(prover, record)
    return prover.problems


def main() -> int:
    try:
        problems = prove(read_arguments())
    except Stopped as cause:
        sys.exit(str(cause))
    for name, own in problems.items():
        for problem in own:
            print(f"{name}: {problem}", file=sys.stderr)
    return int(any(problems.values()))


if __name__ == "__main__":
    sys.exit(main())
