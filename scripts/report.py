#!/usr/bin/env python3
"""Writes OUT_DIR/report.html and summary.md from the OUT_DIR/result.json of `skink check`.

The page needs only the images beside it. Where result.json is absent or wrong, the page says so
and the exit status is 2.
"""

import math
import sys
from pathlib import Path

from arguments import Parser
from markup import Content, Markup, file_url, tag
from outputs import PAGE, SUMMARY, Outputs
from report_frames import patches, viewer
from report_result import (RESULT_FILE, is_numbers_only, passes, read_result, run_faults,
                           run_passes, texts)
from report_shards import MERGED_FILES, merge, results_of
from report_summary import summary
from skink_json import BAD_INPUT, GOOD, BadInput, Limits, Value

REPORT_FILE = "report.html"
REPORT_FILES = {REPORT_FILE: PAGE, "summary.md": SUMMARY}
STYLE_SHEET = Path(__file__).with_name("report.css")
SCRIPT = Path(__file__).with_name("report.js")
MAX_MOVED_SHOWN = 25

# What a frame's status is called, and its colour.
FRAME_STATES = {
    "changed": ("changed", "bad"),
    "tolerated": ("changed inside the tolerance", "quiet"),
    "missing": ("no golden", "bad"),
    "unchecked": ("not compared", "quiet"),
    "same": ("matches its golden", "good"),
}


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def optional_text(owner: Value, key: str) -> str:
    return owner[key].text() if key in owner else ""


def failures_first(subjects: list[Value]) -> list[Value]:
    return sorted(subjects, key=passes)


def tone(subject: Value) -> str:
    return "good" if passes(subject) else "bad"


def badge(subject: Value) -> Markup:
    return tag("span", "pass" if passes(subject) else "fail", class_=f"badge {tone(subject)}")


def condition_row(condition: Value, name: str) -> Markup:
    limits = Limits(condition["min"].number() if "min" in condition else -math.inf,
                    condition["max"].number() if "max" in condition else math.inf)
    margin = condition["margin"].number()
    return tag(
        "tr",
        tag("td", badge(condition)),
        tag("td", name, tag("code", optional_text(condition, "formula"))),
        tag("td", limits.show(condition["value"].number()), class_="number"),
        tag("td", str(limits), class_="number"),
        tag("td", "none" if math.isnan(margin) else f"{margin:+.4g}", class_="number margin"),
        class_=tone(condition))


def checks_table(checks: list[Value]) -> Content:
    """A group of rows for each check: its own condition, then the further ones."""
    if not checks:
        return None
    head = tag("tr", tag("th", "Verdict"), tag("th", "Check"),
               (tag("th", title, class_="number") for title in ("Value", "Limits", "Margin")))
    groups = (tag("tbody", condition_row(check, check["name"].text()),
                  (condition_row(further, "and") for further in check.each("also")))
              for check in failures_first(checks))
    return tag("div", tag("table", tag("thead", head), groups), class_="checks")


def picture(path: Value, description: str, caption: Content, overlay: Content) -> Markup:
    url = file_url(path.text())
    return tag("figure", tag("a", tag("img", src=url, alt=description, loading="lazy"), overlay,
                             href=url), tag("figcaption", caption))


def is_changed(frame: Value) -> bool:
    return frame["status"].text() in ("changed", "tolerated")


def comparison(frame: Value) -> Markup:
    name = frame["name"].text()
    change = (f"{counted(frame['pixels_changed'].number(), 'pixel')} changed"
              if "pixels_changed" in frame else "changed")
    if "flip" in frame:
        change += "".join(f", FLIP {key} {frame['flip'][key].number():.4g}"
                          for key in ("mean", "max"))
    if frame["status"].text() == "tolerated":
        change += ": inside the tolerance"
    views = (picture(frame[key], f"{name}: {title}", title,
                     patches(frame) if key == "image" else None) for key, title in
             (("golden", "Golden"), ("image", "This run"), ("flip_map", "FLIP")) if key in frame)
    return tag("div", tag("h3", name, tag("span", change, class_="state bad")),
               tag("div", views, class_="frames"), viewer(frame), class_="comparison")


def moved_table(moved: list[Value]) -> Content:
    """The largest changes first."""
    if not moved:
        return None
    figures = [(each["name"].text(), each["golden"].number(), each["value"].number())
               for each in moved]
    figures.sort(key=lambda row: -math.inf if math.isnan(row[2] - row[1])
                 else -abs(row[2] - row[1]))
    head = tag("tr", tag("th", f"{counted(len(moved), 'number')} moved"),
               (tag("th", title, class_="number") for title in ("Golden", "This run", "Change")))
    rows = (tag("tr", tag("td", name), (tag("td", text, class_="number") for text in
                                        (f"{old:g}", f"{new:g}", f"{new - old:+.4g}")))
            for name, old, new in figures[:MAX_MOVED_SHOWN])
    return tag("div", tag("table", tag("thead", head), tag("tbody", rows)), class_="checks moved")


def thumbnail(frame: Value) -> Markup:
    name, status = frame["name"].text(), frame["status"].text()
    if status not in FRAME_STATES:
        raise BadInput(frame["status"].refusal(f"must be one of {', '.join(FRAME_STATES)}"))
    state, colour = FRAME_STATES[status]
    return picture(frame["image"], name, [name, tag("span", state, class_=f"state {colour}")],
                   patches(frame))


def tally(fixture: Value) -> str:
    checks, frames = fixture.each("checks"), fixture.each("frames")
    changed = sum(map(is_changed, frames))
    notes = len(fixture.each("notes"))
    return (f"{sum(map(passes, checks))} of {counted(len(checks), 'check')} passed · "
            + (f"{changed} of {counted(len(frames), 'frame')} changed" if changed
               else counted(len(frames), "frame"))
            + (f" · {counted(notes, 'note')}" if notes else ""))


def bullets(lines: list[str]) -> Content:
    return tag("ul", (tag("li", line) for line in lines)) if lines else None


def advice(fixture: Value) -> Content:
    """Why a fixture failed, and how to accept its frames."""
    if passes(fixture):
        return None
    lead = ("If the change is intended, approve it:" if all(map(passes, fixture.each("checks")))
            else "Mend the failed checks first. Then, if the frames are right, approve them:")
    remedy = ([tag("p", lead), tag("pre", fixture["approve"].text())] if "approve" in fixture
              else [tag("p", "Approving cannot mend this.")])
    return tag("div", bullets(texts(fixture, "problems")), remedy, class_="advice")


def fixture_section(fixture: Value, anchor: str, unfolded: bool) -> Markup:
    frames, checks = fixture.each("frames"), fixture.each("checks")
    thumbnails = [thumbnail(frame) for frame in frames if not is_changed(frame)]
    evidence = [map(comparison, filter(is_changed, frames)),
                tag("div", thumbnails, class_="frames") if thumbnails else None]
    table = [checks_table(checks), moved_table(fixture.each("moved"))]
    return tag(
        "details",
        tag("summary", badge(fixture), tag("h2", fixture["name"].text()),
            tag("span", tally(fixture), class_="tally")),
        tag("p", optional_text(fixture, "description"), class_="description"),
        (tag("p", f"Note: {note}", class_="description") for note in texts(fixture, "notes")),
        advice(fixture),
        [evidence, table] if all(map(passes, checks)) else [table, evidence],
        id=anchor, class_=tone(fixture), open=unfolded)


def page(headline: str, colour: str, header: Content, body: Content = None) -> str:
    head = [tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"Skink: {headline}"),
            tag("style", Markup(STYLE_SHEET.read_text(encoding="utf-8")))]
    banner = tag("header", tag("p", "Skink", class_="brand"), tag("h1", headline), header,
                 class_=colour)
    script = tag("script", Markup(SCRIPT.read_text(encoding="utf-8")), type="module")
    document = tag("html", tag("head", head, script), tag("body", banner, tag("main", body)),
                   lang="en")
    return f"<!DOCTYPE html>\n{document.source}\n"


def verdict(result: Value) -> str:
    """One shard must not read as the whole run."""
    if "shards" not in result or result["shards"].number() == 1:
        return tally_of_run(result)
    return (f"Shard {result['shard'].number():.0f} of {result['shards'].number():.0f} only: "
            + tally_of_run(result))


def tally_of_run(result: Value) -> str:
    fixtures = result["fixtures"].items()
    total, failed = counted(len(fixtures), "fixture"), sum(not passes(each) for each in fixtures)
    if not fixtures:
        return "Nothing was checked"
    if failed:
        return f"{failed} of {total} failed"
    if not run_passes(result):
        return "The run failed, though no fixture did"
    extent = ", on numbers only" if any(map(is_numbers_only, fixtures)) else ""
    return f"{total} passed{extent}"


def result_page(result: Value) -> str:
    fixtures = failures_first(result["fixtures"].items())
    anchored = {f"fixture-{number}": fixture for number, fixture in enumerate(fixtures, 1)}
    device = tag("dl", (tag("div", tag("dt", title), tag("dd", result["device"][key].text()))
                        for key, title in (("name", "Device"), ("driver", "Driver"),
                                           ("type", "Type"))))
    index = tag("nav", (tag("a", fixture["name"].text(), href=f"#{anchor}", class_=tone(fixture))
                        for anchor, fixture in anchored.items()))
    # Fixtures that passed are folded away when there are failures to read.
    all_pass = all(map(passes, fixtures))
    sections = [fixture_section(fixture, anchor, all_pass or not passes(fixture))
                for anchor, fixture in anchored.items()]
    faults = bullets(run_faults(result))
    return page(verdict(result), "good" if run_passes(result) else "bad", [device, index],
                [tag("div", faults, class_="advice bad") if faults else None, sections])


def result_reports(result: Value) -> tuple[str, str]:
    """The texts of REPORT_FILES."""
    fixtures = failures_first(result["fixtures"].items())
    return result_page(result), summary(verdict(result), fixtures, run_faults(result))


def refusal_reports(problem: str) -> tuple[str, str]:
    headline = "The check left no result"
    return (page(headline, "bad", [tag("p", problem),
                                   tag("p", "The messages of skink check give the cause.")]),
            summary(headline, [], [problem]))


def clear_reports(folder: Path, shards: list[Path]) -> Outputs:
    outputs = Outputs(results_of(shards) or [folder / RESULT_FILE])
    for name, kind in (REPORT_FILES | (MERGED_FILES if shards else {})).items():
        outputs.clear(folder / name, kind)
    return outputs


def write_reports(folder: Path, shards: list[Path], outputs: Outputs) -> list[str]:
    """Returns what went wrong."""
    problems = []
    try:
        if shards:
            merge(shards, folder)
        reports = result_reports(read_result(folder))
    except BadInput as error:
        problems.append(str(error))
        reports = refusal_reports(str(error))
    for (name, kind), text in zip(REPORT_FILES.items(), reports):
        try:
            outputs.write(folder / name, kind, text)
        except BadInput as error:
            problems.append(str(error))
    return problems


def main() -> int:
    parser = Parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="OUT_DIR")
    parser.add_argument("--merge", nargs="+", action="extend", type=Path, default=[],
                        metavar="SHARD_DIR",
                        help="first gather the folders of `skink check --shard` in OUT_DIR")
    args = parser.parse_loosely()
    outputs = clear_reports(args.folder, args.merge)
    parser.parse()  # only now, so that a mistyped flag leaves no earlier report standing
    problems = write_reports(args.folder, args.merge, outputs)
    print(problems[0] if problems else f"Wrote {args.folder / REPORT_FILE}", file=sys.stderr)
    return BAD_INPUT if problems else GOOD


if __name__ == "__main__":
    sys.exit(main())
