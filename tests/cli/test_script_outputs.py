"""The scripts lose no file, leave no stale verdict, and pass nothing that they did not compare."""

import json
import resource
import shutil
import sys
from xml.etree import ElementTree

from harness import BAD_INPUT, ROOT, SkinkTest
from test_report import fixture, frame, result

STORED = ROOT / "tests" / "releases" / "0.1.0" / "output"
PNG = b"\x89PNG\r\n\x1a\n"
MINE = "<title>My notes</title>"


class ScriptTest(SkinkTest):
    def script(self, name, *words, **options):
        return self.run_program(sys.executable, "-B", ROOT / "scripts" / f"{name}.py", *words,
                                **options)

    def refusal(self, name, *words, **options):
        [line] = self.script(name, *words, status=BAD_INPUT, **options).stderr.splitlines()
        return line

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def files(self, folder):
        return {str(path.relative_to(self.folder / folder)): path.read_bytes()
                for path in (self.folder / folder).rglob("*") if path.is_file()}


class Pages(ScriptTest):
    PAGES = (("report", "failed", "report.html", "result.json"),
             ("report", "failed", "summary.md", "result.json"),
             ("audit_page", "audited", "audit.html", "audit.json"))

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)

    def test_a_file_of_another_kind_stays(self):
        for script, folder, page, _ in self.PAGES:
            self.write(f"{folder}/{page}", MINE)
            self.assertIn(f"{folder}/{page}: it is not a", self.refusal(script, folder))
            self.assertEqual(self.read(f"{folder}/{page}"), MINE)
            (self.folder / folder / page).unlink()

    def test_the_input_stays_behind_any_link(self):
        for script, folder, page, source in self.PAGES:
            link, before = self.folder / folder / page, self.read(f"{folder}/{source}")
            for make in (link.symlink_to, link.hardlink_to):
                link.unlink(missing_ok=True)
                make(self.folder / folder / source)
                self.assertIn("would replace the input", self.refusal(script, folder))
                self.assertEqual(self.read(f"{folder}/{source}"), before)
            link.unlink()

    def test_a_link_to_an_earlier_page_is_followed(self):
        self.write("site/skink.md", "## Skink: 9 fixtures passed\n")
        (self.folder / "failed/summary.md").symlink_to("../site/skink.md")
        self.script("report", "failed")
        self.assertIn("## Skink: 1 of 1 fixture failed", self.read("site/skink.md"))

    def test_a_full_disk_leaves_neither_half_a_page_nor_the_earlier_one(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        for script, folder in (("report", "failed"), ("audit_page", "audited")):
            before = self.files(folder)
            self.script(script, folder)
            self.assertIn("File too large", self.refusal(script, folder, preexec_fn=fill_disk))
            self.assertEqual(self.files(folder), before)

    def test_audits_with_no_node_in_common_are_refused_and_leave_no_page(self):
        audit = json.loads(self.read("audited/audit.json"))
        audit["nodes"] = {"mine:stone": audit["nodes"]["my:stone"]}
        self.write("renamed/audit.json", json.dumps(audit | {"only": ["mine:*"]}))
        self.script("audit_page", "renamed")
        self.assertEqual(
            self.refusal("audit_page", "renamed", "--against", "audited"),
            "renamed/audit.json (--only 'mine:*') and audited/audit.json have no node in common, "
            "so nothing can be compared; the nearest to 'mine:stone' is 'my:stone'")
        self.assertEqual(list(self.files("renamed")), ["audit.json"])

    def test_an_audit_is_compared_with_its_copy_but_not_with_itself(self):
        shutil.copytree(self.folder / "audited", self.folder / "copy")
        self.assertEqual(self.script("audit_page", "audited", "--against", "copy").stdout, "")
        (self.folder / "link").symlink_to("audited")
        self.assertIn("are one file", self.refusal("audit_page", "audited", "--against", "link"))

    def test_a_flag_given_twice_or_an_empty_argument_is_refused(self):
        shutil.copytree(self.folder / "audited", self.folder / "copy")
        for words, cause in (
                (["audit_page", "audited", "--against", "absent", "--against=copy"], "twice"),
                (["dump_nodes", "game", "--out", "a.json", "--out", "b.json"], "twice"),
                (["chart_summary", ""], "empty")):
            self.assertIn(cause, self.script(*words, status=BAD_INPUT).stderr)

    def test_the_art_replaces_only_images(self):
        self.write("art/default_stone.png", MINE)
        self.assertIn("default_stone.png: it is not a PNG", self.refusal("make_art", "--out", "."))
        self.assertEqual(self.read("art/default_stone.png"), MINE)


class Merging(ScriptTest):
    def setUp(self):
        super().setUp()
        self.shard(1, "ac")
        self.shard(2, "b")

    def shard(self, number, names, each=None, **keys):
        fixtures = [fixture(name, **each or {}) for name in names]
        self.write(f"{number}/result.json",
                   json.dumps(result(*fixtures, **{"shard": number, "shards": 2, **keys})))
        suites = "".join(f'<testsuite name="{name}"/>' for name in names)
        if faults := keys.get("problems", []) + keys.get("orphans", []):
            cases = "\n".join(f'<testcase name="{fault}"><failure/></testcase>' for fault in faults)
            suites += f'<testsuite name="(run)">{cases}</testsuite>'
        self.write(f"{number}/junit.xml", f'<testsuites name="skink">{suites}</testsuites>')
        for name in names:
            self.write(f"{number}/{name}/{name}.png", PNG + bytes([number]))

    def merge(self):
        self.script("report", "out", "--merge", "2", "1")
        return json.loads(self.read("out/result.json"))

    def assert_merge_refused(self, cause, shards="12"):
        self.assertIn(cause, self.refusal("report", "out", "--merge", *shards))
        self.assertFalse({"result.json", "junit.xml"} & set(self.files("out")))
        for name in ("report.html", "summary.md"):
            self.assertIn("Skink: The check left no result", self.read(f"out/{name}"))

    def test_each_shard_gives_its_own_fixtures_and_no_older_frames(self):
        self.write("2/a/a.png", PNG + b"old")
        self.write("1/b/b.png", PNG + b"old")
        for _ in range(2):
            merged = self.merge()
            self.assertEqual((merged["pass"], merged["passed"], merged["failed"]), (True, 3, 0))
        self.assertEqual({name: data for name, data in self.files("out").items() if "/" in name},
                         {"a/a.png": PNG + b"\1", "b/b.png": PNG + b"\2", "c/c.png": PNG + b"\1"})

    def test_the_runs_faults_are_gathered_once_each(self):
        self.shard(1, "ac", orphans=["gone"])
        self.shard(2, "b", orphans=["gone"], problems=["unused"])
        merged = self.merge()
        self.assertEqual((merged["pass"], merged["problems"], merged["orphans"]),
                         (False, ["unused"], ["gone"]))
        *fixtures, run = ElementTree.parse(self.folder / "out/junit.xml").getroot()
        self.assertEqual([suite.get("name") for suite in fixtures], ["a", "c", "b"])
        self.assertEqual((run.get("name"), run.get("failures"), [case.get("name") for case in run]),
                         ("(run)", "2", ["gone", "unused"]))

    def test_each_use_of_the_flag_adds_its_shards(self):
        self.script("report", "out", "--merge", "1", "--merge", "2")

    def test_any_shard_that_failed_fails_the_whole(self):
        self.shard(2, "b", **{"pass": False})
        self.assertIs(self.merge()["pass"], False)

    def test_shards_that_are_not_of_one_run_leave_no_earlier_verdict(self):
        for names, keys, cause in (
                ("b", {"shards": 3}, "not 1/2, 2/3"),
                ("a", {}, "'a' is in another shard too"),
                ("bde", {}, "it has 2 of the 5 fixtures, not 3"),
                ("b", {"selected": list("abcd")}, "they differ in 'd'"),
                ("b", {"each": {"tolerance": {"max": 0.1}}}, 'was checked within {"max": 0.1}'),
                ("b", {"each": {"frames": [frame("f", "unchecked")]}}, "with --numbers-only"),
                ("b", {"format": "other"}, "format must be")):
            self.shard(2, "b")
            self.merge()
            self.shard(2, names, **keys)
            self.assert_merge_refused(cause)

    def test_a_shard_that_is_absent_empty_or_damaged_leaves_no_earlier_verdict(self):
        self.merge()
        self.assert_merge_refused("not 1/2", shards="1")
        self.write("2/junit.xml", '<testsuites name="skink"/>')
        self.assert_merge_refused("2/junit.xml: it is not of the same run")
        self.write("2/junit.xml", "<testsuites")
        self.assert_merge_refused("2/junit.xml: not XML")
        self.shard(1, "a")
        self.shard(2, "")
        self.assert_merge_refused("2/result.json: the shard checked no fixture")

    def test_a_file_of_another_kind_stops_it_before_any_copy(self):
        self.write("2/b/notes.txt", "theirs")
        for name in ("result.json", "junit.xml", "b/b.png", "b/notes.txt"):
            self.write(f"out/{name}", MINE)
            self.assertIn(f"out/{name}: it is not", self.refusal("report", "out", "--merge", *"12"))
            self.assertEqual(self.read(f"out/{name}"), MINE)
            self.assertEqual(set(self.files("out")), {name, "report.html", "summary.md"})
            (self.folder / "out" / name).unlink()

    def test_neither_a_shard_nor_a_golden_is_written_over(self):
        self.write("golden/a/golden.json", "{}")
        self.write("golden/a/a.png", PNG)
        before = self.files("1"), self.files("golden")
        (self.folder / "out").mkdir()
        for target, cause in (("../1/a", "would replace the input"), ("../golden/a", "goldens")):
            (self.folder / "out/a").symlink_to(target)
            self.assert_merge_refused(cause)
            (self.folder / "out/a").unlink()
        self.assertEqual((self.files("1"), self.files("golden")), before)
        self.assertIn("must lie outside the shard", self.refusal("report", "1", "--merge", *"12"))
        self.assertLessEqual(before[0].items(), self.files("1").items())
