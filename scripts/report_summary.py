"""A result as Markdown, for a pull request."""

import re

from skink_json import Value

MAX_LINES = 10  # for one fixture


def code(text: str) -> str:
    """In a code span nothing is markup, a link or a mention."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {' '.join(text.splitlines())} {fence}"


def findings(fixture: Value) -> list[str]:
    lines = [f"{code(check['name'].text())} failed" for check in fixture.each("checks")
             if not check["pass"].flag()]
    lines += [code(problem.text()) for problem in fixture.each("problems")]
    lines += [f"{code(frame['name'].text())} changed inside the tolerance"
              for frame in fixture.each("frames") if frame["status"].text() == "tolerated"]
    if len(lines) > MAX_LINES:
        lines[MAX_LINES:] = [f"and {len(lines) - MAX_LINES} more"]
    if "approve" in fixture and not fixture["pass"].flag():
        lines.append(f"To approve: {code(fixture['approve'].text())}")
    return lines


def summary(headline: str, fixtures: list[Value], orphans: list[Value]) -> str:
    lines = [f"## Skink: {headline}", ""]
    for fixture in fixtures:
        if found := findings(fixture):
            lines += [f"- {code(fixture['name'].text())}", *(f"  - {line}" for line in found)]
    lines += [f"- {code(orphan.text())} is a golden of no fixture" for orphan in orphans]
    return "\n".join(lines) + "\n"
