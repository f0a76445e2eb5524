"""In a GitHub job, a failure is also an annotation on the line that it is about."""

import json

from harness import BAD_INPUT, CHECK_FAILED, GOOD
from shading import WALL, ShadingTest, material


class Annotations(ShadingTest):
    def annotations(self, *words, status):
        done = self.skink(*words, status=status, env={"GITHUB_WORKSPACE": str(self.folder)})
        return [line for line in done.stderr.splitlines() if line.startswith("::")]

    def fixture(self, **changes):
        """Each key has a line of its own, and the changes come from the second."""
        lines = (f"{json.dumps(key)}: {json.dumps(value)}"
                 for key, value in {**changes, **WALL}.items())
        return self.put("my/fixtures/wall.json", "{\n" + ",\n".join(lines) + "}")

    def test_a_check_is_marked_where_it_is_written_and_its_name_stays_text(self):
        path = self.fixture(description="", checks=[{"name": "100%", "value": "1", "min": 2}])
        self.assertEqual(self.annotations("render", path, status=CHECK_FAILED), [
            f"::error file={path},line=3,title=wall::100%25: 1 (at least 2, margin -1)"])

    def test_a_changed_frame_marks_the_frame_and_the_shader(self):
        self.put("my/paint.glsl", material("surface.albedo = vec3(0.5);"))
        path = self.fixture(frames=[{"name": "day"}], shaders="../paint.glsl")
        self.skink("approve", path)
        self.assertEqual(self.annotations("check", path, status=GOOD), [])
        self.put("my/paint.glsl", material("surface.albedo = vec3(0.6);"))
        places = [line.split("title")[0]
                  for line in self.annotations("check", path, status=CHECK_FAILED)]
        self.assertEqual(places, ["::error file=my/paint.glsl,", f"::error file={path},line=2,"])

    def test_a_shaders_mistake_is_marked_on_its_line(self):
        words = "render", self.wall(), *self.dressed("\n\n" + material("absent = 1;"))
        [line] = self.annotations(*words, status=BAD_INPUT)
        self.assertTrue(line.startswith("::error file=mine.glsl,line=3,title=skink::"), line)
        self.assertNotIn("::", self.skink(*words, status=BAD_INPUT).stderr)
