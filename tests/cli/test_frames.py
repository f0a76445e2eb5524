"""check and approve with --frames: the gate on what another renderer drew."""

import json
import shutil
from xml.etree import ElementTree

from PIL import Image

from clients import SIZE, ClientTest
from harness import BAD_INPUT, CHECK_FAILED, GOOD, NO_DRIVER, ROOT
from projects import ProjectTest

FRAMES = ("--frames", "shots")
DAY, NIGHT = "shots/town_day.png", "shots/town_night.png"


class Town(ClientTest):
    """A client's project with one approved fixture, on a machine without Vulkan."""

    def setUp(self):
        super().setUp()
        self.sceneless("town", "day", "night")
        self.skink("approve", "town", *FRAMES)

    def sceneless(self, name, *frames, **keys):
        for frame in frames:
            self.shoot(f"shots/{name}_{frame}.png")
        path = self.folder / f"fixtures/{name}.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({"format": "skink-fixture", "version": 1, "size": SIZE,
                                    "frames": [{"name": frame} for frame in frames], **keys}))

    def check(self, *words, status=GOOD):
        return self.skink("check", *FRAMES, *words, status=status)


class Checking(Town):
    def test_the_same_pixels_pass_however_they_are_encoded(self):
        for mode in ("P", "RGBA"):
            Image.open(self.folder / DAY).convert(mode, palette=Image.Palette.ADAPTIVE).save(
                self.folder / DAY)
            self.check()
        self.assertEqual(self.result()["frames_folder"], "shots")
        self.assertNotIn("device", self.result())
        self.assertIn("1 fixture passed", self.report())

    def test_a_change_fails_with_its_maps_and_the_command_that_approves_it(self):
        self.shoot(DAY, spot=(255, 0, 0))
        done = self.check(status=CHECK_FAILED)
        self.assertIn("day: 1 pixel changed", done.stdout)
        self.assertIn("failed on the frames in shots", done.stderr)
        self.assertEqual(self.failed_suites(), ["town"])
        self.assertIn("<dd>shots</dd>", self.report())
        approval = self.printed_approval(done)
        self.assertEqual(approval, ["approve", "fixtures/town.json", *FRAMES])
        self.skink(*approval)
        self.check()

    def test_a_tolerance_passes_rounding_and_never_alpha(self):
        self.shoot(DAY, spot=(91, 120, 150))
        self.check(status=CHECK_FAILED)
        self.assertIn("inside the tolerance", self.check("--tolerant").stdout)
        self.shoot(DAY, spot=(90, 120, 150, 254))
        self.assertIn("some in alpha", self.check("--tolerant", status=CHECK_FAILED).stdout)
        self.skink("approve", "--failed", *FRAMES)
        self.check()

    def test_sixteen_bits_are_kept_and_compared(self):
        self.shoot_deep(DAY, 30000)
        self.skink("approve", "town", *FRAMES)
        self.check()
        self.shoot_deep(DAY, 30001)
        self.check(status=CHECK_FAILED)
        self.shoot_deep(DAY, 30002)
        self.assertIn("have changed since", self.skink("approve", "--failed", *FRAMES,
                                                       status=BAD_INPUT).stderr)
        self.check(status=CHECK_FAILED)
        self.skink("approve", "--failed", *FRAMES)
        self.check()

    def test_measures_of_whole_frames_need_no_scene(self):
        self.sceneless("town", "day", measures=[{"name": "all", "kind": "region"}],
                       checks=[{"name": "it is lit", "value": "all.luma", "min": 10}])
        (self.folder / NIGHT).unlink()
        self.check("--numbers-only")
        Image.new("RGB", SIZE).save(self.folder / DAY)
        self.assertIn("FAIL it is lit", self.check("--numbers-only", status=CHECK_FAILED).stdout)
        self.skink("measure", "town", "shots", status=CHECK_FAILED)
        self.skink("approve", "town", *FRAMES, status=CHECK_FAILED)

    def test_a_bad_frame_fails_with_a_result_and_cannot_be_approved(self):
        goldens = self.files("golden")
        for spoil, cause in ((lambda path: Image.new("RGB", (8, 8)).save(path), "8x8"),
                             (lambda path: path.write_bytes(b""), "it is empty"),
                             (lambda path: path.unlink(), f"{NIGHT} is missing"),
                             (lambda path: path.symlink_to("absent"), "leads nowhere")):
            spoil(self.folder / NIGHT)
            self.assertIn(cause, self.check(status=BAD_INPUT).stderr)
            self.assertEqual(self.failed_suites(), ["town"])
            self.assertNotIn("<img", self.report())
            self.skink("approve", "--failed", *FRAMES, status=CHECK_FAILED)
            self.skink("approve", "town", *FRAMES, status=BAD_INPUT)
        self.assertEqual(self.files("golden"), goldens)

    def test_a_missing_folder_leaves_no_earlier_result(self):
        self.check()
        self.assert_refused(["check", "--frames", "shot"], "--frames shot", "no such folder")
        self.assertFalse((self.folder / "out/result.json").exists())

    def test_a_frame_may_lie_in_its_fixtures_subfolder_but_not_in_both_places(self):
        self.shoot("shots/town/town_day.png")
        self.assertIn("are the same frame", self.check(status=BAD_INPUT).stderr)
        (self.folder / DAY).unlink()
        self.check()

    def test_any_other_image_in_its_subfolder_is_a_stray(self):
        self.shoot("shots/town/dusk.png")
        self.assertIn("dusk.png", self.check("town", status=BAD_INPUT).stderr)
        self.assert_refused(["measure", "town", "shots"], "dusk.png")
        (self.folder / "shots/town").rename(self.folder / "shots/Towns")
        self.assertIn("dusk.png", self.check("town", status=BAD_INPUT).stderr)

    def test_flags_that_can_change_nothing_are_refused(self):
        for flag in (["--shaders", "fixtures"], ["--post", DAY], ["--uniform", "a=1"],
                     ["--device", "cpu"], ["--set", "sun=2"], ["--set", "pack_gain=0.5"],
                     ["--tier", "low"]):
            for command in ("check", "approve"):
                self.assert_refused([command, "town", *FRAMES, "--golden", "own", *flag],
                                    flag[0], "would go unused")
        self.assert_refused(["check", *FRAMES, "--planes"], "--planes would go unused")
        self.shoot("art/stone.png")
        self.assertIn("art", self.check("--media", "art", status=BAD_INPUT).stderr)

    def test_skink_does_not_draw_a_fixture_without_a_scene(self):
        for words in (["check"], ["render", "town"], ["approve", "town"], ["pixel", "town", "0,0"],
                      ["ab", "town", "--set", "sun=2"], ["export", "town", "--out", "a.glb"]):
            self.assert_refused(words, "town.json", "--frames DIR")
        self.sceneless("town", "day", sky="night")
        self.assertIn("camera", self.check(status=BAD_INPUT).stdout)


class Strays(Town):
    def test_a_misnamed_frame_is_told_its_name(self):
        for slip in ("town_nihgt.png", "Town_night.PNG", "town_night.jpg", "town_night.exr"):
            (self.folder / NIGHT).rename(self.folder / "shots" / slip)
            self.assertRegex(self.check(status=BAD_INPUT).stderr,
                             f"{slip} is no fixture's frame.*did you mean 'town_night.png'")
            (self.folder / "shots" / slip).rename(self.folder / NIGHT)

    def test_one_fails_the_run_and_stops_an_approval(self):
        self.shoot("shots/town_dusk.png")
        self.shoot(DAY, spot=(255, 0, 0))
        self.assertNotIn("skink approve", self.check("town", status=BAD_INPUT).stdout)
        self.assertEqual(self.failed_suites(), ["town", "(run)"])
        self.assertIn("town_dusk.png", self.report())
        for words in (["approve", "town"], ["approve", "--failed"]):
            self.assert_refused([*words, *FRAMES], "town_dusk.png")
        done = self.check("--allow-unused", status=CHECK_FAILED)
        self.skink(*self.printed_approval(done))

    def test_only_a_run_of_a_folder_answers_for_images_of_no_fixture(self):
        self.sceneless("town_hall", "main")
        self.shoot("shots/icons/sun.png")
        (self.folder / "shots/log.txt").write_text("drawn")
        self.skink("approve", "town_hall", *FRAMES)
        self.check()
        self.shoot("shots/cave/cave_main.png")
        self.check("town")
        for words in ([], ["fixtures"], ["--list"]):
            self.assertIn("cave_main.png", self.check(*words, status=BAD_INPUT).stderr)


class Approving(Town):
    def test_failed_takes_only_the_frames_that_the_check_showed(self):
        self.shoot(DAY, spot=(255, 0, 0))
        self.check(status=CHECK_FAILED)
        self.assert_refused(["approve", "--failed"], "it had --frames shots")
        self.shoot(DAY, spot=(0, 255, 0))
        goldens = self.files("golden")
        self.skink("approve", "--failed", *FRAMES, status=BAD_INPUT)
        self.assertEqual(self.files("golden"), goldens)
        self.shoot(DAY, spot=(255, 0, 0))
        self.skink("approve", "--failed", *FRAMES)
        self.check()

    def test_the_frames_are_neither_written_over_nor_their_own_goldens(self):
        self.check()
        before = self.files("shots") | self.files("golden")
        (self.folder / "linked").mkdir()
        for name in ("town_day.png", "town_night.png"):
            (self.folder / "linked" / name).symlink_to(f"../golden/town/{name}")
        for words in (["check", *FRAMES, "--out", "shots"], ["check", "--frames", "out/town"],
                      ["check", "--frames", "golden"], ["check", "--frames", "linked"],
                      ["approve", "town", *FRAMES, "--golden", "shots"],
                      ["approve", "town", "--frames", "golden/town"]):
            self.assert_refused(words, "leads into")
        self.assertEqual(self.files("shots") | self.files("golden"), before)

    def test_skinks_own_goldens_take_no_frames(self):
        self.assert_refused(["approve", ROOT / "fixtures/chart.json", *FRAMES], "--golden DIR")


class Shards(Town):
    def test_each_needs_only_its_own_frames_and_they_merge(self):
        for name in ("cave", "sea", "wood"):
            self.sceneless(name, "main")
        self.skink("approve", "fixtures", *FRAMES)
        self.check()
        self.shoot("shots/sea_main.png", spot=(255, 0, 0))
        (self.folder / "second").mkdir()
        for name in ("sea", "wood"):
            shutil.move(self.folder / f"shots/{name}_main.png", self.folder / "second")
        self.check("--shard", "1/2", "--out", "1")
        self.skink("check", "--frames", "second", "--shard", "2/2", "--out", "2",
                   status=CHECK_FAILED)
        page = self.report("--merge", "1", "2")
        self.assertIn("1 of 4 fixtures failed", page)
        self.assertIn("shots, second", page)
        self.skink("approve", "--failed", "--frames", "second")
        self.skink("check", "sea", "--frames", "second")


class WithScene(ProjectTest):
    """The frames are Skink's own here, so the numbers are known."""

    def setUp(self):
        super().setUp()
        self.skink("render", "cube", "--out", "shots")

    def manifest(self, root="golden"):
        return json.loads((self.folder / root / "cube/golden.json").read_text())

    def test_measures_give_the_numbers_of_a_render(self):
        self.skink("approve", "cube", *FRAMES, env=NO_DRIVER)
        self.skink("check", *FRAMES, env=NO_DRIVER)
        self.assertEqual(self.files("golden")["golden/cube/numbers.json"],
                         self.files("shots")["shots/cube/numbers.json"])
        self.assertGreater(len(list(ElementTree.parse(self.folder / "out/junit.xml")
                                    .iter("testcase"))), 1)

    def test_a_clients_golden_is_not_checked_or_replaced_without_its_frames(self):
        self.skink("approve", "cube", *FRAMES)
        self.assertIn("another renderer's frames, and no --frames",
                      self.skink("check", status=CHECK_FAILED).stdout)
        self.assert_refused(["approve", "--failed", *FRAMES], "it had no --frames")
        self.assert_refused(["approve", "cube"], "no --frames", "--golden DIR")
        self.assertTrue(self.manifest()["other_renderer"])

    def test_a_client_may_be_held_to_skinks_golden_but_does_not_replace_it(self):
        self.skink("approve", "cube")
        self.assertIn("note the golden was drawn by Skink", self.skink("check", *FRAMES).stdout)
        frame = Image.open(self.folder / "shots/cube/cube_main.png")
        frame.putpixel((0, 0), (255, 0, 0))
        frame.save(self.folder / "shots/cube/cube_main.png")
        done = self.skink("check", *FRAMES, status=CHECK_FAILED)
        self.assertIn("FAIL the golden was drawn by Skink", done.stdout)
        self.assertEqual(self.printed_approval(done)[-2:], ["--golden", "DIR"])
        self.assert_refused(["approve", "cube", *FRAMES], "drawn by Skink", "--golden DIR")
        self.skink("approve", "--failed", *FRAMES, "--golden", "client")
        self.assertNotIn("other_renderer", self.manifest())
        self.assertTrue(self.manifest("client")["other_renderer"])

    def test_what_only_a_drawing_can_show_is_not_asked_of_frames(self):
        self.edit_shader()
        self.fixture(shaders="../mine", uniforms={"a": 1}, expect={"not_finite": True})
        self.assertIn("ok   cube", self.skink("approve", "cube", *FRAMES).stdout)

    def test_a_drawn_shard_does_not_merge_with_one_of_frames(self):
        self.fixture("fixtures/twin.json")
        for number, flags in ((1, FRAMES), (2, ())):
            self.skink("check", "--numbers-only", "--shard", f"{number}/2", "--out", number, *flags)
        self.assertIn("not of one run", self.run_program(
            ROOT / "scripts/report.py", "out", "--merge", 1, 2, status=BAD_INPUT).stderr)
