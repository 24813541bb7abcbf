"""Between the host and a plugin: each names the host's arrays, and checks the plugin's answer."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from _navkiln import Loan
from numpy.typing import NDArray

from .._types import Areas, Floats, Up, read_only
from ..arrays import MeshArrays
from . import meshes, tiles
from .context import Context, MeshPoint, MeshQueries

Fields = dict[str, Any]
AgentFields = tuple[float, int, int, float]


class Adapter:
    method: ClassVar[str]
    capabilities: ClassVar[tuple[str, ...]] = ()

    def __init__(self, plugin: Any) -> None:
        self.plugin = plugin

    def ask(self, request: object, loan: Loan) -> Any:
        return getattr(self.plugin, self.method)(request, Context(loan))

    def one_for_each(self, answer: Any, count: int, item: str) -> NDArray[Any]:
        array = np.asarray(answer)
        if array.shape == (count,) and (array.dtype.kind in "biu" or count == 0):
            return array
        given = "None" if answer is None else f"{array.dtype} of the shape {array.shape}"
        raise ValueError(
            f"{self.method} must return a flag or an integer for each of the {count} {item}s, "
            f"not {given}"
        )

    def areas(self, answer: Any, before: Areas, item: str) -> NDArray[Any]:
        chosen = self.one_for_each(answer, len(before), item)
        if chosen.dtype == bool:
            return np.where(chosen, before, tiles.BLOCKED)
        if ((chosen < 0) | (chosen > tiles.BLOCKED)).any():
            raise ValueError(f"{self.method} has returned an area type outside 0 to 255")
        return chosen


class Filter(Adapter):
    method = "filter"
    capabilities = ("needs_whole_level", "keeps_headroom")

    def __call__(
        self,
        loan: Loan,
        tile: Fields,
        agent: AgentFields,
        field: Fields,
        corners: Floats,
        exact: bool,
    ) -> NDArray[Any]:
        spans = tiles.Spans(tiles.Tile(**tile), **read_only(field))
        triangles = corners.reshape(-1, 3, 3)
        request = tiles.FilterRequest(spans.tile, tiles.GridAgent(*agent), spans, triangles, exact)
        return self.areas(self.ask(request, loan), spans.area, "span")


class Marker(Adapter):
    method = "mark"
    capabilities = ("needs_whole_level",)

    def __call__(
        self,
        loan: Loan,
        tile: Fields,
        agent: AgentFields,
        field: Fields,
        names: list[str],
        exact: bool,
    ) -> NDArray[Any]:
        floors = tiles.Floors(tiles.Tile(**tile), **read_only(field))
        request = tiles.MarkRequest(floors.tile, tiles.GridAgent(*agent), floors, names, exact)
        return self.areas(self.ask(request, loan), floors.area, "floor")


class Regions(Adapter):
    method = "build"
    capabilities = ("needs_whole_level", "makes_overlap")

    def __call__(self, loan: Loan, tile: Fields, agent: AgentFields, field: Fields) -> NDArray[Any]:
        floors = tiles.Floors(tiles.Tile(**tile), **read_only(field))
        regions = np.zeros(len(floors), np.uint32)
        counts = floors.walkable & floors.in_core
        if counts.any():
            request = tiles.RegionsRequest(floors.tile, tiles.GridAgent(*agent), floors)
            labels = self.one_for_each(self.ask(request, loan), len(floors), "floor")
            regions[counts] = np.unique(labels[counts], return_inverse=True)[1] + 1
        return regions


class Simplifier(Adapter):
    method = "simplify"
    capabilities = ("needs_whole_level", "keeps_walls")

    def __call__(
        self, loan: Loan, tile: Fields, agent: AgentFields, source: Fields, exact: bool
    ) -> NDArray[Any]:
        outlines = tiles.Outlines(**read_only(source))
        if not outlines:
            return np.ones(len(outlines.corners), bool)
        request = tiles.SimplifyRequest(
            tiles.Tile(**tile), tiles.GridAgent(*agent), outlines, exact
        )
        stays = self.one_for_each(self.ask(request, loan), len(outlines.corners), "corner")
        return stays.astype(bool)


class Partition(Adapter):
    method = "partition"
    capabilities = ("needs_whole_level", "takes_overlap")

    def __call__(self, loan: Loan, source: Fields) -> list[Any]:
        outlines = tiles.Outlines(**read_only(source))
        pieces = list(self.ask(tiles.PartitionRequest(outlines), loan)) if outlines else []
        if len(pieces) != len(outlines):
            raise ValueError(
                f"partition must give a list of pieces for each of the {len(outlines)} outlines, "
                f"not {len(pieces)} lists"
            )
        return pieces


class Pass(Adapter):
    method = "run"

    def __call__(
        self, loan: Loan, arrays: Fields, corners: Floats, up: Up, snap: tuple[float, float]
    ) -> meshes.MeshChanges:
        mesh = MeshArrays(arrays)
        request = meshes.PassRequest(mesh, MeshQueries(loan), corners.reshape(-1, 3, 3), up, snap)
        changes = self.ask(request, loan)
        if changes is None:
            return meshes.MeshChanges()
        if not isinstance(changes, meshes.MeshChanges):
            raise TypeError(f"run must return MeshChanges or None, not {type(changes).__name__}")
        dropped = np.asarray(changes.dropped)
        if dropped.dtype == bool:
            dropped = np.flatnonzero(self.one_for_each(dropped, len(mesh.areas), "polygon"))
        return dataclasses.replace(changes, dropped=dropped.ravel().tolist())


class Planner(Adapter):
    method = "search"
    capabilities = ("area_costs", "links", "exact_paths")

    def __call__(self, loan: Loan, arrays: Fields, links: list[Any]) -> Callable[..., object]:
        mesh = MeshArrays(arrays)
        passages = [
            meshes.Passage(number, MeshPoint(*start), MeshPoint(*end), length, area)
            for number, start, end, length, area in links
        ]
        prepared = None
        if hasattr(self.plugin, "prepare"):
            prepared = self.plugin.prepare(meshes.PrepareRequest(mesh, passages), Context(loan))

        def search(loan: Loan, start: Any, goal: Any, *rest: Any) -> meshes.Route | None:
            ends = MeshPoint(*start), MeshPoint(*goal)
            request = meshes.SearchRequest(
                mesh, passages, prepared, MeshQueries(loan), *ends, *rest
            )
            route = self.ask(request, loan)
            if route is None or isinstance(route, meshes.Route):
                return route
            raise TypeError(f"search must return a Route or None, not {type(route).__name__}")

        return search


class Avoidance(Adapter):
    method = "avoid"

    def awareness(self) -> meshes.Awareness:
        return meshes.Awareness(*getattr(self.plugin, "awareness", meshes.Awareness)())

    def __call__(self, loan: Loan, fields: Fields) -> Floats:
        fields["neighbours"] = meshes.Neighbours(*fields["neighbours"])
        fields["walls"] = meshes.Walls(*fields["walls"])
        velocities = np.asarray(self.ask(meshes.AvoidRequest(**fields), loan), np.float64)
        if not np.isfinite(velocities).all():
            raise ValueError("avoid must return a finite velocity for each agent")
        return velocities


ADAPTERS: dict[str, type[Adapter]] = {
    "filters": Filter,
    "markers": Marker,
    "regions": Regions,
    "simplifier": Simplifier,
    "partition": Partition,
    "passes": Pass,
    "planner": Planner,
    "avoidance": Avoidance,
}
