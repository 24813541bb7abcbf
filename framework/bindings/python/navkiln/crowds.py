"""Agents that walk on a world."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, cast

import _navkiln
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._types import Bans, File, Floats, Indices
from .answers import Place, Point
from .batches import paired_rows, rows
from .config import Config, ConfigLike, as_config
from .errors import Error
from .pictures import Drawable
from .world import WorldView

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_TRACK_ROWS = 20_000_000

AgentStatus: TypeAlias = Literal[
    "idle", "planning", "walking", "on_link", "arrived", "no_path", "off_mesh", "left"
]


class AgentOptions(Bans, total=False):
    """What an agent is like. What is not given comes from the config's [crowd]."""

    mesh: str
    """The agent's name of one of the crowd's worlds."""
    radius: float
    speed: float
    acceleration: float
    arrival_distance: float
    on_arrival: Literal["stay", "leave"]
    stopping_distance: float
    """It arrives, and stands, that far before its destination."""
    priority: int
    """The lower gives way, even to one that stands."""
    layers: int
    """The bits of those that it is in."""
    avoids: int
    """It walks through agents that are in none of these layers."""
    manual_links: bool
    """It waits at the start of a link, until `complete_link`."""
    partial: bool
    """With no path, it goes to the closest point that it can reach."""


@dataclass(frozen=True, eq=False)
class AgentState(Place):
    """An agent after the last step. As a place, it starts a query where the agent stands."""

    id: int
    status: AgentStatus
    paused: bool
    stuck: bool
    radius: float
    velocity: Floats
    preferred: Floats
    """The velocity that it would have had with nobody near."""
    destination: Floats | None
    remaining: float
    """Along its path, seen from above. `inf` if it has none."""


class CrowdArrays(NamedTuple):
    """All agents, in the order of their ids."""

    ids: Indices
    positions: Floats
    velocities: Floats
    remaining: Floats
    statuses: NDArray[np.str_]


class CrowdEvent(NamedTuple):
    """What has happened to an agent in a step."""

    agent: int
    kind: Literal["arrived", "stuck", "no_path", "link_ahead", "link_entered", "link_left"]
    link: str | None
    """Its name, for the events of a link."""
    start: Floats | None
    """The link's ends, in the order in which the agent passes them."""
    end: Floats | None


class Tracks(Drawable, dict[str, NDArray[Any]]):
    """Where each agent was at each step. `pandas.DataFrame(tracks)` takes it.

    It is a dict of the columns "step", "time", "agent", "x", "y" and "z".
    """

    events: list[tuple[float, CrowdEvent]]
    """Each with its time."""

    def __init__(self, world: WorldView, columns: Mapping[str, NDArray[Any]]) -> None:
        dict.__init__(self, columns)
        self._world = world
        self.events = []

    @property
    def positions(self) -> Floats:
        """Those of all rows, as an (n, 3) array."""
        return np.column_stack([self["x"], self["y"], self["z"]])

    def of(self, agent: int) -> Floats:
        """One agent's positions, step by step."""
        chosen = self["agent"] == agent
        return np.column_stack([self[axis][chosen] for axis in "xyz"])

    def export(self, file: File, config: ConfigLike = None) -> None:
        """Writes the world with the tracks on it, in the format of the file's extension."""
        ids, agents = np.unique(self["agent"], return_inverse=True)
        bounds, height = self._world.bounds, self._world.agent.height
        routes = _navkiln.routes_of(agents, self.positions, len(ids), bounds, height)
        self._world._export(file, config, routes)

    def __repr__(self) -> str:
        return f"<Tracks of {len(np.unique(self['agent']))} agents, {len(self['agent'])} rows>"


class Crowd:
    """Agents that walk to their destinations, and keep out of each other.

    It follows the world's edits. Ids count from 0 in the order of adding, and are never used
    again. A pickle holds the worlds, the config and the agents.

    Args:
        config: For [crowd], [steering] and [avoidance]. Without one, the world's own counts.
        threads: For the steps. 0 uses every core. It changes no result.
    """

    def __init__(self, world: WorldView, config: ConfigLike = None, *, threads: int = 1) -> None:
        self._worlds = [world]
        self._config = None if config is None else as_config(config)
        self._threads = threads
        self._native = _navkiln.Crowd(world._native, self._config_for(self._config)._native)
        self._native.set_threads(threads)

    def add_world(self, world: WorldView) -> None:
        """The same level for agents of another size, which the option `mesh` can then name."""
        self._native.add_world(world._native)
        self._worlds.append(world)

    def configure(self, config: ConfigLike) -> None:
        """Takes other plugins and keys. The agents keep their options and their state."""
        given = None if config is None else as_config(config)
        self._native.configure(self._config_for(given)._native)
        self._config = given

    def add(
        self, position: Point, destination: Point | None = None, **options: Unpack[AgentOptions]
    ) -> int:
        """Adds an agent, and gives its id. Raises `Error` if the mesh is out of reach."""
        agent = self._native.add(position, options)
        try:
            if destination is not None:
                self.set_destination(agent, destination)
        except Error:
            self.remove(agent)
            raise
        return agent

    def add_all(
        self,
        positions: ArrayLike,
        destinations: ArrayLike | None = None,
        **options: Unpack[AgentOptions],
    ) -> Indices:
        """Adds an agent at each position, and gives their ids. If one is refused, none is added."""
        trips: Any
        if destinations is None:
            trips = ((position, None) for position in rows(positions)[0])
        else:
            trips = zip(*paired_rows(positions, destinations)[:2])
        ids: list[int] = []
        try:
            for position, destination in trips:
                ids.append(self.add(position, destination, **options))
        except Error:
            for agent in ids:
                self.remove(agent)
            raise
        return np.array(ids, np.int32)

    def remove(self, agent: int) -> None:
        """Takes it away at once."""
        self._native.remove(agent)

    def set_destination(self, agent: int, destination: Point) -> None:
        """Takes the place of its orders. The path is found in a later step."""
        self._native.set_destination(agent, destination)

    def set_velocity(self, agent: int, velocity: ArrayLike) -> None:
        """Takes the place of its orders."""
        self._native.set_velocity(agent, velocity)

    def stop(self, agent: int) -> None:
        """Takes its orders away."""
        self._native.stop(agent)

    def set_paused(self, agent: int, paused: bool = True) -> None:
        """One that is paused keeps its orders, and is moved by nobody."""
        self._native.set_paused(agent, bool(paused))

    def options(self, agent: int) -> AgentOptions:
        """All of its options."""
        return cast(AgentOptions, self._native.options(agent))

    def set_options(self, agent: int, **options: Unpack[AgentOptions]) -> None:
        """Changes these, and leaves the others as they are."""
        self._native.set_options(agent, {**self.options(agent), **options})

    def warp(self, agent: int, position: Point) -> None:
        """Puts it anywhere, as `add` does. It keeps its orders."""
        self._native.warp(agent, position)

    def correct_position(self, agent: int, position: Point) -> None:
        """Moves it along the surface, as near to the position as the walls allow."""
        self._native.correct_position(agent, position)

    def complete_link(self, agent: int) -> None:
        """Puts it at the end of the link that it is on."""
        self._native.complete_link(agent)

    def step(self, seconds: float | None = None) -> list[CrowdEvent]:
        """Moves all by that time, or else by one step of `crowd.rate`."""
        events = self._native.step() if seconds is None else self._native.step_by(float(seconds))
        return [CrowdEvent(*event) for event in events]

    def run(self, seconds: float, every: int = 1) -> Tracks:
        """Steps for that time, or until all have left.

        The tracks have the state now, after each `every` steps, and at the end.
        """
        if not 0 <= seconds < math.inf or every < 1:
            raise Error(f"a crowd cannot run for {seconds} seconds, recorded every {every} steps")
        steps = int(_navkiln.steps_in(seconds, self.rate))
        if steps // every * len(self) > _MOST_TRACK_ROWS:
            raise Error(
                f"the tracks could have {steps // every * len(self):,} rows, but at most "
                f"{_MOST_TRACK_ROWS:,} are allowed\nrun for less, or give a larger `every`"
            )
        records, events = [], []
        for step in range(steps + 1):
            if step > 0:
                events += [(self.time, event) for event in self.step()]
            state = self.arrays()
            is_last = step == steps or (state.statuses == "left").all()
            if is_last or step % every == 0:
                records.append((step, self.time, state.ids, state.positions))
            if is_last:
                break
        recorded, times, ids, positions = zip(*records)
        counts = [len(each) for each in ids]
        columns = {
            "step": np.repeat(recorded, counts),
            "time": np.repeat(times, counts),
            "agent": np.concatenate(ids),
        }
        tracks = Tracks(self._worlds[0], columns | dict(zip("xyz", np.concatenate(positions).T)))
        tracks.events = events
        return tracks

    @property
    def rate(self) -> float:
        """The config's steps in a second."""
        return self._native.rate()

    @property
    def time(self) -> float:
        """Of all the steps so far."""
        return self._native.time()

    def agent(self, agent: int) -> AgentState:
        """One agent's state."""
        return AgentState(**self._native.agent(agent))

    def arrays(self) -> CrowdArrays:
        """The state of all agents."""
        columns = self._native.agents()
        return CrowdArrays(**{**columns, "statuses": np.array(columns["statuses"], str)})

    def path(self, agent: int) -> Floats:
        """From where it stands to the end of its path. Empty if it has none."""
        return self._native.path(agent)

    def save(self) -> bytes:
        """The agents and the time. On the same worlds and config, they run on exactly alike."""
        return self._native.save()

    def restore(self, saved: bytes) -> None:
        """Takes the agents and the time from `save`."""
        self._native.restore(bytes(saved))

    def _config_for(self, config: ConfigLike) -> Config:
        own = self._worlds[0]._config
        return own if config is None else Config(own._plugins_alone(), config)

    def __len__(self) -> int:
        return self._native.size()

    def __contains__(self, agent: int) -> bool:
        return self._native.has(agent)

    def __iter__(self) -> Iterator[int]:
        return iter(self.arrays().ids.tolist())

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)} agents at {self.time:.6g} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self._worlds, self._config, self._threads, self.save())


def _reopen(worlds: list[WorldView], config: Config | None, threads: int, saved: bytes) -> Crowd:
    crowd = Crowd(worlds[0], config, threads=threads)
    for world in worlds[1:]:
        crowd.add_world(world)
    crowd.restore(saved)
    return crowd
