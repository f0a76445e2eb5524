"""The page and the summary of a check, or of a diff of two folders."""

from markup import Content, tag
from report_frames import Sides
from report_parts import (Section, bullets, compared_frames, counted, failures_first, page,
                          run_page, tone)
from report_result import is_diff, is_numbers_only, passes, run_faults, run_passes, texts
from report_summary import summary
from skink_json import Value

SIDES = Sides("Golden", "This run", "matches its golden")
DIFF_SIDES = Sides("A", "B", "the same in both", "only in B")


def remedy(fixture: Value) -> Content:
    """How to accept its frames."""
    lead = ("If the change is intended, approve it:" if all(map(passes, fixture.each("checks")))
            else "Mend the failed checks first. Then, if the frames are right, approve them:")
    return ([tag("p", lead), tag("pre", fixture["approve"].text())] if "approve" in fixture
            else tag("p", "Approving cannot mend this."))


def advice(fixture: Value, result: Value) -> Content:
    return None if passes(fixture) else tag(
        "div", bullets(texts(fixture, "problems")), None if is_diff(result) else remedy(fixture),
        class_="advice")


def verdict(result: Value) -> str:
    """One shard must not read as the whole run."""
    if "shards" not in result or result["shards"].number() == 1:
        return tally_of_run(result)
    return (f"Shard {result['shard'].number():.0f} of {result['shards'].number():.0f} only: "
            + tally_of_run(result))


def tally_of_run(result: Value) -> str:
    fixtures = result["fixtures"].items()
    total = counted(len(fixtures), "image" if is_diff(result) else "fixture")
    failed = sum(not passes(each) for each in fixtures)
    if not fixtures:
        return "Nothing was checked"
    if failed:
        return f"{failed} of {total} failed"
    if not run_passes(result):
        return "The run failed, though no fixture did"
    extent = ", on numbers only" if any(map(is_numbers_only, fixtures)) else ""
    return f"{total} passed{extent}"


def result_reports(result: Value) -> tuple[str, str]:
    fixtures = failures_first(result["fixtures"].items())
    # Fixtures that passed are folded away when there are failures to read.
    all_pass = all(map(passes, fixtures))
    sides = DIFF_SIDES if is_diff(result) else SIDES
    sections = [Section(each, "pass" if passes(each) else "fail", tone(each),
                        all_pass or not passes(each), advice(each, result),
                        compared_frames(each, sides))
                for each in fixtures]
    colour = "good" if run_passes(result) else "bad"
    return (run_page(result, verdict(result), colour, sections, sides),
            summary(verdict(result), fixtures, run_faults(result)))


def refusal_reports(problem: str) -> tuple[str, str]:
    headline = "The check left no result"
    return (page(headline, "bad", [tag("p", problem),
                                   tag("p", "The messages of skink give the cause.")]),
            summary(headline, [], [problem]))
