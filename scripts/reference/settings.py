"""The settings that reach a flat patch, with their defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    normal: float = 1
    ao: float = 1
    roughness: float = 1
    specular: float = 1
    emission: float = 4
    sss: float = 1
    parallax_shadow: float = 1
    micro_shadow: float = 1
    hair: float = 0
    hair_shader: float = 1
    wetness: float = 0
    vertex_ao_light: float = 0.3
    shadow: float = 0.85
    labpbr_full: float = 0
    exposure: float = 0.50025
    white: float = 4
    contrast: float = 1.05
    saturation: float = 1.232
