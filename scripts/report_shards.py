"""Merges the folders of `skink check --shard` into one."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

from skink_json import BadInput, load


def merge(shards: list[Path], out: Path) -> None:
    results = [load(shard / "result.json") for shard in shards]
    found = sorted((each["shard"].number(), each["shards"].number()) for each in results)
    if found != [(number + 1, len(shards)) for number in range(len(shards))]:
        raise BadInput("expected each shard of one run once, not "
                       + ", ".join(f"{number:g}/{count:g}" for number, count in found))
    if any(out.glob("*/golden.json")):
        raise BadInput(f"{out} holds goldens")
    suites = ElementTree.Element("testsuites", name="skink")
    merged = {key: value.content for key, value in results[0].members().items()}
    merged.update({key: sum(int(each[key].number()) for each in results)
                   for key in ("passed", "failed")}, shard=1, shards=1,
                  fixtures=[item.content for each in results for item in each["fixtures"].items()])
    try:
        for shard in shards:
            if out.resolve().is_relative_to(shard.resolve()):
                raise BadInput(f"{out} must lie outside the shard {shard}")
            suites.extend(ElementTree.parse(shard / "junit.xml").getroot())
            shutil.copytree(shard, out, dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("result.json", "junit.xml"))
        ElementTree.ElementTree(suites).write(out / "junit.xml", "utf-8", xml_declaration=True)
        (out / "result.json").write_text(json.dumps(merged), encoding="utf-8")
    except (OSError, ElementTree.ParseError) as error:
        raise BadInput(f"cannot merge into {out}: {error}") from error
