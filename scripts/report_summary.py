"""A result as Markdown, for a pull request."""

import re

from report_result import texts
from skink_json import Value

MAX_LINES = 10  # for one fixture
MAX_BYTES = 1_000_000  # GitHub drops a step's summary of over 1 MiB
CUT = "\n\nThe rest is in `report.html`.\n"


def code(text: str) -> str:
    """In a code span nothing is markup, a link or a mention."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {' '.join(text.splitlines())} {fence}"


def findings(fixture: Value) -> list[str]:
    lines = [f"{code(check['name'].text())} failed" for check in fixture.each("checks")
             if not check["pass"].flag()]
    lines += map(code, texts(fixture, "problems"))
    lines += [f"{code(frame['name'].text())} changed inside the tolerance"
              for frame in fixture.each("frames") if frame["status"].text() == "tolerated"]
    lines += [f"Note: {code(note)}" for note in texts(fixture, "notes")]
    if len(lines) > MAX_LINES:
        lines[MAX_LINES:] = [f"and {len(lines) - MAX_LINES} more"]
    if "approve" in fixture and not fixture["pass"].flag():
        lines.append(f"To approve: {code(fixture['approve'].text())}")
    return lines


def summary(headline: str, fixtures: list[Value], faults: list[str]) -> str:
    lines = [f"## Skink: {headline}", "", *(f"- {code(fault)}" for fault in faults)]
    for fixture in fixtures:
        if found := findings(fixture):
            lines += [f"- {code(fixture['name'].text())}", *(f"  - {line}" for line in found)]
    whole = "\n".join(lines).encode(errors="replace") + b"\n"
    if len(whole) <= MAX_BYTES:
        return whole.decode()
    return whole[:whole.rindex(b"\n", 0, MAX_BYTES)].decode() + CUT
