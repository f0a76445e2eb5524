"""The parts of the report that lie over a frame: its patches, and the viewer of a change."""

from markup import Content, file_url, tag
from skink_json import Value

MODES = ("Wipe", "Flicker", "Pixels")


def whole_numbers(values: Value) -> list[str]:
    return [f"{value.number():.0f}" for value in values.items()]


def patches(frame: Value) -> Content:
    boxes = [tag("rect", tag("title", patch["name"].text()),
                 **dict(zip(("x", "y", "width", "height"), whole_numbers(patch["box"]))))
             for patch in frame.each("patches")]
    return tag("svg", boxes, viewBox=" ".join(["0 0", *whole_numbers(frame["size"])]),
               class_="patches") if boxes else None


def viewer(frame: Value) -> Content:
    """Its zoom starts at the most visible change."""
    if "flip" not in frame:
        return None

    def image(key: str, role: str = "") -> Content:
        return tag("img", src=file_url(frame[key].text()), alt="", class_=role or False)

    controls = tag("div", (tag("button", mode) for mode in MODES),
                   tag("input", type="range", title="Golden on the left, this run on the right"),
                   tag("output"), class_="controls")
    stage = tag("div", image("golden"), image("image", "new"), image("difference", "pixels"),
                class_="stage")
    loupes = (tag("div", image(key), tag("span", title), class_="loupe") for key, title in
              (("golden", "Golden"), ("image", "This run"), ("flip_map", "FLIP")))
    return tag("div", controls, stage, tag("div", loupes, class_="loupes"), class_="viewer",
               **dict(zip(("data-x", "data-y"), whole_numbers(frame["flip"]["max_at"]))))
