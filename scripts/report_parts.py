"""The parts that the pages of a check, a render and an ab share."""

import math
from dataclasses import dataclass
from pathlib import Path

from markup import Content, Markup, file_url, tag
from report_frames import Sides, patches, viewer
from report_result import is_diff, passes, run_faults, texts
from skink_json import BadInput, Limits, Value

STYLE_SHEET = Path(__file__).with_name("report.css")
SCRIPT = Path(__file__).with_name("report.js")
MAX_MOVED_SHOWN = 25

# What a frame's status is called, and its colour.
FRAME_STATES = {
    "changed": ("changed", "bad"),
    "tolerated": ("changed inside the tolerance", "quiet"),
    "unchecked": ("not compared", "quiet"),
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


def comparison(frame: Value, sides: Sides) -> Markup:
    name = frame["name"].text()
    change = (f"{counted(frame['pixels_changed'].number(), 'pixel')} changed"
              if "pixels_changed" in frame else "changed")
    if "flip" in frame:
        change += "".join(f", FLIP {key} {frame['flip'][key].number():.4g}"
                          for key in ("mean", "max"))
    if "luma_ratio" in frame:
        ratio = frame["luma_ratio"].number()
        change = f"luma ratio {ratio:.3f}" if math.isfinite(ratio) else "traced, it is black"
        change += (", FLIP mean "
                   f"{frame['flip']['mean'].number():.3f}, against "
                   f"{counted(frame['trace']['samples'].number(), 'sample')} a pixel")
    if frame["status"].text() == "tolerated":
        change += ": inside the tolerance"
    colour = "quiet" if "luma_ratio" in frame else "bad"
    views = (picture(frame[key], f"{name}: {title}", title,
                     patches(frame) if key == "image" else None) for key, title in sides.of(frame))
    return tag("div", tag("h3", name, tag("span", change, class_=f"state {colour}")),
               tag("div", views, class_="frames"),
               viewer(frame, sides) if "flip" in frame else None, class_="comparison")


def moved_table(moved: list[Value], sides: Sides) -> Content:
    """The largest changes first."""
    if not moved:
        return None
    figures = [(each["name"].text(), each["golden"].number(), each["value"].number())
               for each in moved]
    figures.sort(key=lambda row: -math.inf if math.isnan(row[2] - row[1])
                 else -abs(row[2] - row[1]))
    head = tag("tr", tag("th", f"{counted(len(moved), 'number')} moved"),
               (tag("th", title, class_="number") for title in (sides.old, sides.new, "Change")))
    rows = (tag("tr", tag("td", name), (tag("td", text, class_="number") for text in
                                        (f"{old:g}", f"{new:g}", f"{new - old:+.4g}")))
            for name, old, new in figures[:MAX_MOVED_SHOWN])
    return tag("div", tag("table", tag("thead", head), tag("tbody", rows)), class_="checks moved")


def thumbnail(frame: Value, sides: Sides) -> Markup:
    name, status = frame["name"].text(), frame["status"].text()
    states = FRAME_STATES | {"same": (sides.same, "good"), "missing": (sides.missing, "bad"),
                             "gone": (f"only in {sides.old}", "bad")}
    if status not in states:
        raise BadInput(frame["status"].refusal(f"must be one of {', '.join(states)}"))
    state, colour = states[status]
    return picture(frame["image"], name, [name, tag("span", state, class_=f"state {colour}")],
                   patches(frame))


def tally(fixture: Value) -> str:
    checks, frames = fixture.each("checks"), fixture.each("frames")
    changed = sum(map(is_changed, frames))
    notes = len(fixture.each("notes"))
    return ((f"{sum(map(passes, checks))} of {counted(len(checks), 'check')} passed · " if checks
             else "")
            + (f"{changed} of {counted(len(frames), 'frame')} changed" if changed
               else counted(len(frames), "frame"))
            + (f" · {counted(notes, 'note')}" if notes else ""))


def bullets(lines: list[str]) -> Content:
    return tag("ul", (tag("li", line) for line in lines)) if lines else None


def compared_frames(fixture: Value, sides: Sides) -> Content:
    frames = fixture.each("frames")
    thumbnails = [thumbnail(frame, sides) for frame in frames if not is_changed(frame)]
    return [[comparison(frame, sides) for frame in filter(is_changed, frames)],
            tag("div", thumbnails, class_="frames") if thumbnails else None]


@dataclass(frozen=True)
class Section:
    """What is shown of one fixture."""

    fixture: Value
    label: str
    colour: str
    is_open: bool
    advice: Content
    frames: Content


def fixture_section(section: Section, anchor: str, sides: Sides) -> Markup:
    fixture, checks = section.fixture, section.fixture.each("checks")
    table = [checks_table(checks), moved_table(fixture.each("moved"), sides)]
    return tag(
        "details",
        tag("summary", tag("span", section.label, class_=f"badge {section.colour}"),
            tag("h2", fixture["name"].text()), tag("span", tally(fixture), class_="tally")),
        tag("p", optional_text(fixture, "description"), class_="description"),
        (tag("p", f"Note: {note}", class_="description") for note in texts(fixture, "notes")),
        section.advice,
        [section.frames, table] if all(map(passes, checks)) else [table, section.frames],
        id=anchor, class_=section.colour, open=section.is_open)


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


def origin(run: Value) -> dict[str, str]:
    """Where the frames came from."""
    if is_diff(run):
        return dict(zip("AB", texts(run, "folders")))
    if "frames_folder" in run:
        return {"Another renderer's frames": run["frames_folder"].text()}
    return {title: run["device"][key].text()
            for key, title in (("name", "Device"), ("driver", "Driver"), ("type", "Type"))}


def run_page(run: Value, headline: str, colour: str, sections: list[Section], sides: Sides) -> str:
    anchored = {f"fixture-{number}": section for number, section in enumerate(sections, 1)}
    facts = {f"Side {side}": " ".join(texts(run["sides"], side)) or "no flags of its own"
             for side in "ab" if "sides" in run}
    facts |= origin(run)
    header = [tag("dl", (tag("div", tag("dt", title), tag("dd", text))
                         for title, text in facts.items())),
              tag("nav", (tag("a", each.fixture["name"].text(), href=f"#{anchor}",
                              class_=each.colour) for anchor, each in anchored.items()))]
    faults = bullets(run_faults(run))
    return page(headline, colour, header,
                [tag("div", faults, class_="advice bad") if faults else None,
                 [fixture_section(each, anchor, sides) for anchor, each in anchored.items()]])
