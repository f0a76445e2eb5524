"""Merges the folders of `skink check --shard` into one."""

import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from frame_files import NUMBERS_FILE, would_lose_picture
from outputs import JUNIT, NUMBERS, PLANES, PNG, RESULT, Kind, Outputs, blaming, files_under
from report_result import (RESULT_FILE, fixture_names, is_numbers_only, passes, read_result,
                           run_passes, texts)
from skink_json import BadInput, Value

JUNIT_FILE = "junit.xml"
MERGED_FILES = {JUNIT_FILE: JUNIT, RESULT_FILE: RESULT}
RUN_SUITE = "(run)"  # the faults of the whole run
COPIED_KINDS = {".png": PNG, ".exr": PLANES, NUMBERS_FILE: NUMBERS}  # by extension or name
SIGNATURE_BYTES = 4


def check_numbering(results: list[Value]) -> None:
    found = [(each["shard"].number(), each["shards"].number()) for each in results]
    if found != [(number + 1, len(results)) for number in range(len(results))]:
        raise BadInput("expected each shard of one run once, not "
                       + ", ".join(f"{number:g}/{count:g}" for number, count in found))


def check_shares(results: list[Value]) -> None:
    """Fixtures are dealt out in turn, so one that is missing leaves a share of the wrong size."""
    names = Counter(name for result in results for name in fixture_names(result))
    for number, result in enumerate(results):
        own, due = fixture_names(result), len(range(number, names.total(), len(results)))
        if not own:
            raise BadInput(f"{result.file}: the shard checked no fixture")
        if twice := [name for name in own if names[name] > 1]:
            raise BadInput(f"{result.file}: {twice[0]!r} is in another shard too, "
                           "so they are not of one run")
        if len(own) != due:
            raise BadInput(f"{result.file}: it has {len(own)} of the {names.total()} fixtures, "
                           f"not {due}, so the shards are not of one run")
        if "selected" in result and (odd := set(texts(result, "selected")) ^ set(names)):
            raise BadInput(f"{result.file}: the shards do not hold the fixtures of its run: "
                           f"they differ in {min(odd)!r}")


def check_identity(results: list[Value]) -> None:
    runs = {result["run"].text(): result.file for result in results if "run" in result}
    if len(runs) > 1:
        raise BadInput(" and ".join(map(str, list(runs.values())[:2])) + " are not of one run: "
                       "their fixtures, shaders, settings or flags differ")


def check_inputs(results: list[Value]) -> None:
    first: dict[str, tuple[str, Path]] = {}
    for result in results:
        for part, digest in (result["inputs"].members() if "inputs" in result else {}).items():
            known, file = first.setdefault(part, (digest.text(), result.file))
            if known != digest.text():
                raise BadInput(f"{file} and {result.file} are not of one run: "
                               f"{part!r} changed between them")


def strictness(fixture: Value) -> str:
    if is_numbers_only(fixture):
        return "with --numbers-only"
    return (f"within {json.dumps(fixture['tolerance'].content)}" if "tolerance" in fixture
            else "exactly")


def check_strictness(results: list[Value]) -> None:
    """A fixture that failed may have stopped before it was compared, so it tells nothing."""
    ways = {strictness(fixture): result.file for result in results
            for fixture in filter(passes, result["fixtures"].items())}
    if len(ways) > 1:
        raise BadInput("the shards are not of one run: "
                       + ", ".join(f"{file} was checked {way}" for way, file in ways.items()))


def merged_result(results: list[Value]) -> str:
    fixtures = [fixture for result in results for fixture in result["fixtures"].items()]
    passed = sum(map(passes, fixtures))
    merged = {key: value.content for key, value in results[0].members().items()
              if key != "inputs"}
    merged |= {key: list(dict.fromkeys(text for result in results for text in texts(result, key)))
               for key in ("problems", "orphans")}
    if folders := [result["frames_folder"].text() for result in results
                   if "frames_folder" in result]:
        merged["frames_folder"] = ", ".join(dict.fromkeys(folders))
    return json.dumps(merged | {
        "pass": all(map(run_passes, results)), "passed": passed, "failed": len(fixtures) - passed,
        "shard": 1, "shards": 1, "fixtures": [fixture.content for fixture in fixtures]})


def read_suites(result: Value) -> list[ElementTree.Element]:
    path = result.file.with_name(JUNIT_FILE)
    try:
        with blaming(path):
            suites = list(ElementTree.parse(path).getroot())
    except ElementTree.ParseError as error:
        raise BadInput(f"{path}: not XML: {error}") from error
    if sum(suite.get("name") != RUN_SUITE for suite in suites) != len(fixture_names(result)):
        raise BadInput(f"{path}: it is not of the same run as {result.file}")
    return suites


def merged_junit(results: list[Value]) -> bytes:
    suites = [suite for result in results for suite in read_suites(result)]
    root = ElementTree.Element("testsuites", name="skink")
    root.extend([suite for suite in suites if suite.get("name") != RUN_SUITE])
    faults = {ElementTree.tostring(case).strip(): case
              for suite in suites if suite.get("name") == RUN_SUITE for case in suite}
    if faults:
        ElementTree.SubElement(root, "testsuite", name=RUN_SUITE, tests=str(len(faults)),
                               failures=str(len(faults))).extend(list(faults.values()))
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def plan_copies(results: list[Value], out: Path) -> dict[Path, Path]:
    """Each target's source. A shard's folder may hold an older run's frames of other fixtures."""
    copies: dict[Path, Path] = {}
    for name, shard in sorted((name, result.file.parent) for result in results
                              for name in fixture_names(result)):
        if out.resolve().is_relative_to(shard.resolve()):
            raise BadInput(f"{out} must lie outside the shard {shard}")
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise BadInput(f"{shard / RESULT_FILE}: the fixture {name!r} lies outside the shard")
        copies |= {out / file.relative_to(shard): file for file in files_under([shard / name])}
    if any(out.glob("*/golden.json")) or any(
            target.resolve().with_name("golden.json").exists() for target in copies):
        raise BadInput(f"{out} holds goldens")
    return copies


def kind_of(source: Path) -> Kind:
    with blaming(source), source.open("rb") as file:
        return COPIED_KINDS.get(source.suffix) or COPIED_KINDS.get(source.name) or Kind(
            f"of the same kind as {source}", re.escape(file.read(SIGNATURE_BYTES)))


def check_pictures(copies: dict[Path, Path]) -> None:
    for target, source in copies.items():
        with blaming(target):
            if would_lose_picture(source, target):
                raise BadInput(f"{target}: it is not a picture that Skink wrote, "
                               "so it is not replaced")


def results_of(shards: list[Path]) -> list[Path]:
    return [shard / name for shard in shards for name in MERGED_FILES]


def merge(shards: list[Path], out: Path) -> None:
    """Nothing is written until all is checked, and the result comes last."""
    results = sorted(map(read_result, shards), key=lambda result: result["shard"].number())
    check_numbering(results)
    check_shares(results)
    check_strictness(results)
    check_identity(results)
    check_inputs(results)
    junit, result = merged_junit(results), merged_result(results)
    with blaming(out):
        copies = plan_copies(results, out)
    outputs = Outputs([*results_of(shards), *copies.values()])
    kinds = {target: kind_of(source) for target, source in copies.items()}
    kinds |= {out / name: kind for name, kind in MERGED_FILES.items()}
    for target, kind in kinds.items():
        outputs.check(target, kind)
    check_pictures(copies)
    for target in kinds:
        with blaming(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
    for target, source in copies.items():
        with blaming(source):
            outputs.write(target, kinds[target], source.read_bytes())
    outputs.write(out / JUNIT_FILE, JUNIT, junit)
    outputs.write(out / RESULT_FILE, RESULT, result)
