"""A mesh as NumPy arrays. They are read-only copies, and -1 stands for "none"."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ._types import Areas, Floats, Indices, read_only
from .edits import MeshLink


class Agent(NamedTuple):
    """Who walks: an upright cylinder, in the level's units."""

    name: str
    radius: float
    height: float
    climb: float
    slope: float
    """The steepest floor, in degrees."""


def owners(ranges: Indices, count: int) -> Indices:
    """For each of `count` items, the row of `ranges` that holds it."""
    first, lengths = ranges[:, 0], ranges[:, 1] - ranges[:, 0]
    items = np.arange(lengths.sum()) + np.repeat(first - (np.cumsum(lengths) - lengths), lengths)
    result = np.full(count, -1, np.int32)
    result[items] = np.repeat(np.arange(len(ranges)), lengths)
    return result


@dataclass(frozen=True, eq=False, repr=False)
class Surface:
    """The triangles that cover the polygons, and follow the ground's heights."""

    vertices: Floats
    """(n, 3)"""
    triangles: Indices
    """(m, 3), counter-clockwise seen from above."""
    triangle_ranges: Indices
    """For each polygon: its first triangle, and the one after its last."""

    @cached_property
    def polygons(self) -> Indices:
        """For each triangle: the polygon that it covers."""
        return owners(self.triangle_ranges, len(self.triangles))


class MeshArrays:
    """Convex polygons that meet edge to edge. A corner also stands for the edge to the next."""

    agent: Agent
    vertices: Floats
    """(n, 3)"""
    corner_ranges: Indices
    """For each polygon: its first corner, and the one after its last."""
    corners: Indices
    """For each corner: its vertex. They run counter-clockwise seen from above."""
    next_vertices: Indices
    """For each corner: the vertex at which its edge ends."""
    neighbours: Indices
    """For each corner: the polygon across its edge, or -1 at a wall."""
    twins: Indices
    """For each corner: the same edge in the neighbour."""
    islands: Indices
    """For each polygon. An island is what edges connect."""
    areas: Areas
    """For each polygon: its place in `area_names` and `area_tags`."""
    area_names: list[str]
    """A name stands once more for each set of tags that goes with it."""
    area_tags: list[set[str]]
    attributes: dict[str, Floats]
    """By name, a number for each polygon."""
    links: list[MeshLink]
    surface: Surface

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update(read_only(fields))
        read_only(self.attributes)
        self.agent = Agent(*fields["agent"])
        self.links = [MeshLink(**link) for link in fields["links"]]
        self.surface = Surface(**read_only(fields["surface"]))

    @cached_property
    def polygons(self) -> list[Indices]:
        """For each polygon: its vertices."""
        return [self.corners[first:last] for first, last in self.corner_ranges.tolist()]

    @cached_property
    def corner_polygons(self) -> Indices:
        """For each corner: its polygon."""
        return owners(self.corner_ranges, len(self.corners))

    @cached_property
    def centres(self) -> Floats:
        """For each polygon: the mean of its corners."""
        sums = np.zeros((len(self.corner_ranges), 3))
        np.add.at(sums, self.corner_polygons, self.vertices[self.corners])
        centres: Floats = sums / np.diff(self.corner_ranges)
        return centres
