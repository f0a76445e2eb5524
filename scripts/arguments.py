"""The scripts' command line. As in skink, a flag is given once and no argument is empty."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any


class Once(argparse.Action):
    """argparse's own would silently keep the last."""

    def __call__(self, parser: argparse.ArgumentParser, namespace: argparse.Namespace,
                 values: str | Sequence[Any] | None, option_string: str | None = None) -> None:
        vars(namespace).setdefault("flags_given", []).extend(self.option_strings[:1])
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    def __init__(self, description: str | None) -> None:
        super().__init__(description=description)
        self.register("action", None, Once)

    def parse_loosely(self) -> argparse.Namespace:
        """For a script that removes its earlier output even when its arguments are refused."""
        return self.parse_known_args()[0]

    def parse(self) -> argparse.Namespace:
        options = self.parse_args()
        given = getattr(options, "flags_given", [])
        for flag in given:
            if given.count(flag) > 1:
                self.error(f"{flag} is given twice")
        if "" in sys.argv[1:]:
            self.error("an argument is empty")
        return options
