"""The manual's links lead somewhere, and the commands that it shows exist."""

import re

from harness import ROOT, SkinkTest

PAGES = {path: path.read_text(encoding="utf-8")
         for path in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md"))}
FENCED = re.compile(r"^```.*?^```", re.M | re.S)


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES[path]), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """The file and the anchor of each link within the project."""
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", PAGES[path]))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in
            re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)]


class Docs(SkinkTest):
    def test_each_link_has_its_file_and_its_heading(self):
        self.assertEqual([f"{page.name}: {file.name}#{anchor}"
                          for page in PAGES for file, anchor in links(page)
                          if not file.exists() or anchor and anchor not in anchors(file)], [])

    def test_each_source_file_that_is_named_exists(self):
        named = r"`((?:ci|core|docs|refrender|scripts|tests)/[\w/.]+)[` ]"
        self.assertEqual([f"{page.name}: {name}" for page, text in PAGES.items()
                          for name in re.findall(named, text)
                          if not (ROOT / name).exists()], [])

    def test_each_command_that_is_shown_has_its_options(self):
        shown = {}
        for text in PAGES.values():
            for name, rest in re.findall(r"(?:^|`|build/)skink ([a-z]+)([^`#|\n]*)",
                                         text.replace("\\\n", ""), re.M):
                shown.setdefault(name, set()).update(re.findall(r" (--[\w-]+)", rest))
        self.assertIn("--shaders", shown["check"])
        for name, options in shown.items():
            known = re.findall(r"--[\w-]+", self.skink(name, "--help").stdout)
            self.assertLessEqual(options, set(known), name)
