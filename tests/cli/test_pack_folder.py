"""What skink pack and skink cap do with a folder that holds files already."""

import hashlib
import json
import os
import resource
import shutil
import signal

from PIL import Image

from harness import BAD_INPUT, SKINK, SkinkTest

RECORD = ".skink-files.json"
PACK = ["pack", "pack", "--media", "game", "--texture-map", "map.csv", "--out", "out"]
WORLDMOD = [*PACK, "--worldmod", "dress"]
CAP = ["cap", "pack", "--media", "game", "--size", "128", "--out", "out"]

# Kills the program at its Nth renaming or removal of anything but a draft.
KILLER = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void count(const char *path) {
    static int steps;
    if (!strstr(path, ".part") && ++steps == atoi(getenv("LAST_STEP"))) raise(SIGKILL);
}
int rename(const char *from, const char *to) {
    count(to);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
int unlink(const char *path) {
    count(path);
    return unlinkat(AT_FDCWD, path, 0);
}
"""


class Folder(SkinkTest):
    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"
        self.write("game/base/init.lua", "")
        self.write("pack/LICENSE", "Licence A")
        for name in "stone", "dirt":
            self.paint(f"game/base/textures/{name}.png", "white")
        self.paint("pack/stone.png", "grey")
        self.paint("pack/stone_n.png", (128, 128, 255))
        self.paint("pack/soil/dirt.png", "brown")
        self.write("map.csv", "pack_block,game_texture\nstone,stone\ndirt,dirt\n")

    def write(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def paint(self, name, colour):
        Image.new("RGB", (16, 16), colour).save(self.write(name))

    def change_the_pack(self):
        """It loses its dirt, and has another stone under another licence."""
        shutil.rmtree(self.folder / "pack/soil")
        self.paint("pack/stone.png", "black")
        self.write("pack/LICENSE", "Licence B")
        self.write("map.csv", "pack_block,game_texture\nstone,stone\n")

    def state(self):
        return {str(path.relative_to(self.out)): path.is_file() and path.read_bytes()
                for path in self.out.rglob("*")}

    def fresh_result(self, words):
        self.skink(*words)
        result = self.state()
        shutil.rmtree(self.out)
        return result

    def assert_kept(self, words, *causes):
        before = self.state()
        self.assert_refused(words, *causes, "another --out")
        self.assertEqual(self.state(), before)

    def test_the_record_has_each_file_with_its_hash(self):
        self.skink(*CAP)
        record = json.loads((self.out / RECORD).read_text())
        self.assertEqual((record["format"], record["version"]), ("skink-files", 1))
        self.assertEqual({entry["path"]: entry["sha256"] for entry in record["files"]}, {
            name: hashlib.sha256((self.folder / "pack" / name).read_bytes()).hexdigest()
            for name in ("LICENSE", "stone.png", "stone_n.png", "soil/dirt.png")})

    def test_any_run_after_any_other_gives_what_an_empty_folder_would(self):
        earlier = {}
        for number, words in enumerate((PACK, WORLDMOD, CAP)):
            self.skink(*words)
            earlier[number] = self.out.rename(self.folder / f"earlier{number}")
        self.change_the_pack()
        for words in PACK, WORLDMOD, CAP:
            expected = self.fresh_result(words)
            for folder in earlier.values():
                shutil.copytree(folder, self.out)
                self.assertEqual(self.fresh_result(words), expected)

    def test_a_users_file_is_not_replaced(self):
        for words, name in ((WORLDMOD, "init.lua"), (PACK, "ATTRIBUTION.md"), (PACK, "stone.png"),
                            (CAP, "soil/dirt.png"), (CAP, "LICENSE")):
            self.write(f"out/{name}", "mine")
            self.assert_kept(words, f"out/{name}", "no record")
            shutil.rmtree(self.out)

    def test_an_edited_file_is_neither_replaced_nor_left_without_its_licence(self):
        self.skink(*PACK)
        self.change_the_pack()
        for name, fate in ("stone.png", "replaced"), ("dirt.png", "removed"):
            self.paint(f"out/{name}", "pink")
            self.assert_kept(PACK, f"out/{name} has been edited", fate)
            (self.out / name).unlink()
        self.skink(*PACK)
        self.assertIn(b"Licence B", self.state()["ATTRIBUTION.md"])

    def test_a_copy_of_a_stale_image_is_not_left_without_its_licence(self):
        self.skink(*PACK)
        shutil.copy(self.out / "dirt.png", self.out / "mud.png")
        self.skink(*PACK)
        self.change_the_pack()
        self.assert_kept(PACK, "out/mud.png", "licence")

    def test_a_mistyped_row_removes_nothing(self):
        for words in PACK, WORLDMOD:
            for row in "dirt,dirt", "drit,dirt", "dirt,drit":
                self.write("map.csv", f"pack_block,game_texture\nstone,stone\n{row}\n")
                if not self.out.exists():
                    self.skink(*words)
                    continue
                before = self.state()
                self.assert_refused(words, "dirt.png would be removed", "map.csv:3", "did you mean")
                self.assertEqual(self.state(), before)
            self.write("map.csv", "pack_block,game_texture\nstone,stone\ngravel,dirt\n")
            self.skink(*words)
            self.assertEqual(list(self.out.rglob("dirt.png")), [])
            shutil.rmtree(self.out)

    def test_files_that_are_not_in_the_way_stay(self):
        self.paint("out/soil/mine.png", "pink")
        self.paint("out/_drafts/stone.png", "pink")
        self.write("out/.git/HEAD", "main")
        self.write("out/notes.txt", "mine")
        mine = self.state()
        self.skink(*CAP)
        self.change_the_pack()
        self.skink(*CAP)
        after = self.state()
        self.assertEqual({name: after[name] for name in mine}, mine)
        self.assertEqual(after.keys() - mine, {RECORD, "LICENSE", "stone.png", "stone_n.png"})

    def test_a_file_that_would_shadow_or_misread_the_result_is_refused(self):
        for words in PACK, CAP:
            for name in "stone.jpg", "dirt_n.png", "more/stone.png", "stone_s.TGA", "pack.mcmeta":
                self.write(f"out/{name}", "mine")
                self.assert_kept(words, f"out/{name}")
                shutil.rmtree(self.out)

    def test_an_image_in_a_linked_folder_may_shadow_too(self):
        self.paint("shared/stone.png", "pink")
        self.out.mkdir()
        (self.out / "more").symlink_to("../shared")
        self.assert_kept(PACK, "out/more/stone.png")

    def test_a_link_is_neither_replaced_nor_followed(self):
        self.skink(*CAP)
        moved = (self.out / "soil").rename(self.folder / "moved")
        (self.out / "soil").symlink_to(moved)
        self.assert_kept(CAP, "out/soil is a link")
        self.change_the_pack()
        (self.out / "stone.png").unlink()
        (self.out / "stone.png").symlink_to("gone")
        self.assert_kept(CAP, "out/stone.png is not a plain file")
        self.assertEqual(os.listdir(moved), ["dirt.png"])

    def test_the_folder_itself_may_be_a_link(self):
        (self.folder / "real").mkdir()
        self.out.symlink_to("real")
        self.skink(*CAP)
        self.change_the_pack()
        self.skink(*CAP[:-1], "out/")
        self.assertEqual(set(self.state()), {RECORD, "LICENSE", "stone.png", "stone_n.png"})

    def test_a_false_record_reaches_nothing_outside(self):
        victim = self.write("outside/victim.txt", "mine")
        paths = "../outside/victim.txt", str(victim), "link/victim.txt", "", "."
        self.write(f"out/{RECORD}", json.dumps({"format": "skink-files", "version": 1, "files": [
            {"path": path, "sha256": hashlib.sha256(b"mine").hexdigest()} for path in paths]}))
        (self.out / "link").symlink_to(victim.parent)
        self.skink(*CAP)
        self.assertEqual(victim.read_text(), "mine")

    def test_a_damaged_or_later_record_is_refused(self):
        self.skink(*CAP)
        text = (self.out / RECORD).read_text()
        record = json.loads(text)
        for damaged, cause in ((text[:99], "malformed"), ("[]", "format"),
                               (json.dumps(record | {"version": 2}), "version"),
                               (json.dumps(record | {"files": [{"path": "a"}]}), "sha256")):
            self.write(f"out/{RECORD}", damaged)
            self.assert_kept(CAP, RECORD, cause, "delete")

    def test_a_users_file_of_the_same_bytes_serves_but_never_becomes_skinks(self):
        for words in PACK, CAP:
            self.skink(*words)
            (self.out / RECORD).unlink()
            inode = (self.out / "stone_n.png").stat().st_ino
            for _ in range(2):
                self.skink(*words)
            self.assertEqual((self.out / "stone_n.png").stat().st_ino, inode)
            normal = (self.folder / "pack/stone_n.png").rename(self.folder / "aside.png")
            self.assert_kept(words, "out/stone_n.png")
            normal.rename(self.folder / "pack/stone_n.png")
            shutil.rmtree(self.out)

    def test_nor_does_one_that_was_edited_into_the_next_result(self):
        self.skink(*CAP)
        self.paint("out/stone.png", "pink")
        shutil.copy(self.out / "stone.png", self.folder / "pack")
        self.skink(*CAP)
        self.paint("pack/stone.png", "black")
        self.assert_kept(CAP, "out/stone.png", "no record")

    def test_without_a_record_only_the_very_same_result_is_accepted(self):
        self.skink(*CAP)
        (self.out / RECORD).unlink()
        (self.folder / "pack/soil/dirt.png").unlink()
        self.assert_kept(CAP, "out/soil/dirt.png", "no record")
        self.paint("pack/stone.png", "black")
        self.assert_kept(CAP, "out/stone.png", "0.1.0")

    def test_a_write_that_fails_changes_nothing(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.skink(*PACK)
        before = self.state()
        self.change_the_pack()
        self.write("pack/credits.txt", "long" * 4096)
        for words in WORLDMOD, CAP:
            done = self.skink(*words, status=BAD_INPUT, preexec_fn=limit_file_size)
            self.assertIn("cannot write", done.stderr)
            self.assertEqual(self.state(), before)

    def test_the_next_run_recovers_from_a_kill_at_any_step(self):
        self.run_program("cc", "-shared", "-fPIC", "-o", "kill.so", self.write("kill.c", KILLER))
        self.skink(*PACK)
        earlier = self.out.rename(self.folder / "earlier")
        self.change_the_pack()
        self.paint("pack/stone.png", "green")
        expected = self.fresh_result(CAP)
        steps = 7  # two records, four files of the result and one to remove
        for step in range(1, steps + 1):
            shutil.copytree(earlier, self.out)
            self.paint("pack/stone.png", "blue")
            self.run_program(SKINK, *PACK, status=-signal.SIGKILL, env={
                "LD_PRELOAD": str(self.folder / "kill.so"), "LAST_STEP": str(step),
                "ASAN_OPTIONS": "verify_asan_link_order=0"})
            self.paint("pack/stone.png", "green")
            self.assertEqual(self.fresh_result(CAP), expected)
