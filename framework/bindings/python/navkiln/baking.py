"""From a level, or from another tool's mesh, to a `MeshSet`."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import _navkiln
import numpy as np
from numpy.typing import ArrayLike

from ._types import File, Up, is_file, numbers, whole_numbers
from .config import Config, ConfigLike, as_config
from .errors import Error, _warn
from .meshes import MeshSet, Report


@dataclass(frozen=True, eq=False)
class Triangles:
    """A level in memory. A floor is counter-clockwise seen from above."""

    vertices: ArrayLike
    """(n, 3)"""
    triangles: ArrayLike
    """(m, 3): the vertices of each."""
    parts: ArrayLike | None = None
    """For each triangle: its place in `part_names`, or -1."""
    part_names: Sequence[str | Sequence[str]] = ()
    """For each part: the names that `[areas]` and `input.exclude` match."""

    def _scene(self) -> _navkiln.Scene:
        triangles = whole_numbers(self.triangles, "the triangles")
        parts = np.full(triangles.shape[:1], -1) if self.parts is None else self.parts
        return _navkiln.triangle_scene(
            numbers(self.vertices, "the vertices"),
            triangles,
            whole_numbers(parts, "the parts"),
            [[names] if isinstance(names, str) else list(names) for names in self.part_names],
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class GridMap:
    """A flat level of square cells. Columns count along X, and rows along the other ground axis.

    Give either `free` or `occupied`, as an array of flags by row and column. Masked cells are
    blocked. The agent keeps its radius from blocked cells, which the preset "exact-2d" sets to 0.
    """

    free: ArrayLike | None = None
    occupied: ArrayLike | None = None
    cell: float = 1
    origin: ArrayLike = (0, 0, 0)
    """The least corner of the first cell."""
    up: Up = "y"
    yaw: float = 0
    """Degrees by which the map is turned about `origin`, counter-clockwise seen from above."""

    def _scene(self) -> _navkiln.Scene:
        if (self.free is None) == (self.occupied is None):
            raise Error("a GridMap needs either free or occupied")
        given = self.occupied if self.free is None else self.free
        flags = np.ma.filled(given, self.free is None)  # type: ignore[no-untyped-call]
        if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
            raise Error(
                "the map has values other than 0 and 1\n"
                "say which are free, as in free=(grid == 0) or free=(image > 250)"
            )
        origin = numbers(self.origin, "the origin")
        if origin.shape == (2,):
            origin = np.insert(origin, 1 if self.up == "y" else 2, 0)
        if origin.shape != (3,):
            raise Error("the map's origin is not a point\ngive x, y and z")
        free = flags == (self.free is not None)
        return _navkiln.map_scene(free, self.cell, origin.tolist(), math.radians(self.yaw), self.up)


def bake(
    level: File | Sequence[File] | Triangles | GridMap | tuple[ArrayLike, ArrayLike],
    config: ConfigLike = None,
    *,
    threads: int = 0,
    check: bool = False,
    progress: Callable[[int, int], object] | None = None,
    reuse: MeshSet | None = None,
    dump: File | None = None,
    shard: tuple[int, int] = (0, 1),
) -> MeshSet:
    """Bakes a level into a mesh for each agent of the config. Ctrl-C stops it.

    Args:
        level: A file; files that are baked as one; `Triangles`, or just `(vertices, triangles)`;
            or a `GridMap`.
        threads: 0 uses every core. The mesh does not depend on it.
        check: Validates what each stage returns, and the finished mesh.
        progress: Is called with the tiles done and in all, from one thread at a time. What it
            raises stops the bake.
        reuse: An earlier bake, whose tiles are taken where nothing has changed.
        dump: A folder that gets a picture of what each stage made.
        shard: This share of so many. The result is then a part, to save for `join`.
    """
    whole = as_config(config)
    earlier = None if reuse is None else reuse._native
    options = {"threads": threads, "check": check, "reuse": earlier, "dump": dump, "shard": shard}
    return _finish(_navkiln.bake(_native_level(level), whole._native, progress, options), whole)


def _native_level(level: Any) -> _navkiln.Scene | list[File]:
    if isinstance(level, (Triangles, GridMap)):
        return level._scene()
    if is_file(level):
        return [level]
    if isinstance(level, (list, tuple)):
        if all(map(is_file, level)):
            return list(level)
        if len(level) == 2:
            return Triangles(*level)._scene()
    raise TypeError(
        "a level is a file, a list of files, (vertices, triangles), Triangles or a GridMap\n"
        "for an occupancy array, write GridMap(free=...) or GridMap(occupied=...)"
    )


def read_triangles(level: File | Sequence[File], config: ConfigLike = None) -> Triangles:
    """The triangles of level files as they stand there, before any unit or up axis is applied."""
    files = [level] if isinstance(level, (str, os.PathLike)) else list(level)
    return Triangles(**_navkiln.read_triangles(files, as_config(config)._native))


def import_mesh(
    mesh: File | Triangles | tuple[ArrayLike, Sequence[ArrayLike] | ArrayLike],
    config: ConfigLike = None,
    *,
    areas: Sequence[str] | None = None,
) -> MeshSet:
    """Makes a valid mesh from one that another tool made. Nothing is voxelized or eroded.

    Args:
        mesh: A file, `Triangles`, or `(vertices, polygons)`, where each polygon lists its vertices.
        areas: With arrays: the area type of each polygon.
    """
    whole = as_config(config)
    if isinstance(mesh, (str, os.PathLike)):
        if areas is not None:
            raise TypeError("areas goes with arrays; for a file, set [areas] in the config")
        return _finish(_navkiln.import_file(mesh, whole._native), whole)
    if isinstance(mesh, Triangles):
        mesh = mesh.vertices, mesh.triangles
    polygons: Any = mesh[1]
    faces = [whole_numbers(face, "a polygon's vertices").ravel().tolist() for face in polygons]
    names = [""] * len(faces) if areas is None else list(areas)
    if len(names) != len(faces):
        raise Error(f"there are {len(faces)} polygons, but {len(names)} area types")
    vertices = numbers(mesh[0], "the vertices")
    return _finish(_navkiln.import_arrays(vertices, faces, names, whole._native), whole)


def join(parts: Sequence[File], plugins: ConfigLike = None, *, check: bool = False) -> MeshSet:
    """Makes of a bake's saved shards what one bake makes. `plugins` says where to find those."""
    whole = as_config(plugins)
    return _finish(_navkiln.join(list(parts), whole._native, check), whole)


def _finish(outcome: tuple[_navkiln.MeshSet, dict[str, Any]], config: Config) -> MeshSet:
    native, fields = outcome
    _warn(fields["warnings"])
    return MeshSet(native.with_sources(config._files()), config._plugins_alone(), Report(**fields))
