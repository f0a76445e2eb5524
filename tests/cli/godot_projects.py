"""A scratch Godot project, whose shaders show a value as the wall's emission."""

from shading import ShadingTest

SPATIAL = "shader_type spatial;\n"


def showing(value, declarations=""):
    return f"{SPATIAL}{declarations}\nvoid fragment() {{ EMISSION = vec3({value}); }}\n"


def decoded(*channels):
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def stored_material(parameters, resources="", shader="res://mine.gdshader"):
    lines = "\n".join(f"shader_parameter/{name} = {value}" for name, value in parameters.items())
    return (f'[gd_resource type="ShaderMaterial" load_steps=2 format=3 uid="uid://b1"]\n\n'
            f'[ext_resource type="Shader" path="{shader}" id="1_a"]\n{resources}\n\n'
            f'[resource]\nrender_priority = 0\nshader = ExtResource("1_a")\n{lines}\n')


class GodotProjectTest(ShadingTest):
    def setUp(self):
        super().setUp()
        self.put("game/project.godot", "; Engine configuration file.\nconfig_version=5\n")

    def shader(self, text, name="game/mine.gdshader"):
        return "--shaders", self.put(name, text)

    def assert_shows(self, expected, *words, **options):
        self.assert_near(self.plane("emission", *words, **options), expected)
