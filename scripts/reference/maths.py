"""Vectors, which serve as colours too, and the usual curves."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    """Arithmetic is by component, and a number stands for a grey."""

    x: float
    y: float
    z: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: "Vec | float") -> "Vec":
        return Vec(*(a + b for a, b in zip(self, vec(other))))

    def __sub__(self, other: "Vec | float") -> "Vec":
        return Vec(*(a - b for a, b in zip(self, vec(other))))

    def __mul__(self, other: "Vec | float") -> "Vec":
        return Vec(*(a * b for a, b in zip(self, vec(other))))

    def map(self, change: Callable[[float], float]) -> "Vec":
        return Vec(*map(change, self))

    def towards(self, other: "Vec | float", share: float) -> "Vec":
        return self + (vec(other) - self) * share

    def dot(self, other: "Vec") -> float:
        return sum(self * other)

    def cross(self, other: "Vec") -> "Vec":
        return Vec(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> "Vec":
        return self * (1 / self.length())


def vec(value: Vec | float | list[float]) -> Vec:
    if isinstance(value, Vec):
        return value
    return Vec(*value[:3]) if isinstance(value, list) else Vec(value, value, value)


BLACK = vec(0)
WHITE = vec(1)
UP = Vec(0, 1, 0)
LUMA = Vec(0.2126, 0.7152, 0.0722)


def clamp(value: float, low: float = 0, high: float = 1) -> float:
    return max(low, min(high, value))


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def smoothstep(start: float, end: float, value: float) -> float:
    share = clamp((value - start) / (end - start))
    return share * share * (3 - 2 * share)


def decode_srgb(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def encode_srgb(value: float) -> float:
    return value * 12.92 if value <= 0.0031308 else 1.055 * math.pow(value, 1 / 2.4) - 0.055
