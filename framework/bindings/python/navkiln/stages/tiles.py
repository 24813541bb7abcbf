"""What the stages that see one tile are given.

Y is up. X and Z count cells from the tile's corner, and heights count the grid's steps. Arrays are
read-only copies, which a stage may keep.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._types import Areas, Flags, Floats, Indices
from ..arrays import owners

BLOCKED = 255
"""The area type of what cannot be walked on."""

LOW_X, HIGH_Z, HIGH_X, LOW_Z = range(4)

WALL = 0
"""Across an outline's edge: no floor."""
NEXT_TILE = -2
"""Across an outline's edge: another tile."""


@dataclass(frozen=True, eq=False)
class Tile:
    """The columns that are baked at once: a core, which becomes polygons, and a halo round it."""

    x: int
    """Of its first column, on the level's grid."""
    z: int
    width: int
    """With the halo."""
    depth: int
    halo: int
    origin: Floats
    """Of the level's grid."""
    cell: float
    cell_height: float

    def in_core(self, x: Indices, z: Indices) -> Flags:
        """Whether those columns are no part of the halo."""
        inside: Flags = (self.halo <= x) & (x < self.width - self.halo)
        return inside & (self.halo <= z) & (z < self.depth - self.halo)

    def to_world(self, points: ArrayLike) -> Floats:
        """Points of the tile, in the level's units."""
        on_grid = np.asarray(points, np.float64) + (self.x, 0, self.z)
        world: Floats = self.origin + on_grid * (self.cell, self.cell_height, self.cell)
        return world


class GridAgent(NamedTuple):
    """An agent in the grid's units."""

    radius: float
    height: int
    climb: int
    slope: float
    """In degrees."""


@dataclass(frozen=True, eq=False, repr=False)
class Spans:
    """A tile's solid stretches, column by column, rising. Most arrays have an item for each."""

    tile: Tile
    first: Indices
    """For each column, row by row, and for the end: its first span."""
    bottom: Indices
    top: Indices
    slope: Floats
    """Of the top face, in degrees: 0 faces up, 90 is a wall, and 180 faces down."""
    area: Areas
    """Of the top, as the filters so far have left it."""

    @cached_property
    def column(self) -> Indices:
        """The number of its column."""
        return np.repeat(np.arange(len(self.first) - 1, dtype=np.int32), np.diff(self.first))

    @property
    def x(self) -> Indices:
        """Of its column."""
        return self.column % self.tile.width

    @property
    def z(self) -> Indices:
        """Of its column."""
        return self.column // self.tile.width

    @cached_property
    def ceiling(self) -> Indices:
        """Where the open space above it ends. 2**30 under the sky."""
        ceiling = np.full_like(self.top, 1 << 30)
        covered = np.flatnonzero(np.diff(self.column) == 0)
        ceiling[covered] = self.bottom[covered + 1]
        return ceiling

    @cached_property
    def positions(self) -> Floats:
        """The middle of its top, in the level's units."""
        return self.tile.to_world(np.column_stack([self.x + 0.5, self.top, self.z + 0.5]))


@dataclass(frozen=True, eq=False, repr=False)
class Floors:
    """Where an agent can stand, column by column, rising. Most arrays have an item for each.

    Floor 0 is a blocked placeholder to which every missing link leads, so `values[neighbours]`
    needs no mask.
    """

    tile: Tile
    first: Indices
    """For each column, row by row, and for the end: its first floor."""
    x: Indices
    z: Indices
    height: Indices
    ceiling: Indices
    area: Areas
    neighbours: Indices
    """(n, 4): the linked floor towards LOW_X, HIGH_Z, HIGH_X and LOW_Z. None of them is blocked."""

    def __len__(self) -> int:
        return len(self.area)

    @property
    def walkable(self) -> Flags:
        """Whether it is not blocked."""
        walkable: Flags = self.area != BLOCKED
        return walkable

    @property
    def in_core(self) -> Flags:
        """Whether it is no part of the halo."""
        return self.tile.in_core(self.x, self.z)

    @cached_property
    def positions(self) -> Floats:
        """Its middle, in the level's units."""
        return self.tile.to_world(np.column_stack([self.x + 0.5, self.height, self.z + 0.5]))


@dataclass(frozen=True, eq=False, repr=False)
class Outlines:
    """The borders of regions. A corner also stands for the edge from it to the next.

    An outline's first ring is the outer one, counter-clockwise seen from above. The others are
    its holes, clockwise. Rings may touch at a vertex.
    """

    vertices: Floats
    """(n, 3). Edges are shared where their vertices' numbers are."""
    corners: Indices
    """For each corner: its vertex."""
    across: Indices
    """For each corner: the region beyond its edge, or WALL, or NEXT_TILE."""
    corner_ranges: Indices
    """For each ring: its first corner, and the one after its last."""
    ring_ranges: Indices
    """For each outline: its first ring, and the one after its last."""
    regions: Indices
    """For each outline."""
    areas: Areas
    """For each outline."""

    def __len__(self) -> int:
        return len(self.regions)

    def rings(self, outline: int) -> list[Indices]:
        """The vertices of each ring of an outline."""
        first, last = self.ring_ranges[outline]
        return [self.corners[start:end] for start, end in self.corner_ranges[first:last]]

    @cached_property
    def before(self) -> Indices:
        """For each corner: the one before it in its ring."""
        return self._round(-1)

    @cached_property
    def after(self) -> Indices:
        """For each corner: the one after it in its ring."""
        return self._round(1)

    def _round(self, steps: int) -> Indices:
        first, last = self.corner_ranges[owners(self.corner_ranges, len(self.corners))].T
        corners: Indices = first + (np.arange(len(first)) - first + steps) % (last - first)
        return corners.astype(np.int32)


@dataclass(frozen=True, eq=False)
class FilterRequest:
    """For `filter`, which returns for each span whether to keep its top, or else its area type."""

    tile: Tile
    agent: GridAgent
    spans: Spans
    triangles: Floats
    """(n, 3, 3): those of the level that may touch the tile, in its units."""
    exact_walls: bool
    """Then the stage `walls` takes away what a filter leaves in doubt."""


@dataclass(frozen=True, eq=False)
class MarkRequest:
    """For `mark`, which returns for each floor its area type, or else whether to keep it.

    It must treat the halo like the core.
    """

    tile: Tile
    agent: GridAgent
    floors: Floors
    area_names: list[str]
    """All that the config and the level name. An area type is a place in this list."""
    exact_walls: bool


@dataclass(frozen=True, eq=False)
class RegionsRequest:
    """For `build`, which returns a label for each floor. Only walkable ones of the core count.

    Those with the same label are a region. It must be connected by links, and have one area type.
    Without the capability "makes_overlap" it must also lie flat: it has one floor in a column at
    most, and its floors in neighbouring columns are linked.
    """

    tile: Tile
    agent: GridAgent
    floors: Floors


@dataclass(frozen=True, eq=False)
class SimplifyRequest:
    """For `simplify`, which returns for each corner whether it stays.

    Two regions must keep a shared border alike, no rings may come to cross, and no hole may vanish.
    A corner stays wherever what lies across changes, and tile borders do not move.
    """

    tile: Tile
    agent: GridAgent
    outlines: Outlines
    exact_walls: bool
    """The walls have used up their tolerance, and should not move."""


@dataclass(frozen=True, eq=False)
class PartitionRequest:
    """For `partition`, which returns or yields for each outline a list of convex pieces.

    A piece lists its vertices, counter-clockwise. Every edge of a ring becomes an edge of one.
    """

    outlines: Outlines
