"""What a world answers. Polygon and island numbers belong to the answer's `version`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, Union

import _navkiln
import numpy as np
from numpy.typing import ArrayLike

from ._types import File, Floats, Indices
from .config import ConfigLike
from .errors import Error
from .pictures import Drawable

if TYPE_CHECKING:
    from .world import WorldView

PathStatus: TypeAlias = Literal["ok", "partial", "unreachable", "off_mesh", "over_budget"]


@dataclass(frozen=True, eq=False)
class Place:
    """A point on the mesh. A query that starts there stays on its storey and its side of a wall."""

    position: Floats
    polygon: int
    """-1 if it is off the mesh."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Floats:
        return np.array(self.position, dtype=dtype)

    def __len__(self) -> int:
        return 3

    def __getitem__(self, axis: int) -> float:
        return float(self.position[axis])


Point: TypeAlias = Union[ArrayLike, Place]
"""x, y and z; the two along the ground, on a flat mesh; or an earlier answer."""


@dataclass(frozen=True, eq=False)
class SurfacePoint(Place):
    """A place, with what the ground is there."""

    island: int
    area: str
    tags: frozenset[str]
    origin: int
    """The polygon of the unedited mesh that it lies in, or -1 on newer ground."""
    snapped: float
    """How far the query's own point moved to the surface."""
    version: int


@dataclass(frozen=True, eq=False)
class WallPoint:
    """Where the surface ends, or a banned area begins."""

    position: Floats
    normal: Floats
    """Level, of length 1, towards the walkable side."""
    distance: float
    """Seen from above, from where the query started."""
    snapped: float
    version: int


class Stride(NamedTuple):
    """How far a walk along the surface got."""

    end: SurfacePoint
    wall: WallPoint | None
    """The last that it met. None if it arrived."""


class PathLink(NamedTuple):
    """A link on a path. It leads from `points[point]` to the next."""

    name: str
    area: str
    point: int
    tags: frozenset[str]
    user_id: int | None


class PathCheck(NamedTuple):
    """Whether a path can still be followed. It is true if it holds."""

    holds: bool
    good_points: int
    version: int

    def __bool__(self) -> bool:
        return self.holds


class Path(Drawable):
    """The answer to a path query. It is true if there are points to follow."""

    __slots__ = ("_native", "_world", "_asked")

    def __init__(
        self, native: _navkiln.Path, world: WorldView | None, asked: Mapping[str, object]
    ) -> None:
        self._native = native
        self._world = world
        self._asked = asked

    @property
    def status(self) -> PathStatus:
        """Only "ok" and "partial" have points."""
        return self._native.status()

    @property
    def points(self) -> Floats:
        """From the snapped start to the snapped goal, as a new (n, 3) array."""
        return self._native.points()

    @property
    def length(self) -> float:
        """Along the points."""
        return self._native.length

    @property
    def ground_length(self) -> float:
        """Seen from above."""
        return self._native.ground_length

    @property
    def cost(self) -> float:
        """The length, weighted by the costs of the areas and links."""
        return self._native.cost

    @property
    def graph_cost(self) -> float:
        """In the planner's own graph, before smoothing."""
        return self._native.graph_cost

    @property
    def expanded(self) -> int:
        """The nodes that the planner expanded."""
        return self._native.expanded

    @property
    def links(self) -> list[PathLink]:
        """Those that it takes."""
        return [PathLink(*link) for link in self._native.links()]

    @property
    def polygons(self) -> Indices:
        """Those that it crosses, if the query asked for them."""
        return self._native.polygons()

    @property
    def trace(self) -> Floats:
        """Where the expanded nodes lie, if the query asked for that."""
        return self._native.trace()

    @property
    def goal(self) -> int:
        """Which of several goals it leads to."""
        return self._native.goal

    @property
    def ends(self) -> tuple[Place, Place]:
        """Where the start and the goal snapped to, even if there is no path."""
        start, goal = self._native.ends()
        return Place(*start), Place(*goal)

    @property
    def snapped(self) -> tuple[float, float]:
        """How far each end moved. `inf` for one that is off the mesh."""
        start, goal = self._native.snapped
        return start, goal

    @property
    def warnings(self) -> list[str]:
        """About the names that the query bans, but the world does not have."""
        return self._native.warnings

    @property
    def version(self) -> int:
        """Of the world that it holds for."""
        return self._native.version

    def export(self, file: File, config: ConfigLike = None) -> None:
        """Writes its world as that is now, with the path. A picture shows why one failed."""
        if self._world is None:
            raise Error("a pickled path has no world\ncall world.export(file, paths=[path])")
        self._world.export(file, config, paths=[self])

    def _repr_png_(self) -> bytes | None:
        return None if self._world is None or self._world.is_streamed else super()._repr_png_()

    def __bool__(self) -> bool:
        return self.status in ("ok", "partial")

    def __repr__(self) -> str:
        way = f", {len(self.points)} points, length {self.length:.6g}" if self else ""
        return f"<Path {self.status}{way}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Path, (self._native, None, self._asked)


class PathSearch:
    """A path query that runs in slices. It stays on the version at which it began."""

    def __init__(
        self, native: _navkiln.PathSearch, world: WorldView, asked: Mapping[str, object]
    ) -> None:
        self._native = native
        self._world = world
        self._asked = asked

    def advance(self, nodes: int) -> bool:
        """Expands no more than that many nodes. Returns whether the search has finished."""
        return self._native.advance(nodes)

    @property
    def path(self) -> Path:
        """Until it has finished, this is partial, and leads to the most promising point so far."""
        return Path(self._native.path(), self._world, self._asked)
