"""skink --help, and each command's own."""

import re

from harness import SkinkTest


class Help(SkinkTest):
    def test_each_command_has_one_sentence_in_both_places(self):
        listed = re.findall(r"^  (\w+) +(.*)$", self.skink("--help").stdout, re.M)
        self.assertIn("render", dict(listed))
        for name, summary in listed:
            self.assertRegex(summary, r"^[A-Z].*\.$", name)
            self.assertIn(summary, self.skink(name, "--help").stdout)
