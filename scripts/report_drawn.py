"""The page and the summary of a render, an ab or a truth. None is green, or says that it passed."""

from markup import Content, tag
from report_frames import Sides, viewer
from report_parts import (Section, bullets, compared_frames, counted, failures_first, is_changed,
                          run_page)
from report_result import is_ab, is_truth, passes, run_faults, texts
from report_summary import summary
from skink_json import Value

AB_SIDES = Sides("Side a", "Side b", "the same on both sides")
TRUTH_SIDES = Sides("Path traced", "Raster", "the same as traced")
RENDER_SIDES = Sides("", "This run", "")


def has_moved(fixture: Value) -> bool:
    return any(map(is_changed, fixture.each("frames"))) or bool(fixture.each("moved"))


def faults_of(side: Value) -> list[str]:
    return [*(f"{check['name'].text()} failed" for check in side.each("checks")
              if not passes(check)), *texts(side, "problems")]


def advice(lines: list[str]) -> Content:
    return tag("div", bullets(lines), class_="advice bad") if lines else None


def render_section(fixture: Value) -> Section:
    frames = (tag("div", tag("h3", frame["name"].text()), viewer(frame, RENDER_SIDES))
              for frame in fixture.each("frames"))
    label, colour = ("drawn", "quiet") if passes(fixture) else ("fail", "bad")
    return Section(fixture, label, colour, True, advice(texts(fixture, "problems")),
                   tag("div", frames, class_="viewers"))


def ab_section(fixture: Value) -> Section:
    """The fixture's own keys are side b's."""
    faults = [f"{title}: {fault}" for title, side in
              ((AB_SIDES.old, fixture["a"]), (AB_SIDES.new, fixture)) for fault in faults_of(side)]
    label = "moved" if has_moved(fixture) else "same"
    return Section(fixture, label if passes(fixture) else "fail", "bad" if faults else "quiet",
                   has_moved(fixture) or bool(faults), advice(faults),
                   compared_frames(fixture, AB_SIDES))


def truth_section(fixture: Value) -> Section:
    """The fixture's own keys are the raster's. Its checks need not hold on traced frames."""
    faults = [f"{title}: {fault}" for title, side in
              ((TRUTH_SIDES.old, fixture["a"]), (TRUTH_SIDES.new, fixture))
              for fault in texts(side, "problems")]
    return Section(fixture, "scored", "bad" if faults else "quiet", True, advice(faults),
                   compared_frames(fixture, TRUTH_SIDES))


def headline(drawn: Value) -> str:
    fixtures = drawn["fixtures"].items()
    total, failed = counted(len(fixtures), "fixture"), sum(not passes(each) for each in fixtures)
    if is_truth(drawn):
        return f"Not a check: the raster of {total} against the path tracer"
    if is_ab(drawn):
        return (f"Not a check: {sum(map(has_moved, fixtures))} of {total} moved from a to b"
                + (f", and {failed} failed on side b" if failed else ""))
    return f"Not a check: {total} rendered" + (f", and {failed} failed" if failed else "")


def drawn_reports(drawn: Value) -> tuple[str, str]:
    fixtures = failures_first(sorted(drawn["fixtures"].items(), key=has_moved, reverse=True))
    section, sides = ((truth_section, TRUTH_SIDES) if is_truth(drawn) else
                      (ab_section, AB_SIDES) if is_ab(drawn) else (render_section, RENDER_SIDES))
    is_sound = all(map(passes, fixtures)) and not run_faults(drawn)
    return (run_page(drawn, headline(drawn), "quiet" if is_sound else "bad",
                     list(map(section, fixtures)), sides),
            summary(headline(drawn), fixtures, run_faults(drawn)))
