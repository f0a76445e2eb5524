"""Run by Blender: draws what `skink export` wrote with Cycles, under the same lights.

Its one argument is JSON: the `scene`, the picture to write to `out`, `samples`, `seed`, `bounces`,
and `matches`. With that, materials are rebuilt as Skink's own; without, they are the importer's.
"""

import functools
import json
import math
import struct
import sys

import bpy
import numpy

numpy.bool = bool  # the importer is older than Debian's numpy

DOME_EXPONENT = 0.45
LAMP_HALF_DISTANCE = 2
SUN_DEGREES = 0.53
MOST_SHEETS = 250
TABLE_STEPS = 32
QUADRATURE_STEPS = 128


class Graph:
    """A node tree, built by expressions. A value is a socket or a constant."""

    def __init__(self, owner):
        owner.use_nodes = True
        self.tree = owner.node_tree

    def find(self, kind):
        return next(node for node in self.tree.nodes if node.bl_idname == "ShaderNode" + kind)

    def feed(self, socket, value):
        if isinstance(value, bpy.types.NodeSocket):
            self.tree.links.new(value, socket)
        else:
            socket.default_value = value

    def add(self, kind, *inputs, output=0, **properties):
        node = self.tree.nodes.new("ShaderNode" + kind)
        for name, value in properties.items():
            setattr(node, name, value)
        for socket, value in zip(node.inputs, inputs):
            self.feed(socket, value)
        return node.outputs[output]

    def math(self, operation, *inputs, **properties):
        return self.add("Math", *inputs, operation=operation, **properties)

    def mix(self, share, first, second, blend="MIX"):
        return self.add("MixRGB", share, first, second, blend_type=blend)

    def ray(self, fact):
        return self.add("LightPath", output=fact)


def source_of(socket):
    return socket.links[0].from_socket if socket.links else socket.default_value


def opaque(colour):
    return (*colour, 1)


def stained_glass(graph, albedo, alpha):
    """As materials/glass.glsl has it, without the skin."""
    brightest = graph.add("SeparateColor", albedo, mode="HSV", output=2)
    dye = graph.mix(alpha, (1, 1, 1, 1), graph.mix(1, albedo, brightest, "DIVIDE"))
    return graph.add("MixShader", alpha, graph.add("BsdfTransparent", dye),
                     graph.add("BsdfDiffuse", albedo))


def ggx_albedo(alpha, cosine):
    """Of one bounce, by quadrature over the normals, with the separable masking of Cycles."""
    steps = (numpy.arange(QUADRATURE_STEPS) + 0.5) / QUADRATURE_STEPS
    share, bearing = numpy.meshgrid(steps, math.pi * steps)
    tilt = numpy.arctan(alpha * numpy.sqrt(share / (1 - share)))
    facing = (math.sqrt(1 - cosine ** 2) * numpy.sin(tilt) * numpy.cos(bearing)
              + cosine * numpy.cos(tilt))
    leaving = numpy.maximum(2 * facing * numpy.cos(tilt) - cosine, 0)

    def unmasked(z):
        return 2 * z / (z + numpy.sqrt(alpha ** 2 + (1 - alpha ** 2) * z * z))
    return numpy.mean(unmasked(cosine) * unmasked(leaving) * facing / (cosine * numpy.cos(tilt)))


@functools.cache
def gain_table():
    """What makes up for a metal's later bounces: across by cosine, and up by roughness."""
    steps = (numpy.arange(TABLE_STEPS) + 0.5) / TABLE_STEPS
    image = bpy.data.images.new("gain", TABLE_STEPS, TABLE_STEPS, float_buffer=True, is_data=True)
    image.pixels = [each for roughness in steps for cosine in steps
                    for each in opaque([1 / ggx_albedo(roughness ** 2, cosine)] * 3)]
    return image


def white_metal(graph, roughness):
    """Skink scales up the first bounce, where the MULTI_GGX of Cycles would follow the others."""
    cosine = graph.math("SUBTRACT", 1, graph.add("LayerWeight", 0.5, output="Facing"))
    gain = graph.add("TexImage", graph.add("CombineXYZ", cosine, roughness), image=gain_table(),
                     extension="EXTEND")
    return graph.add("BsdfGlossy", gain, roughness, distribution="GGX")


def matching_shader(graph, described):
    """Lambert's diffuse or a white metal, and what it gives out."""
    given = {socket.name: source_of(socket) for socket in graph.find("BsdfPrincipled").inputs}
    albedo = given["Base Color"]
    if described["alphaMode"] == "BLEND":
        return stained_glass(graph, albedo, given["Alpha"])
    metal = white_metal(graph, given["Roughness"])
    lit = graph.add("MixShader", given["Metallic"], graph.add("BsdfDiffuse", albedo), metal)
    glow = graph.add("Emission", given["Emission"], given["Emission Strength"])
    return graph.add("AddShader", lit, glow)


def dress(material, described, matches, has_lamps):
    graph = Graph(material)
    principled = graph.find("BsdfPrincipled").inputs
    holds_lamp = has_lamps and described["extras"]["holds_lamp"]
    if holds_lamp:
        strength = principled["Emission Strength"]
        is_seen = graph.ray("Is Camera Ray")
        graph.feed(strength, graph.math("MULTIPLY", source_of(strength), is_seen))
        material.cycles.sample_as_light = False
    surface = graph.find("OutputMaterial").inputs["Surface"]
    shader = matching_shader(graph, described) if matches else source_of(surface)
    clear = graph.add("BsdfTransparent")
    if described["alphaMode"] == "MASK":
        is_solid = graph.math("GREATER_THAN", source_of(principled["Alpha"]), 0.5)
        graph.feed(principled["Alpha"], 1)
        for link in principled["Alpha"].links:
            graph.tree.links.remove(link)
        shader = graph.add("MixShader", is_solid, clear, shader)
    if matches and not described.get("doubleSided"):
        is_back = graph.add("NewGeometry", output="Backfacing")
        is_culled = graph.math("MULTIPLY", is_back, graph.ray("Is Camera Ray"))
        shader = graph.add("MixShader", is_culled, shader, clear)
    if holds_lamp:
        shader = graph.add("MixShader", graph.ray("Is Shadow Ray"), shader, clear)
    graph.feed(surface, shader)


def shape_falloff(light, reach):
    """From the inverse square to lamp_falloff() of lib/lighting.glsl."""
    graph = Graph(light)
    squared = graph.math("POWER", graph.ray("Ray Length"), 2)
    window = graph.math("MULTIPLY_ADD", squared, -1 / reach ** 2, 1, use_clamp=True)
    softened = graph.math("DIVIDE", squared, graph.math("ADD", squared, LAMP_HALF_DISTANCE ** 2))
    graph.feed(graph.find("Emission").inputs["Strength"],
               graph.math("MULTIPLY", graph.math("POWER", window, 2), softened))


def set_light(light, described):
    if described["type"] == "directional":
        light.energy = described["intensity"]
        light.angle = math.radians(SUN_DEGREES)
    else:
        light.energy = 4 * math.pi * described["intensity"]
        light.shadow_soft_size = 0
        shape_falloff(light, described["range"])
    light.cycles.use_multiple_importance_sampling = False


def make_sky(sky):
    world = bpy.data.worlds.new("sky")
    graph = Graph(world)
    height = graph.add("SeparateXYZ", graph.add("TexCoord", output="Generated"), output="Z")
    share = graph.math("POWER", graph.math("MAXIMUM", height, 0), DOME_EXPONENT)
    ambient, dome = (graph.mix(share, opaque(sky[f"{name}_horizon"]), opaque(sky[f"{name}_top"]))
                     for name in ("ambient", "dome"))
    graph.feed(graph.find("Background").inputs["Color"],
               graph.mix(graph.ray("Is Camera Ray"), ambient, dome))
    # So smooth a sky is best found by bounces, which leaves every shadow ray to the sun.
    world.cycles.sampling_method = "NONE"
    return world


def set_integrator(cycles, job):
    cycles.samples, cycles.seed = job["samples"], job["seed"]
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = job["bounces"]
    cycles.transparent_max_bounces = MOST_SHEETS
    cycles.pixel_filter_type = "BOX"
    if job["matches"]:  # these trade bias for noise
        cycles.sample_clamp_indirect = cycles.blur_glossy = cycles.light_sampling_threshold = 0


def set_output(scene, frame, path):
    """An OpenEXR file has radiance, and a PNG what the `linear` tone map gives."""
    render = scene.render
    render.resolution_x, render.resolution_y = frame["size"]
    render.resolution_percentage = 100
    render.filepath = path
    render.dither_intensity = 0
    render.image_settings.color_mode = "RGB"
    if path.endswith(".exr"):
        render.image_settings.file_format = "OPEN_EXR"
        render.image_settings.color_depth = "32"
    scene.view_settings.view_transform = "Standard"
    scene.view_settings.exposure = math.log2(frame["settings"]["exposure"])


def read_gltf(path):
    with open(path, "rb") as file:
        (size,) = struct.unpack("<12xI4x", file.read(20))
        return json.loads(file.read(size))


def centre_on(camera, objects):
    """Cycles works in floats, which are coarse far from the origin."""
    eye = camera.location.copy()
    for each in objects:
        each.location -= eye


def main():
    job = json.loads(sys.argv[-1])
    gltf = read_gltf(job["scene"])
    frame = gltf["scenes"][0]["extras"]
    lights = gltf.get("extensions", {}).get("KHR_lights_punctual", {}).get("lights", [])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=job["scene"])
    scene = bpy.context.scene
    has_lamps = any(light["type"] == "point" for light in lights)
    for material in bpy.data.materials:
        described = gltf["materials"][int(material.name.removeprefix("Material_"))]
        dress(material, described, job["matches"], has_lamps)
    sun_first = sorted(bpy.data.lights, key=lambda each: (each.type != "SUN", each.name))
    for light, described in zip(sun_first, lights):
        set_light(light, described)
    scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
    scene.world = make_sky(frame["sky"])
    centre_on(scene.camera, [each for each in scene.objects if not each.parent])
    scene.render.engine = "CYCLES"
    set_integrator(scene.cycles, job)
    set_output(scene, frame, job["out"])
    bpy.ops.render.render(write_still=True)


main()
