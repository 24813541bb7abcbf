"""Finished meshes, and their files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import _navkiln
import numpy as np

from ._types import File, Floats, Up
from .arrays import MeshArrays
from .config import Config, ConfigLike, as_config
from .edits import Edits, files_of, parse_edits
from .errors import _warn
from .outputs import refuse_to_replace
from .pictures import Drawable


@dataclass(frozen=True)
class Report:
    """How a bake or an import went."""

    warnings: list[str]
    read_ms: float
    bake_ms: float
    """Wall time from the loaded level to the finished meshes."""
    stage_ms: dict[str, float]
    """Summed over threads: each stage, and the plugins' own timers as "STAGE.NAME"."""
    counters: dict[str, int]
    tiles_baked: int
    tiles_reused: int
    repairs: dict[str, int]
    """What an import has mended, and how often."""


@dataclass(frozen=True, eq=False)
class Summary:
    """The counts and sizes of a mesh."""

    polygons: int
    vertices: int
    detail_triangles: int
    links: int
    area: float
    """Seen from above."""
    island_areas: list[float]
    """The largest first."""
    bounds: Floats
    """The least corner and the greatest, as a (2, 3) array."""
    hash: str
    """Of the content: not of settings, file names or timings."""


class MeshSet(Drawable):
    """The content of a .navkiln file: a mesh for each agent, and the config that made them.

    It comes from `bake`, `import_mesh` or `load`, never changes, and can be pickled.
    """

    report: Report | None
    """None unless it was just baked or imported."""

    def __init__(
        self, native: _navkiln.MeshSet, plugins: Config, report: Report | None = None
    ) -> None:
        self._native = native
        self._plugins = plugins
        self.report = report

    @property
    def agents(self) -> list[str]:
        """The names of those that have a mesh."""
        return self._native.agents()

    @property
    def up(self) -> Up:
        """The level's up axis."""
        return self._native.up()

    @property
    def config(self) -> str:
        """As TOML, with every default spelled out."""
        return self._native.config

    def mesh(self, agent: str = "default") -> Mesh:
        """An agent's mesh, as arrays."""
        return Mesh(self, agent)

    def summary(self, agent: str = "default") -> Summary:
        """The counts and sizes of an agent's mesh."""
        return Summary(**self._native.summary(agent))

    def with_edits(self, edits: Edits, config: ConfigLike = None) -> MeshSet:
        """A copy that has the edits in every agent's mesh, for good."""
        whole = Config(self._plugins, config)
        native, warnings = self._native.with_edits(parse_edits(edits), whole._native)
        _warn(warnings)
        return MeshSet(native.with_sources(files_of(edits)), self._plugins)

    def save(self, file: File, *, threads: int = 1) -> None:
        """Replaces the file in one step, so a failure leaves the old one whole."""
        refuse_to_replace(file, ".toml")
        self._native.save(file, threads)

    def to_bytes(self) -> bytes:
        """What `save` would write. `load` takes it."""
        return self._native.to_bytes()

    def export(self, file: File, config: ConfigLike = None, *, agent: str = "default") -> None:
        """Writes an agent's mesh in the format of the file's extension."""
        self._export(file, config, agent)

    def _export(
        self,
        file: File,
        config: ConfigLike,
        agent: str,
        paths: Sequence[_navkiln.Path] = (),
        asked: Any = None,
    ) -> None:
        refuse_to_replace(file, ".navkiln")
        whole = Config(self._plugins, config)
        _warn(self._native.export(file, whole._native, agent, paths, asked or {}))

    def _repr_png_(self) -> bytes | None:
        return super()._repr_png_() if "default" in self.agents else None

    def __repr__(self) -> str:
        counts = (f"{agent}: {self.summary(agent).polygons} polygons" for agent in self.agents)
        return f"<MeshSet {', '.join(counts) or 'of one shard'}>"

    def __getstate__(self) -> tuple[bytes, list[bytes], Report | None]:
        return self.to_bytes(), self._plugins._pickled_steps(), self.report

    def __setstate__(self, state: tuple[bytes, list[bytes], Report | None]) -> None:
        content, plugins, self.report = state
        self._native = _navkiln.load(content, False)[0]
        self._plugins = Config._from_pickled_steps(plugins)


class Mesh(MeshArrays, Drawable):
    """One agent's mesh, in the level's frame."""

    def __init__(self, meshes: MeshSet, agent: str = "default") -> None:
        super().__init__(meshes._native.arrays(agent))
        self._meshes = meshes

    @cached_property
    def summary(self) -> Summary:
        """Its counts and sizes."""
        return self._meshes.summary(self.agent.name)

    @cached_property
    def sizes(self) -> Floats:
        """For each polygon: its area, seen from above."""
        starts = self.vertices[self.corners] - self.centres[self.corner_polygons]
        ends = self.vertices[self.next_vertices] - self.centres[self.corner_polygons]
        fans = np.cross(starts, ends)[:, "xyz".index(self._meshes.up)] / 2
        return np.bincount(self.corner_polygons, fans).astype(np.float64)

    def validate(self) -> list[str]:
        """The ways in which it breaks the rules of a mesh. Empty if it is valid."""
        return self._meshes._native.validate(self.agent.name)

    def export(self, file: File, config: ConfigLike = None) -> None:
        """Writes it in the format of the file's extension."""
        self._meshes.export(file, config, agent=self.agent.name)

    def __repr__(self) -> str:
        return f"<Mesh of {self.agent.name}: {len(self.corner_ranges)} polygons>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Mesh, (self._meshes, self.agent.name)


def load(
    source: File | bytes, plugins: ConfigLike = None, *, skip_damaged: bool = False
) -> MeshSet:
    """Reads a .navkiln file, or the bytes of one.

    Args:
        plugins: A config that can find the mesh's own.
        skip_damaged: Leaves out each damaged tile with a warning, and raises no `DamagedTiles`.
    """
    if isinstance(source, (bytearray, memoryview)):
        source = bytes(source)
    if not isinstance(source, (bytes, str, os.PathLike)):
        raise TypeError(f"{source!r} is neither a .navkiln file nor the bytes of one")
    native, damaged = _navkiln.load(source, skip_damaged)
    _warn(damaged)
    return MeshSet(native, as_config(plugins)._plugins_alone())


class StreamUsage(NamedTuple):
    """A stream's memory, in bytes."""

    budget: int
    held: int
    most_held: int
    anchored: int
    tiles_read: int
    """So far, counting each time."""


class MeshStream:
    """A .navkiln file whose tiles are read as worlds need them, within one budget of bytes."""

    def __init__(self, file: File, budget: int = 256 << 20) -> None:
        self._native = _navkiln.MeshStream(file, budget)
        self._opened_with = os.path.abspath(file), budget
        self._plugins = Config()

    @property
    def agents(self) -> list[str]:
        """The names of those that have a mesh."""
        return self._native.agents()

    @property
    def usage(self) -> StreamUsage:
        """What it holds now."""
        return StreamUsage(*self._native.usage())

    def summary(self, agent: str = "default") -> Summary:
        """The counts and sizes of an agent's whole mesh."""
        return Summary(**self._native.summary(agent))

    def __reduce__(self) -> tuple[Any, ...]:
        return MeshStream, self._opened_with
