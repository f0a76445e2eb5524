"""Reads the JSON files that skink writes, and refuses a wrong one in a line that says where."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

GOOD, CHECK_FAILED, BAD_INPUT = range(3)

T = TypeVar("T")


class BadInput(Exception):
    """Its message is one line that names the file and the cause."""


class Missing(BadInput):
    """A key is absent."""


@dataclass(frozen=True)
class Value:
    """A part of a JSON file that knows where it stands, for messages."""

    content: object
    file: Path
    place: str = ""

    def refusal(self, cause: str) -> str:
        return f"{self.file}: {self.place or 'the top level'} {cause}"

    def _expect(self, kind: type[T], description: str) -> T:
        if not isinstance(self.content, kind):
            raise BadInput(self.refusal(f"must be {description}"))
        return self.content

    def _member(self, key: str, content: object) -> "Value":
        step = f".{key}" if key.isidentifier() else f"[{json.dumps(key)}]"
        return Value(content, self.file, (self.place + step).removeprefix("."))

    def members(self) -> dict[str, "Value"]:
        return {key: self._member(key, content)
                for key, content in self._expect(dict, "an object").items()}

    def __contains__(self, key: str) -> bool:
        return key in self._expect(dict, "an object")

    def __getitem__(self, key: str) -> "Value":
        if key not in self:
            raise Missing(self.refusal(f"has no {json.dumps(key)}"))
        return self._member(key, self._expect(dict, "an object")[key])

    def items(self) -> list["Value"]:
        return [Value(content, self.file, f"{self.place}[{index}]")
                for index, content in enumerate(self._expect(list, "an array"))]

    def each(self, key: str) -> list["Value"]:
        """The items of an array that may be absent."""
        return self[key].items() if key in self else []

    def text(self) -> str:
        return self._expect(str, "a string")

    def flag(self) -> bool:
        return self._expect(bool, "true or false")

    def number(self) -> float:
        """JSON has no NaN, so skink writes null for it."""
        return math.nan if self.content is None else self._expect(float, "a number")


def load(file: Path) -> Value:
    try:
        return Value(json.loads(file.read_bytes(), parse_int=float), file)
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{file}: not JSON: {error}") from error


def load_document(file: Path, format_name: str, version: int) -> Value:
    document = load(file)
    if document["format"].text() != format_name:
        raise BadInput(document["format"].refusal(f'must be "{format_name}"'))
    if document["version"].number() != version:
        raise BadInput(document["version"].refusal(f"must be {version}"))
    return document


@dataclass(frozen=True)
class Limits:
    """The range that a value must lie in, ends included."""

    least: float = -math.inf
    most: float = math.inf

    def __contains__(self, value: float) -> bool:
        return math.isfinite(value) and self.least <= value <= self.most

    def __str__(self) -> str:
        if self.most == math.inf:
            return f"at least {self.least:g}"
        if self.least == -math.inf:
            return f"at most {self.most:g}"
        return f"exactly {self.most:g}" if self.least == self.most else (
            f"{self.least:g} to {self.most:g}")

    def show(self, value: float) -> str:
        """`value` in four digits, or in as many as keep it on its own side of the limits."""
        if math.isnan(value):
            return "not a number"
        rounded = (float(f"{value:.{digits}g}") for digits in range(4, 18))
        shown = next(each for each in rounded if (each in self) == (value in self))
        return repr(shown).removesuffix(".0")
