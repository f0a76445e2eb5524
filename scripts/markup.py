"""Builds HTML in which a plain string is always text."""

import html
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

VOID_ELEMENTS = {"img", "input", "link", "meta"}


@dataclass(frozen=True)
class Markup:
    source: str


def render(content: "Content") -> str:
    if isinstance(content, Markup):
        return content.source
    if isinstance(content, str):
        return html.escape(content)
    return "".join(map(render, content or ()))


Content = Markup | str | None | Iterable["Content"]


def tag(element: str, /, *content: Content, **attributes: str | bool) -> Markup:
    """An element. Write class_ for class; an attribute that is False is left out."""
    start = element + "".join(
        f' {name.rstrip("_")}' + ("" if value is True else f'="{html.escape(value)}"')
        for name, value in attributes.items() if value is not False)
    return Markup(f"<{start}>" if element in VOID_ELEMENTS
                  else f"<{start}>{render(content)}</{element}>")


def file_url(path: str) -> str:
    """The URL of a file beside the page. No path can name a scheme, host, query or fragment."""
    return "./" + quote(path, errors="replace")
