"""The kinds of value that the package takes and gives."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import Error

File: TypeAlias = Union[str, "os.PathLike[str]"]
Up: TypeAlias = Literal["y", "z"]
Tags: TypeAlias = Union[str, Iterable[str]]

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]
Areas: TypeAlias = NDArray[np.uint8]


class Bans(TypedDict, total=False):
    """What a query pays more for, or keeps off."""

    costs: Mapping[str, float]
    """The cost of a unit of length by area type, over the config's. `inf` bans one."""
    avoid: Tags
    """Bans the polygons and links that have any of these tags."""
    require: Tags
    """Bans those that lack any of these."""


class QueryOptions(Bans, total=False):
    """What every query takes."""

    snap: tuple[float, float]
    """How far a point may be from the mesh, across and in height."""


class NearestOptions(QueryOptions, total=False):
    """What snapping takes."""

    island: int
    """Only on that island. -1 is any."""
    downward: bool
    """Only what is not above the point."""


class SearchOptions(QueryOptions, total=False):
    """What a distance takes."""

    planner: str
    """An installed planner, instead of the config's."""
    follow_ground: bool
    """Adds a point wherever the slope changes."""


class PathOptions(SearchOptions, total=False):
    """What a path takes."""

    budget: int
    """The most nodes to expand."""
    partial: bool
    """Failing the goal, go to the closest point that can be reached."""
    polygons: bool
    """Fills `Path.polygons`."""
    trace: bool
    """Fills `Path.trace`."""


def is_file(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def numbers(values: ArrayLike, what: str) -> Floats:
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as fault:
        raise Error(f"{what} must be an array of numbers: {fault}") from None


def whole_numbers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    """Refuses what a cast would round."""
    given = numbers(values, what)
    if not (np.abs(given) < 2**53).all() or (given != np.floor(given)).any():
        raise Error(f"{what} must be whole numbers")
    return given.astype(np.int64)


def read_only(fields: dict[str, Any]) -> dict[str, Any]:
    """Locks the arrays among them, so that those who share one cannot surprise each other."""
    for value in fields.values():
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
    return fields
