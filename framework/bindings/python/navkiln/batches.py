"""A world's queries for arrays of points."""

from __future__ import annotations

import math
import secrets
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import _navkiln
import numpy as np
from numpy.typing import ArrayLike

from ._types import Bans, Flags, Floats, Indices, NearestOptions, QueryOptions, SearchOptions
from ._types import Up, numbers
from .answers import Point
from .arrays import Agent
from .errors import Error, _warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_MAP_CELLS = 100_000_000
_CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True, eq=False)
class TopDownMap:
    """A world seen from above. Columns count along X, and rows along the other ground axis."""

    heights: Floats
    """Of the floor at each cell's centre, by row and column. NaN where there is none."""
    islands: Indices
    """-1 where there is no floor, and all over a streamed world."""
    origin: tuple[float, float]
    """The least corner of the first cell, on the two ground axes."""
    cell: float

    @property
    def walkable(self) -> Flags:
        """Where there is floor."""
        return np.isfinite(self.heights)

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """For Matplotlib's `imshow(map.walkable, origin="lower", extent=map.extent)`."""
        (left, bottom), (rows, columns) = self.origin, self.islands.shape
        return left, left + columns * self.cell, bottom, bottom + rows * self.cell

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.asarray(self.walkable, dtype=dtype)


def rows(points: ArrayLike) -> tuple[Floats, tuple[int, ...]]:
    """The points in a list, and the shape that they came in."""
    array = _points(points)
    return array.reshape(-1, array.shape[-1]), array.shape[:-1]


def paired_rows(starts: ArrayLike, goals: ArrayLike) -> tuple[Floats, Floats, tuple[int, ...]]:
    """The same for two arrays that are broadcast against each other."""
    both = _points(starts), _points(goals)
    try:
        shape = np.broadcast_shapes(both[0].shape[:-1], both[1].shape[:-1])
    except ValueError:
        raise Error(
            f"starts of the shape {both[0].shape} do not pair with goals of {both[1].shape}\n"
            "give as many of each, or for all pairs starts[:, None] and goals"
        ) from None
    first, second = (rows(np.broadcast_to(ends, shape + ends.shape[-1:]))[0] for ends in both)
    return first, second, shape


def _points(points: ArrayLike) -> Floats:
    array = numbers(points, "points")
    if array.shape == (0,):
        return array.reshape(0, 3)
    if array.shape[-1:] not in ((2,), (3,)):
        raise Error(f"an array of the shape {array.shape} holds no points\ngive one of (n, 3)")
    return array


class Batches(ABC):
    """Each runs without the GIL, on one version and on every core, unless `threads` is given.

    Points lie along an array's last axis, and the answer has the shape of the others. Two arrays
    are broadcast. A point with a NaN counts as off the mesh, so one batch can feed the next.
    """

    _native: _navkiln.World
    agent: Agent
    """Who the mesh is for."""
    up: Up
    """The level's up axis."""

    @property
    @abstractmethod
    def bounds(self) -> Floats:
        """The least corner of the mesh and the greatest, as a (2, 3) array."""

    @property
    @abstractmethod
    def is_streamed(self) -> bool:
        """Whether it was opened on a `MeshStream`."""

    def distances(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        threads: int = 0,
        **options: Unpack[SearchOptions],
    ) -> Floats:
        """The length of the path from each start to its goal. `inf` where there is none."""
        first, second, shape = paired_rows(starts, goals)
        return _navkiln.distances(self._for(options), first, second, threads, options).reshape(
            shape
        )

    def snap(
        self, points: ArrayLike, *, threads: int = 0, **options: Unpack[NearestOptions]
    ) -> Floats:
        """The points of the surface to which they snap. NaN for those that are too far from it."""
        listed, shape = rows(points)
        return _navkiln.locate(self._for(options), listed, threads, options)[0].reshape(*shape, 3)

    def islands(
        self, points: ArrayLike, *, threads: int = 0, **options: Unpack[NearestOptions]
    ) -> Indices:
        """The islands to which they snap. -1 for those that are too far from any."""
        if self.is_streamed:
            raise Error("the islands of a streamed world have no numbers\nask reachable()")
        listed, shape = rows(points)
        return _navkiln.locate(self._for(options), listed, threads, options)[1].reshape(shape)

    def is_walkable(
        self,
        points: ArrayLike,
        tolerance: float | None = None,
        *,
        threads: int = 0,
        **bans: Unpack[Bans],
    ) -> Flags:
        """Whether the mesh lies straight above or below each point, within `tolerance`.

        That is a quarter of the agent's height unless given. Across, a point may be off by a
        ten-thousandth of that height, so that one on a wall survives rounding to 32 bits.
        """
        snap = self.agent.height / 10_000, self._tolerance(tolerance)
        walkable: Flags = np.isfinite(self.snap(points, threads=threads, snap=snap, **bans)[..., 0])
        return walkable

    def heights(
        self, points: ArrayLike, *, threads: int = 0, **options: Unpack[QueryOptions]
    ) -> Floats:
        """The height of the nearest surface straight above or below each point, or NaN."""
        listed, shape = rows(points)
        return _navkiln.heights(self._for(options), listed, threads, options).reshape(shape)

    def steps(
        self,
        starts: ArrayLike,
        targets: ArrayLike,
        *,
        slide: bool = True,
        threads: int = 0,
        **options: Unpack[QueryOptions],
    ) -> Floats:
        """Where a straight walk along the surface towards each target ends.

        It slides along a wall, or else stops there. NaN for a start that is off the mesh.
        """
        first, second, shape = paired_rows(starts, targets)
        ends = _navkiln.steps(self._for(options), first, second, slide, threads, options)
        return ends.reshape(*shape, 3)

    def wall_distances(
        self,
        points: ArrayLike,
        radius: float = math.inf,
        *,
        threads: int = 0,
        **options: Unpack[QueryOptions],
    ) -> Floats:
        """From each point to the mesh's border, seen from above, but at most `radius`.

        The level's own wall is the agent's radius farther. NaN for a point that is off the mesh.
        """
        listed, shape = rows(points)
        distances = _navkiln.wall_distances(self._for(options), listed, radius, threads, options)
        return distances.reshape(shape)

    def random_points(
        self,
        count: int,
        *,
        seed: int | None = None,
        centre: Point | None = None,
        radius: float = math.inf,
        reachable: bool = False,
        threads: int = 0,
        **options: Unpack[QueryOptions],
    ) -> Floats:
        """Points that are uniform over the ground, as a (count, 3) array.

        They are the same for the same seed, and new each time without one. With a `centre` they
        lie within `radius` of it, and on request are `reachable` from it. There are fewer if
        hardly any ground qualifies. A call visits every polygon in range, so draw many at once.
        """
        if count < 0:
            raise Error(f"cannot draw {count} points")
        drawn = secrets.randbits(64) if seed is None else seed
        given = dict(options, seed=drawn, radius=radius, reachable=reachable)
        return _navkiln.random_points(self._for(options), count, centre, threads, given)

    def top_down_map(
        self,
        cell: float,
        height: float | None = None,
        tolerance: float | None = None,
        *,
        threads: int = 0,
        **bans: Unpack[Bans],
    ) -> TopDownMap:
        """The floor at the centre of each cell of a grid over the mesh.

        That is the highest floor, or else the one within `tolerance` of `height`. The tolerance
        is a quarter of the agent's height unless given.
        """
        if not 0 < cell < math.inf:
            raise Error(f"a map's cell is {cell}\ngive a length above 0")
        up, other = (1, 2) if self.up == "y" else (2, 1)
        low, high = np.nan_to_num(self.bounds, posinf=0, neginf=0)
        counts = np.maximum(np.ceil((high - low)[[other, 0]] / cell - 1e-6), 1)
        if counts.prod() > _MOST_MAP_CELLS:
            raise Error(
                f"the map would have {counts.prod():.3g} cells, but at most {_MOST_MAP_CELLS:,} "
                "are allowed\ngive a larger cell"
            )
        if height is None:
            height = high[up] + self.agent.height
            tolerance = high[up] - low[up] + 2 * self.agent.height
        options = dict(bans, snap=(0, self._tolerance(tolerance)))

        shape = int(counts[0]), int(counts[1])
        heights, islands = np.empty(math.prod(shape)), np.empty(math.prod(shape), np.int32)
        pinned = self._for(options).pin()
        for first in range(0, len(heights), _CELLS_AT_ONCE):
            cells = np.arange(first, min(first + _CELLS_AT_ONCE, len(heights)))
            points = np.full((len(cells), 3), height, np.float64)
            points[:, 0] = low[0] + (cells % shape[1] + 0.5) * cell
            points[:, other] = low[other] + (cells // shape[1] + 0.5) * cell
            found, islands[cells] = _navkiln.locate(pinned, points, threads, options)
            heights[cells] = found[:, up]
        origin = float(low[0]), float(low[other])
        return TopDownMap(heights.reshape(shape), islands.reshape(shape), origin, cell)

    def _for(self, options: Mapping[str, object]) -> _navkiln.World:
        """The world, after a warning about each name in the bans that it does not have."""
        if bans := {key: options[key] for key in Bans.__annotations__ if key in options}:
            _warn(self._native.warnings_for(bans))
        return self._native

    def _tolerance(self, given: float | None) -> float:
        return self.agent.height / 4 if given is None else given
