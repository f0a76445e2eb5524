"""--watch. Each step waits for the program's own lines, never for a time."""

import json
import os
import queue
import signal
import subprocess
import threading
from unittest import mock

from harness import ROOT, SKINK
from projects import NODES, ProjectTest

HANG_SECONDS = 120
STONE = "textures/default_stone.png"


class Watching(ProjectTest):
    def start(self, *words):
        self.watcher = subprocess.Popen(
            [SKINK, *words, "--watch"], cwd=self.folder, text=True, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(self.watcher.stdout.close)
        self.addCleanup(self.watcher.wait)
        self.addCleanup(self.watcher.terminate)
        self.lines = queue.Queue()
        threading.Thread(target=lambda source, sink: [*map(sink.put, source), sink.put("")],
                         args=(self.watcher.stdout, self.lines), daemon=True).start()

    def next_run(self):
        """All that is printed until it watches again."""
        said = ""
        while "watching for changes" not in (line := self.lines.get(timeout=HANG_SECONDS)):
            self.assertTrue(line, f"it ended after: {said}")
            said += line
        return said

    def assert_runs_for(self, path, *texts):
        """Had anything else set it off first, this run would name that."""
        said = self.next_run()
        self.assertRegex(said, f"^skink: (.*/)?{path} has changed")
        for text in texts:
            self.assertIn(text, said)
        return said

    def save(self, name, write):
        """By renaming, as editors do, and so in one step."""
        draft = self.folder / f".draft{os.path.splitext(name)[1]}"
        write(draft.name)
        draft.rename(self.folder / name)

    def test_a_preview_of_a_godot_shader_outlasts_a_mistake(self):
        (self.folder / "a.gdshader").write_text("shader_type sky; void sky() { COLOR = 1; }")
        self.start("preview", "a.gdshader")
        self.assertIn("a.gdshader:1", self.next_run())
        self.save("a.gdshader", lambda draft: (self.folder / draft).write_text(
            "shader_type sky; void sky() { COLOR = EYEDIR; }"))
        self.assert_runs_for("a.gdshader", "out/a_preview.png")

    def test_every_command_runs_again_for_a_texture_and_never_for_its_own_output(self):
        audit = ["audit", "--nodes", self.put("nodes.json", {"nodes": NODES})]
        for words, path in (
                (["render", "cube", "--out", "textures/rendered"], STONE),
                (["check", ".", "--numbers-only"], STONE),
                (["ab", "cube", "--set", "sun=2", "--runs", "1", "--out", "pack/ab"], STONE),
                (["preview", STONE, "--out", "textures/preview.png"], STONE),
                ([*audit, "--media", "textures", "--out", "textures"], STONE),
                ([*self.empty_world(), "--media", "textures", "--out", "textures/view.png"],
                 "nodes.json")):
            with self.subTest(words[0]):
                self.start(*words)
                self.next_run()
                content = (self.folder / path).read_bytes()
                self.save(path, lambda draft: (self.folder / draft).write_bytes(content))
                self.assert_runs_for(path)
                os.killpg(self.watcher.pid, signal.SIGINT)
                self.assertEqual(self.watcher.wait(), -signal.SIGINT)
        self.assert_refused(["approve", "cube", "--watch"], "unknown option --watch")

    def test_it_outlives_mistakes_and_sees_files_come_and_go(self):
        self.skink("approve", "cube")
        self.start("check")
        self.assertIn("ok   cube", self.next_run())
        self.run_program(ROOT / "scripts/report.py", "out")
        self.put("textures/.stone.swp", "")
        self.save("fixtures/cube.json", lambda draft: self.put(draft, "{"))
        self.assert_runs_for("cube.json", "cube.json:1")
        self.assertFalse((self.folder / "out/result.json").exists())
        later = json.dumps({**self.cube, "pack": "../later"})
        self.save("fixtures/cube.json", lambda draft: self.put(draft, later))
        self.assert_runs_for("cube.json", "later: No such file")
        (self.folder / "pack").rename(self.folder / "later")
        self.assert_runs_for("later", "ok   cube")
        self.save("fixtures/new.json", lambda draft: self.put(draft, later))
        self.assert_runs_for("fixtures", "FAIL new")
        (self.folder / "later/default_stone_s.png").unlink()
        self.assert_runs_for("later(/default_stone_s.png)?", "FAIL cube")

    def test_an_edited_shader_and_a_companion_that_was_missed(self):
        self.edit_shader()
        self.start("preview", STONE, "--shaders", "mine", "--out", "a.png")
        self.next_run()
        self.save("textures/default_stone_s.png", self.paint)
        self.assert_runs_for("default_stone_s.png", "a.png")
        shader = next((self.folder / "mine").rglob("*.glsl"))
        with shader.open("a") as file:
            file.write("mistake;\n")
        self.assertNotIn("a.png", self.assert_runs_for(shader.name))

    def test_another_renderers_frames_come_and_change(self):
        self.put("town.json", {"format": "skink-fixture", "version": 1, "size": [16, 16]})
        self.paint("shots/town_main.png")
        self.skink("approve", "town.json", "--frames", "shots")
        (self.folder / "shots/town_main.png").unlink()
        self.start("check", "town.json", "--frames", "shots")
        self.assertIn("is missing", self.next_run())
        self.save("shots/town_main.png", self.paint)
        self.assert_runs_for("shots(/town_main.png)?", "ok   town")
        self.save("shots/town_main.png", lambda name: self.paint(name, "red"))
        self.assert_runs_for("town_main.png", "256 pixels changed")

    def test_filling_the_shader_cache_is_no_change(self):
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.folder / "cache")):
            self.start("render", "cube")
        self.next_run()
        self.save(STONE, self.paint)
        self.assert_runs_for(STONE)

    def test_a_save_during_a_run_is_not_lost(self):
        """The run is held at its nodes, a pipe, after it has read the fixture."""
        os.mkfifo(self.folder / "nodes.json")
        self.start("render", self.fixture(nodes="../nodes.json"))
        with (self.folder / "nodes.json").open("w") as nodes:
            self.fixture(description="Saved meanwhile.")
            json.dump({"nodes": NODES}, nodes)
        self.next_run()
        self.assert_runs_for("cube.json")
