"""Square grids that wrap at their edges, so that everything drawn on them tiles."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)
U = TypeVar("U")


@dataclass(frozen=True)
class Grid(Generic[T]):
    """Cells in row order; x runs right and y down."""

    size: int
    cells: tuple[T, ...]

    def __getitem__(self, at: tuple[int, int]) -> T:
        x, y = at
        return self.cells[y % self.size * self.size + x % self.size]

    def __iter__(self) -> Iterator[T]:
        return iter(self.cells)

    def map(self, change: Callable[[T], U]) -> "Grid[U]":
        return Grid(self.size, tuple(change(cell) for cell in self))

    def enlarged(self, size: int) -> "Grid[T]":
        """Each cell as a square block."""
        return draw(size, lambda x, y: self[x * self.size // size, y * self.size // size])


def draw(size: int, cell: Callable[[int, int], U]) -> Grid[U]:
    return Grid(size, tuple(cell(x, y) for y in range(size) for x in range(size)))


def sketch(rows: str) -> Grid[int]:
    """A square of digits, a row a line."""
    lines = rows.split()
    return draw(len(lines), lambda x, y: int(lines[y][x]))


def blurred(field: Grid[float], radius: int) -> Grid[float]:
    """Two box filters along each axis, which make a tent."""
    size, width = field.size, 2 * radius + 1
    for _ in range(4):
        # Columns are written back as rows, so the passes alternate between the axes.
        cells: list[float] = []
        for x in range(size):
            column = field.cells[x::size] * 3
            cells += (math.fsum(column[start:start + width]) / width
                      for start in range(size - radius, 2 * size - radius))
        field = Grid(size, tuple(cells))
    return field


def stretched(field: Grid[float]) -> Grid[float]:
    """The field scaled to run from 0 to 1."""
    low, high = min(field), max(field)
    return field.map(lambda value: (value - low) / (high - low))
