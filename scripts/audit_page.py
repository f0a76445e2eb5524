#!/usr/bin/env python3
"""Writes AUDIT_DIR/audit.html from the AUDIT_DIR/audit.json of `skink audit`.

With --against it also lists the nodes that changed since an earlier audit, and the exit status is
1 if any did.
"""

import json
import os
import sys
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path

from arguments import Parser
from markup import Content, Markup, file_url, tag
from outputs import PAGE, Outputs
from skink_json import BAD_INPUT, CHECK_FAILED, GOOD, BadInput, Value, load_document

AUDIT_FILE = "audit.json"
AUDIT_FORMAT = "skink-audit"
AUDIT_VERSION = 1
HERE = Path(__file__).parent

# The place of a swatch in its frame moves its mean colour by less than this, in sRGB levels.
COLOUR_TOLERANCE = 0.25

MAX_NEAR_MISS_TRIES = 20  # each reads every name of the other audit

# Each is a filter and a table of totals.
FACETS = {"class": "Class", "signal": "Signal", "authored": "Maps", "problems": "Problems",
          "mod": "Mod", "change": "Change"}


@dataclass(frozen=True)
class Node:
    name: str
    record: Value
    swatch: str | None  # its path from the page

    def text(self, key: str) -> str:
        return self.record[key].text()

    def problems(self) -> Counter[str]:
        return Counter(each["kind"].text() for each in self.record["problems"].items())

    def colour(self) -> list[float]:
        return [level.number() for level in self.record["colour"].items()] if self.swatch else []


@dataclass(frozen=True)
class Audit:
    file: Path
    nodes: dict[str, Node]
    only: list[str]
    look: str

    def covers(self, name: str) -> bool:
        return name in self.nodes or not self.only or any(
            fnmatchcase(name, pattern) for pattern in self.only)

    def __str__(self) -> str:
        return " ".join([str(self.file), *(f"(--only {pattern!r})" for pattern in self.only)])


def read_audit(folder: Path, page_folder: Path) -> Audit:
    audit = load_document(folder / AUDIT_FILE, AUDIT_FORMAT, AUDIT_VERSION)

    def path_of(swatch: Value) -> str | None:
        return None if swatch.content is None else os.path.relpath(
            folder.resolve() / swatch.text(), page_folder.resolve())

    natural = audit["settings"].members().get("natural")
    return Audit(audit.file,
                 {name: Node(name, record, path_of(record["swatch"]))
                  for name, record in audit["nodes"].members().items()},
                 [pattern.text() for pattern in audit.each("only")],
                 "natural" if natural and natural.number() else "goanna")


def changes(before: Node | None, after: Node | None, is_lit_alike: bool) -> list[str]:
    if not before or not after:
        return ["added" if after else "removed"]
    found = ["class"] if before.text("class") != after.text("class") else []
    if before.text("look") != after.text("look") or is_lit_alike and any(
            abs(old - new) > COLOUR_TOLERANCE for old, new in zip(before.colour(), after.colour())):
        found.append("look")
    if after.problems() - before.problems():
        found.append("new problem")
    return found


@dataclass(frozen=True)
class Entry:
    node: Node
    before: Node | None = None
    changes: list[str] | None = None  # None where no audits are compared

    def facets(self) -> dict[str, list[str]]:
        node = self.node
        kinds = sorted(node.problems())
        facets = {
            "class": [node.text("class")],
            "signal": [node.text("signal")],
            "authored": ["authored" if node.record["authored"].flag() else "generated"],
            "problems": ["any", *kinds] if kinds else ["none"],
            "mod": [node.name.partition(":")[0] if ":" in node.name else "(none)"],
        }
        if self.changes is not None:
            facets["change"] = ["any", *self.changes] if self.changes else ["none"]
        return facets

    def describe_changes(self) -> str:
        old_class = self.before.text("class") if self.before else ""
        return ", ".join(f"class {old_class} to {self.node.text('class')}" if each == "class"
                         else each for each in self.changes or ())


def near_miss(earlier: Audit, later: Audit) -> str:
    for name in sorted(later.nodes)[:MAX_NEAR_MISS_TRIES]:
        if close := get_close_matches(name, earlier.nodes, n=1):
            return f"; the nearest to {name!r} is {close[0]!r}"
    return ""


def check_comparable(earlier: Audit, later: Audit) -> None:
    if earlier.file.samefile(later.file):
        raise BadInput(f"{later.file} and {earlier.file} are one file, so nothing can differ")
    if earlier.nodes.keys().isdisjoint(later.nodes):
        raise BadInput(f"{later} and {earlier} have no node in common, so nothing can be compared"
                       + near_miss(earlier, later))


def compare(earlier: Audit, later: Audit) -> list[Entry]:
    """The nodes that both runs looked for. Those that changed come first."""
    check_comparable(earlier, later)
    if earlier.look != later.look:
        print(f"The swatches' colours are not compared: {earlier.file} has the {earlier.look} look"
              f" and {later.file} the {later.look} look. To compare them, audit with"
              f" --look {earlier.look}.", file=sys.stderr)
    before, after = earlier.nodes, later.nodes
    entries = [Entry(after.get(name) or before[name], before.get(name) if name in after else None,
                     changes(before.get(name), after.get(name), earlier.look == later.look))
               for name in sorted(before | after) if earlier.covers(name) and later.covers(name)]
    return sorted(entries, key=lambda entry: not entry.changes)


def picture(node: Node, caption: str) -> Markup:
    if not node.swatch:
        return tag("span", "nothing to draw", class_="blank")
    return tag("img", src=file_url(node.swatch), alt=caption, title=caption, loading="lazy")


def tile_line(tile: Value) -> Markup:
    return tag("li", tag("code", tile["texture"].text()),
               f"{tile['class'].text()}, {tile['route'].text()}; "
               f"_n {tile['normal'].text()}, _s {tile['specular'].text()}")


def card(entry: Entry) -> Markup:
    node = entry.node
    tiles, problems = node.record["tiles"].items(), node.record["problems"].items()
    routes = ", ".join(dict.fromkeys(tile["route"].text() for tile in tiles))
    block = f"block {node.record['block_id'].number():.0f} {node.text('block')}"
    return tag(
        "article",
        tag("div", picture(entry.before, "before") if entry.before and entry.changes else None,
            picture(node, "swatch"), class_="swatches"),
        tag("h3", node.name),
        tag("p", entry.describe_changes(), class_="change") if entry.changes else None,
        tag("p", tag("b", node.text("class")), f" by {node.text('signal')}",
            tag("span", " authored", class_="state good") if node.record["authored"].flag()
            else None),
        (tag("p", tag("code", each["name"].text()), " ", each["message"].text(),
             class_="problem bad") for each in problems),
        tag("details", tag("summary", routes or "no tiles"),
            tag("ul", tag("li", f"{node.text('drawtype')}; {block}"), map(tile_line, tiles))),
        **{"data-facets": json.dumps(entry.facets())})


def facet_counts(entries: list[Entry]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for entry in entries:
        for facet, values in entry.facets().items():
            counts.setdefault(facet, Counter()).update(values)
    return counts


def filters(counts: dict[str, Counter[str]]) -> Markup:
    menus = (tag("label", FACETS[facet], tag(
        "select", tag("option", "all"),
        (tag("option", f"{value} ({count:,})", value=value)
         for value, count in sorted(values.items())), name=facet))
        for facet, values in counts.items())
    return tag("form", tag("label", "Search", tag("input", type="search", name="search")), menus,
               tag("output"))


def coverage(counts: dict[str, Counter[str]], total: int) -> Content:
    return tag("div", (tag("div", tag("h3", FACETS[facet]), tag("table", (
        tag("tr", tag("td", value), tag("td", f"{count:,}", class_="number"),
            tag("td", f"{count / total:.1%}", class_="number"))
        for value, count in values.most_common())), id=f"total-{facet}")
        for facet, values in counts.items() if facet not in ("mod", "change")), class_="coverage")


def page(entries: list[Entry]) -> str:
    present = [entry for entry in entries if entry.changes != ["removed"]]
    headline = f"Audit of {len(present):,} node{'' if len(present) == 1 else 's'}"
    if any(entry.changes is not None for entry in entries):
        headline += f": {sum(bool(entry.changes) for entry in entries):,} changed"
    styles = "".join((HERE / name).read_text(encoding="utf-8")
                     for name in ("report.css", "audit_page.css"))
    head = [tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"Skink: {headline}"), tag("style", Markup(styles))]
    body = [tag("header", tag("p", "Skink", class_="brand"), tag("h1", headline),
                coverage(facet_counts(present), len(present))),
            filters(facet_counts(entries)), tag("main", map(card, entries)),
            tag("script", Markup((HERE / "audit_page.js").read_text(encoding="utf-8")))]
    document = tag("html", tag("head", head), tag("body", body), lang="en")
    return f"<!DOCTYPE html>\n{document.source}\n"


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="AUDIT_DIR")
    parser.add_argument("--against", type=Path, metavar="EARLIER_DIR")
    options = parser.parse_loosely()
    target = options.folder / "audit.html"
    outputs = Outputs(folder / AUDIT_FILE for folder in (options.folder, options.against) if folder)
    outputs.clear(target, PAGE)
    parser.parse()  # only now, so that a mistyped flag leaves no earlier page standing
    try:
        audit = read_audit(options.folder, options.folder)
        entries = (compare(read_audit(options.against, options.folder), audit) if options.against
                   else [Entry(node) for _, node in sorted(audit.nodes.items())])
        outputs.write(target, PAGE, page(entries))
    except (BadInput, OSError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    changed = [entry for entry in entries if entry.changes]
    for entry in changed:
        line = f"{entry.node.name}: {entry.describe_changes()}"
        print("".join(letter if letter.isprintable() else "?" for letter in line))
    print(f"Wrote {target}", file=sys.stderr)
    return CHECK_FAILED if changed else GOOD


if __name__ == "__main__":
    sys.exit(main())
