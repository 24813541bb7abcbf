"""One agent on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import _navkiln
from numpy.typing import ArrayLike

from ._types import Floats
from .answers import Point
from .crowds import AgentOptions, AgentState, CrowdEvent
from .world import WorldView

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Walker:
    """An agent that follows its path, for a program that keeps its characters apart itself."""

    def __init__(self, world: WorldView, position: Point, **options: Unpack[AgentOptions]) -> None:
        self._native = _navkiln.Walker(world._native, position, options)
        self._world = world

    def set_destination(self, destination: Point) -> None:
        """Takes the place of its orders."""
        self._native.set_destination(destination)

    def stop(self) -> None:
        """Takes its orders away."""
        self._native.stop()

    def set_options(self, **options: Unpack[AgentOptions]) -> None:
        """Takes the place of all its options."""
        self._native.set_options(options)

    def warp(self, position: Point) -> None:
        """Puts it anywhere. It keeps its orders."""
        self._native.warp(position)

    def correct_position(self, position: Point) -> None:
        """Moves it along the surface, as near to the position as the walls allow."""
        self._native.correct_position(position)

    def complete_link(self) -> None:
        """Puts it at the end of the link that it is on."""
        self._native.complete_link()

    def steer(self, seconds: float) -> Floats:
        """Plans if it must, and gives the velocity that it would like for a step of that time."""
        return self._native.steer(float(seconds))

    def move(self, velocity: ArrayLike, seconds: float) -> list[CrowdEvent]:
        """Moves along the surface at any velocity, or else along the link that it is on."""
        return [CrowdEvent(*event) for event in self._native.move(velocity, float(seconds))]

    def step(self, seconds: float) -> list[CrowdEvent]:
        """Steers and moves, with its acceleration between the two."""
        return [CrowdEvent(*event) for event in self._native.step(float(seconds))]

    @property
    def state(self) -> AgentState:
        """After the last move."""
        return AgentState(**self._native.state())

    @property
    def path(self) -> Floats:
        """From where it stands to the end of its path. Empty if it has none."""
        return self._native.path()

    def save(self) -> bytes:
        """Its state, for `restore`."""
        return self._native.save()

    def restore(self, saved: bytes) -> None:
        """Takes its state from `save`."""
        self._native.restore(bytes(saved))

    def __reduce__(self) -> tuple[Any, ...]:
        return Walker, (self._world, self.state.position), self.save()

    def __setstate__(self, saved: bytes) -> None:
        self.restore(saved)
