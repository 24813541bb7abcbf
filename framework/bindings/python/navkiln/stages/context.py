"""The host's services. They belong to one call, and raise `Error` after it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import _navkiln
from numpy.typing import ArrayLike

from .._types import Floats


class Context:
    """How a stage speaks to the user."""

    def __init__(self, loan: _navkiln.Loan) -> None:
        self._loan = loan

    @property
    def seed(self) -> int:
        """For random choices. It depends on the config's `seed` and the tile, not on the thread."""
        return self._loan.seed()

    def warn(self, message: str) -> None:
        """Tells the user. Equal warnings are shown once."""
        self._loan.warn(message)

    def count(self, name: str, amount: int = 1) -> None:
        """Adds to a figure that is reported as "STAGE.NAME"."""
        self._loan.count(name, amount)

    @contextmanager
    def timer(self, name: str) -> Iterator[None]:
        """Adds the time of a `with` block to a timer that is reported as "STAGE.NAME"."""
        start = time.perf_counter_ns()
        try:
            yield
        finally:
            self._loan.add_time(name, time.perf_counter_ns() - start)

    def stop_if_cancelled(self) -> None:
        """Raises `Cancelled` if the caller has given up, as the viewer may."""
        self._loan.stop_if_cancelled()


class MeshPoint(NamedTuple):
    """A point on the mesh, with Y up. On an edge, `polygon` is any of those that touch it."""

    position: Floats
    polygon: int


class MeshQueries:
    """The host's queries on a request's mesh. A planner's keep to its request's costs."""

    def __init__(self, loan: _navkiln.Loan) -> None:
        self._loan = loan

    def nearest(self, point: ArrayLike, snap: tuple[float, float]) -> MeshPoint | None:
        """The nearest point of the surface within `snap`, across and in height."""
        found = self._loan.nearest(point, *snap)
        return None if found is None else MeshPoint(*found)

    def height(self, polygon: int, point: ArrayLike) -> float:
        """Of a polygon's surface above or below the point, or at its nearest border."""
        return self._loan.height(polygon, point)

    def walk_straight(self, start: MeshPoint, end: MeshPoint) -> float | None:
        """The cost of a straight walk, seen from above. None if anything is in the way."""
        return self._loan.walk_straight(*start, *end)
