"""One agent's mesh, with its queries and its edits."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import _navkiln
from numpy.typing import ArrayLike

from ._types import Bans, File, Floats, Indices, NearestOptions, PathOptions, QueryOptions, Tags
from .answers import Path, PathCheck, PathSearch, Point, Stride, SurfacePoint, WallPoint
from .arrays import Agent
from .batches import Batches, paired_rows, rows
from .config import Config, ConfigLike, as_config
from .edits import Edits, Shape, addition, files_of, parse_edits
from .errors import _warn
from .meshes import Mesh, MeshSet, MeshStream, load
from .outputs import refuse_to_replace
from .pictures import Drawable

if TYPE_CHECKING:
    from typing_extensions import Unpack

_View = TypeVar("_View", bound="WorldView")


class EditResult(NamedTuple):
    """What a list of edits has made."""

    version: int
    warnings: list[str]
    tiles: list[tuple[int, int]]
    """Those that geometry has replaced."""


class EditedMesh(NamedTuple):
    """A version of a world, as a mesh like any other."""

    mesh: Mesh
    numbers: Indices
    """In `mesh`, of the polygons that answers name."""


class Queries(NamedTuple):
    """The rows of a file of queries."""

    starts: Floats
    goals: Floats
    names: list[str]


class WorldView(Batches, Drawable):
    """The queries on a world. Points, in and out, are in the level's frame.

    Any number of threads may ask at once, and none holds the GIL while it waits for an answer.
    """

    _source: MeshSet | MeshStream
    _given_config: Config
    _config: Config
    _edit_files: tuple[str, ...]

    def find_path(self, start: Point, goal: Point, **options: Unpack[PathOptions]) -> Path:
        """The path between two points, each of which is first snapped to the mesh."""
        return Path(_navkiln.find_path(self._native, start, goal, options), self, options)

    def find_paths(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        **options: Unpack[PathOptions],
    ) -> list[Path]:
        """The path from each start to its goal. It is a batch, as `distances` is."""
        first, second, _ = paired_rows(starts, goals)
        found = _navkiln.find_paths(self._for(options), first, second, threads, options)
        return [Path(path, self, options) for path in found]

    def find_path_to_nearest(
        self, start: Point, goals: ArrayLike, **options: Unpack[PathOptions]
    ) -> Path:
        """The cheapest of the paths to these goals. `Path.goal` says which it is."""
        found = _navkiln.find_path_to_nearest(self._native, start, rows(goals)[0], options)
        return Path(found, self, options)

    def begin_path(self, start: Point, goal: Point, **options: Unpack[PathOptions]) -> PathSearch:
        """A search that has expanded no node yet, to be run in slices."""
        return PathSearch(_navkiln.begin_path(self._native, start, goal, options), self, options)

    def check_path(self, path: Path, first_point: int = 0, **bans: Unpack[Bans]) -> PathCheck:
        """Whether a path can still be followed from that point on, even if it is not the best."""
        given = dict(bans, first_point=first_point)
        return PathCheck(*_navkiln.check_path(self._native, path._native, given))

    def reachable(self, start: Point, goal: Point, **options: Unpack[QueryOptions]) -> bool:
        """Whether there is a path. It needs no search."""
        return self._native.reachable(start, goal, options)

    def nearest(self, point: Point, **options: Unpack[NearestOptions]) -> SurfacePoint | None:
        """The point of the surface to which a path's end would snap."""
        found = self._native.nearest(point, options)
        return None if found is None else SurfacePoint(**found)

    def height(self, point: Point, **options: Unpack[QueryOptions]) -> float | None:
        """Of the nearest surface straight above or below the point."""
        return self._native.height(point, options)

    def raycast(
        self, start: Point, target: Point, **options: Unpack[QueryOptions]
    ) -> Stride | None:
        """Walks straight towards the target, up to a wall. None if it starts off the mesh."""
        return _stride(self._native.walk(start, target, False, options))

    def move(self, start: Point, target: Point, **options: Unpack[QueryOptions]) -> Stride | None:
        """Like `raycast`, but it slides along walls for as long as that brings it closer."""
        return _stride(self._native.walk(start, target, True, options))

    def nearest_wall(
        self, point: Point, radius: float = math.inf, **options: Unpack[QueryOptions]
    ) -> WallPoint | None:
        """None if the point is off the mesh, or has no wall within `radius`."""
        found = self._native.nearest_wall(point, radius, options)
        return None if found is None else WallPoint(**found)

    def attribute(self, name: str, point: SurfacePoint | int) -> float:
        """An attribute of the ground, such as a pass's "cover", at an answer or on a polygon."""
        return self._native.attribute(name, point)

    def warnings_for(self, **bans: Unpack[Bans]) -> list[str]:
        """A line for each banned area type, and each tag, that the world does not have."""
        return self._native.warnings_for(bans)

    def read_queries(self, file: File) -> Queries:
        """Reads a CSV file of starts and goals, or a Moving AI scenario for this mesh."""
        return Queries(*self._native.read_queries(file))

    def pin(self) -> WorldView:
        """A view that stays at the version that is newest now."""
        return self._beside(WorldView, self._native.pin())

    def prepare(self, planner: str = "", *, memory: int | None = None) -> None:
        """Does now what the next search would have to do first, within so many bytes."""
        _warn(self._native.prepare(planner, memory))

    def is_prepared(self, planner: str = "") -> bool:
        """Whether a search could start at once."""
        return self._native.is_prepared(planner)

    def save_prepared(self, file: File) -> None:
        """Saves what the config's planner has prepared, for a world's `prepared`."""
        refuse_to_replace(file, ".toml", ".navkiln")
        self._native.save_prepared(file)

    def release_last_version(self) -> None:
        """Frees the version that this thread has last queried, which it otherwise keeps alive."""
        self._native.release_last_version()

    @property
    def planner_follows_edits(self) -> bool:
        """If not, the config's planner is prepared anew for each edited version."""
        return self._native.planner_follows_edits()

    @property
    def anchors(self) -> list[tuple[Floats, float]]:
        """Those of a streamed world, each a point and a radius."""
        return self._native.anchors()

    @property
    def version(self) -> int:
        """Starts at 0, and counts each list of edits."""
        return self._native.version()

    @property
    def edits(self) -> list[dict[str, Any]]:
        """Those in force. Applied to a new world, they make it like this one."""
        edits: list[dict[str, Any]] = json.loads(self._native.edits())
        return edits

    @property
    def is_streamed(self) -> bool:
        """Whether it was opened on a `MeshStream`."""
        return isinstance(self._source, MeshStream)

    @property
    def takes_geometry(self) -> bool:
        """Whether the mesh was baked with `world.rebake`, and has kept its level."""
        return self._native.takes_geometry()

    @property
    def bounds(self) -> Floats:
        """The least corner of the mesh and the greatest, as a (2, 3) array."""
        may_have_grown = self.takes_geometry and self.version > 0
        meshes = self._edited()[0] if may_have_grown else self._source
        return meshes.summary(self.agent.name).bounds

    def edited_mesh(self) -> EditedMesh:
        """A copy of the whole mesh, with the edits in it."""
        meshes, numbers = self._edited()
        return EditedMesh(meshes.mesh(self.agent.name), numbers)

    def export(self, file: File, config: ConfigLike = None, *, paths: Iterable[Path] = ()) -> None:
        """Writes the mesh with its edits, and any paths, in the format of the file's extension."""
        listed = list(paths)
        self._export(file, config, [path._native for path in listed], listed and listed[0]._asked)

    def _export(
        self, file: File, config: ConfigLike, paths: Sequence[_navkiln.Path], asked: Any = None
    ) -> None:
        self._edited()[0]._export(file, [self._config, config], self.agent.name, paths, asked)

    def _edited(self) -> tuple[MeshSet, Indices]:
        native, numbers = self._native.edited()
        return MeshSet(native.with_sources(self._edit_files), self._source._plugins), numbers

    def _beside(self, kind: type[_View], native: _navkiln.World) -> _View:
        other = kind.__new__(kind)
        vars(other).update(vars(self), _native=native)
        return other

    def _repr_png_(self) -> bytes | None:
        return None if self.is_streamed else super()._repr_png_()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.agent.name}, version {self.version}>"

    def __reduce__(self) -> tuple[Any, ...]:
        is_pinned = not isinstance(self, World)
        return _reopen, (self._source, self._given_config, self.agent.name, self.edits, is_pinned)


class World(WorldView):
    """One agent's mesh, with named edits. A pickle holds the mesh, the config and the edits.

    Args:
        meshes: Baked or loaded meshes, one agent's mesh, a stream, or a .navkiln file.
        config: Lies over the costs, the planner and the smoother that are stored with the mesh.
        edits: To start with, before the planner is prepared.
        prepared: A file from `save_prepared`.
    """

    def __init__(
        self,
        meshes: MeshSet | Mesh | MeshStream | File,
        config: ConfigLike = None,
        agent: str = "default",
        *,
        edits: Edits = (),
        prepared: File | None = None,
    ) -> None:
        if isinstance(meshes, Mesh):
            agent, meshes = meshes.agent.name, meshes._meshes
        self._source = meshes if isinstance(meshes, (MeshSet, MeshStream)) else load(meshes)
        self._given_config = as_config(config)
        plugins = self._given_config._plugins_alone()
        self._config = Config(self._source._plugins, plugins, self._given_config)
        self._edit_files = tuple(files_of(edits))
        self._native = _navkiln.World(
            self._source._native, self._config._native, agent, parse_edits(edits), prepared
        )
        self.agent = Agent(*self._native.agent())
        self.up = self._native.up()
        _warn(self._native.warnings())

    def add(
        self, name: str, shape: Shape, *, area: str | None = None, tags: Tags = ()
    ) -> EditResult:
        """Adds a shape, or moves the one of that name.

        With an area type or tags, a solid shape marks the ground. With neither it is an obstacle.
        """
        return self.apply([addition(name, shape, area, tags)])

    def remove(self, name: str) -> EditResult:
        """Takes away what has that name."""
        return self.apply([{"remove": name}])

    def apply(self, edits: Edits, *, budget: int | None = None, threads: int = 0) -> EditResult:
        """Makes one new version of all the edits, in order. If one is refused, nothing changes."""
        return apply_to_all([self], edits, budget=budget, threads=threads)[0]

    def instance(self) -> World:
        """A world that starts like this one, and is edited apart from it. They share all else."""
        return self._beside(World, self._native.instance())

    def set_anchors(self, anchors: Iterable[tuple[ArrayLike, float]]) -> None:
        """For a streamed world: keeps the tiles ready that are within each point's radius."""
        self._native.set_anchors(list(anchors))

    def __copy__(self) -> World:
        return self.instance()


def apply_to_all(
    worlds: Sequence[World], edits: Edits, *, budget: int | None = None, threads: int = 0
) -> list[EditResult]:
    """Applies one list to the worlds of several agents. If any refuses it, none changes."""
    if not all(isinstance(world, World) for world in worlds):
        raise TypeError("only a World can be edited, and not a pinned view of one")
    applied = _navkiln.apply([each._native for each in worlds], parse_edits(edits), budget, threads)
    for world in worlds:
        world._edit_files = tuple({*world._edit_files, *files_of(edits)})
    results = [EditResult(*result) for result in applied]
    _warn(dict.fromkeys(warning for result in results for warning in result.warnings))
    return results


def _stride(found: tuple[dict[str, Any], dict[str, Any] | None] | None) -> Stride | None:
    if found is None:
        return None
    end, wall = found
    return Stride(SurfacePoint(**end), None if wall is None else WallPoint(**wall))


def _reopen(
    source: MeshSet | MeshStream, config: Config, agent: str, edits: Edits, is_pinned: bool
) -> WorldView:
    world = World(source, config, agent, edits=edits)
    return world.pin() if is_pinned else world
