"""What passes, planners and avoidance are given, and what they return. Y is up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from .._types import Floats, Indices, Up
from ..arrays import MeshArrays
from ..edits import MeshLink
from .context import MeshPoint, MeshQueries


@dataclass(frozen=True, eq=False)
class PassRequest:
    """For `run`, which returns `MeshChanges` or None."""

    mesh: MeshArrays
    queries: MeshQueries
    triangles: Floats
    """(n, 3, 3): those of the level."""
    up: Up
    """The level's own axis. Its point (x, y, z) with Z up is (x, z, -y) here."""
    snap: tuple[float, float]
    """The config's `query.snap`."""


@dataclass(frozen=True, eq=False)
class MeshChanges:
    """What a pass changes. The next pass sees the result."""

    dropped: ArrayLike = ()
    """Polygons, or a flag for each. The links that end on them go too."""
    areas: Mapping[int, str] = field(default_factory=dict)
    """By polygon. A new name adds an area type."""
    attributes: Mapping[str, ArrayLike] = field(default_factory=dict)
    """By name, a number for each polygon."""
    links: Sequence[MeshLink] = ()
    area_types: Sequence[str] = ()
    """To add, so that queries may name them even if no polygon has them."""


class Passage(NamedTuple):
    """One direction of a link, both of whose ends are on the mesh."""

    id: int
    start: MeshPoint
    end: MeshPoint
    length: float
    """The link's own cost, or else its length. The cost of `area` multiplies it."""
    area: int


@dataclass(frozen=True, eq=False)
class PrepareRequest:
    """For a planner's `prepare`, if it has one. That is called for each version of a world."""

    mesh: MeshArrays
    passages: list[Passage]


@dataclass(frozen=True, eq=False)
class SearchRequest:
    """For `search`, which returns a `Route`, or None if there is no way."""

    mesh: MeshArrays
    passages: list[Passage]
    prepared: Any
    """What `prepare` has returned for this mesh."""
    queries: MeshQueries
    start: MeshPoint
    goal: MeshPoint
    costs: Floats
    """Of a unit of length, by area type. `inf` forbids one."""
    budget: int
    """Give up rather than expand more nodes."""
    trace: bool
    """Whether to fill `Route.trace`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Route:
    """A search's answer: a corridor for the smoother, or else the planner's own points."""

    corridor: Sequence[int] = ()
    """The corners whose edges it crosses, each in the polygon that it leaves."""
    points: Sequence[MeshPoint] = ()
    """With both ends, and those of each link."""
    links: Sequence[tuple[int, int]] = ()
    """For each: after how many corners or points it is taken, and its passage's id."""
    found: bool = True
    over_budget: bool = False
    graph_cost: float = 0
    expanded: int = 0
    trace: ArrayLike = ()
    """Where the expanded nodes lie, in order."""


class Awareness(NamedTuple):
    """What an agent needs to know of. Ranges are the time that it takes to walk them."""

    neighbours: int = 8
    """At most."""
    neighbour_seconds: float = 3
    wall_seconds: float = 0


class Neighbours(NamedTuple):
    """The neighbours of all agents, agent by agent, the nearest first."""

    agent: Indices
    """Whose neighbour it is."""
    offset: Floats
    velocity: Floats
    radius: Floats
    share: Floats
    """Of avoiding it, that falls to the agent: 1 if the other will do nothing."""


class Walls(NamedTuple):
    """The edges of the mesh that face each agent. Its centre may go all the way to one."""

    agent: Indices
    start: Floats
    end: Floats
    nearest: Floats


@dataclass(frozen=True, eq=False)
class AvoidRequest:
    """For `avoid`, which returns a velocity for each agent, as an (n, 2) array.

    Vectors are X and Z, from the agent's centre. An agent's answer may not depend on which others
    are in the batch. The class may have a method `awareness`, which returns `Awareness`.
    """

    seconds: float
    """Of this step."""
    velocity: Floats
    preferred: Floats
    radius: Floats
    speed: Floats
    neighbours: Neighbours
    walls: Walls
