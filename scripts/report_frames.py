"""The parts of the report that lie over a frame: its patches, and the viewer of a change."""

from dataclasses import dataclass

from markup import Content, file_url, tag
from report_values import values_file
from skink_json import Value

MODES = ("Wipe", "Flicker", "Pixels")


@dataclass(frozen=True)
class Sides:
    """What a page calls the two things that it compares, a frame in which they agree, and one
    that the old side lacks."""

    old: str
    new: str
    same: str
    missing: str = "no golden"

    def of(self, frame: Value) -> list[tuple[str, str]]:
        """The key and the title of each image that the frame has."""
        titles = {"golden": self.old, "image": self.new, "flip_map": "FLIP"}
        return [(key, title) for key, title in titles.items() if key in frame]


def whole_numbers(values: Value) -> list[str]:
    return [f"{value.number():.0f}" for value in values.items()]


def patches(frame: Value) -> Content:
    boxes = [tag("rect", tag("title", patch["name"].text()),
                 **dict(zip(("x", "y", "width", "height"), whole_numbers(patch["box"]))))
             for patch in frame.each("patches")]
    return tag("svg", boxes, viewBox=" ".join(["0 0", *whole_numbers(frame["size"])]),
               class_="patches") if boxes else None


def viewer(frame: Value, sides: Sides) -> Content:
    """Its zoom starts at the most visible change, or in the middle of a frame that stands alone."""
    def image(key: str, role: str = "") -> Content:
        return tag("img", src=file_url(frame[key].text()), alt="", class_=role or False)

    if "flip" in frame:
        controls: Content = [[tag("button", mode) for mode in MODES], tag(
            "input", type="range", title=f"{sides.old} on the left, {sides.new} on the right")]
        layers = [image("golden"), image("image", "new"), image("difference", "pixels")]
        start = whole_numbers(frame["flip"]["max_at"])
    else:
        controls, layers = None, [image("image"), patches(frame)]
        start = [f"{side.number() // 2:.0f}" for side in frame["size"].items()]
    loupes = (tag("div", image(key), tag("span", title), tag("samp"), class_="loupe",
                  **{"data-key": key}) for key, title in sides.of(frame))
    return tag("div", tag("div", controls, tag("output"), class_="controls"),
               tag("div", layers, class_="stage"), tag("div", loupes, class_="loupes"),
               class_="viewer", **dict(zip(("data-x", "data-y"), start)),
               **{"data-values": file_url(values_file(frame))})
