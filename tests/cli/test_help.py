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

    def test_help_takes_a_command(self):
        self.assertEqual(self.skink("help", "check").stdout, self.skink("check", "-h").stdout)
        self.assertEqual(self.skink("help", "help").stdout, self.skink("help").stdout)
        self.assert_refused(["help", "chek"], "unknown command 'chek'")

    def test_an_option_is_never_guessed(self):
        self.assert_refused(["check", "absent", "--sha", "1/2"], "unknown option --sha")
        self.assert_refused(["diff", "a", "b", "--tolerant", "--flip", "1"], "option --flip")
        self.assert_refused(["check", "absent", "--json=no"], "--json takes no value")
