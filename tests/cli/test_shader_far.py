"""What a far face shows in place of its texture, against closed forms."""

import math

from godot_scenes import Vec, clamp, linear, mix
from models import luma
from test_shader_rays import FlaggedTest


class Far(FlaggedTest):
    def test_a_layer_of_one_texel_has_that_texels_values_as_its_averages(self):
        colour = (Vec(200, 120, 40) / 255).map(linear)
        texel = [200, 120, 40, 255], [255, 128, 255, 255], [153, 20, 0, 102]
        self.assert_modelled(self.cases("seen Averages averages = load_averages(own.layer);",
                                        texel=lambda source: texel), lambda case: {
            "averages": dict(colour=colour, coverage=1, roughness=0.4, metal=0, normal_variance=1,
                             specular=math.sqrt(20 / 255 / 0.16), emission=colour * 0.4)})

    def test_a_face_greys_until_it_is_as_stale_as_a_stored_block(self):
        def model(case):
            stale = clamp((255 - case.freshness) / (255 - 96)) * case.settings.stale_strength
            return {"faded": mix(case.albedo, luma(case.albedo), stale)}

        self.assert_modelled(self.flagged("""
            seen float freshness = given_freshness = pick(0.0, 255.0);
            Surface surface = pick_surface(f);
            seen vec3 albedo = surface.albedo;
            fade_if_stale(surface, f.triangle);
            seen vec3 faded = surface.albedo;""", """
            float given_freshness;
            #define light_of_corner(vertex) vec4(light_of_corner(vertex).rgb, given_freshness)
            """), model)
