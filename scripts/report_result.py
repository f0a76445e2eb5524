"""Reads the result.json of `skink check` or `diff`, or the drawn.json of another command."""

from pathlib import Path

from skink_json import Value, load_document

RESULT_FILE = "result.json"
RESULT_FORMAT = "skink-result"
RESULT_VERSION = 1
DRAWN_FILE = "drawn.json"
DRAWN_FORMAT = "skink-drawn"
DRAWN_VERSION = 1


def read_result(folder: Path) -> Value:
    return load_document(folder / RESULT_FILE, RESULT_FORMAT, RESULT_VERSION)


def read_drawn(folder: Path) -> Value:
    return load_document(folder / DRAWN_FILE, DRAWN_FORMAT, DRAWN_VERSION)


def is_ab(drawn: Value) -> bool:
    return drawn["command"].text() == "ab"


def is_truth(drawn: Value) -> bool:
    return drawn["command"].text() == "truth"


def is_diff(result: Value) -> bool:
    """Its `fixtures` are the images of two folders."""
    return "folders" in result


def texts(owner: Value, key: str) -> list[str]:
    return [each.text() for each in owner.each(key)]


def fixture_names(result: Value) -> list[str]:
    return [fixture["name"].text() for fixture in result["fixtures"].items()]


def passes(subject: Value) -> bool:
    return subject["pass"].flag()


def run_faults(result: Value) -> list[str]:
    """What fails the run and belongs to no fixture."""
    return texts(result, "problems") + [f"{orphan} is a golden of no fixture"
                                        for orphan in texts(result, "orphans")]


def is_numbers_only(fixture: Value) -> bool:
    return any(frame["status"].text() == "unchecked" for frame in fixture.each("frames"))


def run_passes(result: Value) -> bool:
    """Release 0.1.0 wrote no `pass` for the run."""
    fixtures = result["fixtures"].items()
    return (bool(fixtures) and all(map(passes, fixtures)) and not run_faults(result)
            and ("pass" not in result or passes(result)))
