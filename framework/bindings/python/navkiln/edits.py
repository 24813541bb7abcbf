"""The shapes of obstacles, marks, links and new floor. All are in the level's frame."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, Union

import _navkiln
import numpy as np
from numpy.typing import ArrayLike

from ._types import File, Tags
from .errors import Error


@dataclass(frozen=True, eq=False)
class Box:
    """An upright box. `yaw` is in degrees, counter-clockwise seen from above."""

    centre: ArrayLike
    size: ArrayLike
    yaw: float = 0


@dataclass(frozen=True, eq=False)
class Cylinder:
    """An upright cylinder that stands on `base`."""

    base: ArrayLike
    radius: float
    height: float


@dataclass(frozen=True, eq=False)
class Prism:
    """An upright prism. The outline has X and the other ground axis, and is wound either way."""

    outline: ArrayLike
    bottom: float
    top: float


@dataclass(frozen=True, eq=False)
class Geometry:
    """Triangles that can be floor. The mesh must have been baked with `world.rebake`."""

    vertices: ArrayLike
    triangles: ArrayLike


@dataclass(frozen=True, eq=False)
class Link:
    """A way between two points that is not walked: a jump, a ladder, a lift."""

    start: ArrayLike
    end: ArrayLike
    both_ways: bool = True
    cost: float | None = None
    """None for its length. The cost of its area type multiplies either."""
    blockable: bool | None = None
    """Whether an obstacle between its ends shuts it. None: if it is a "jump" or a "drop"."""
    agents: Sequence[str] = ()
    """Only they take it. If empty, all do."""


@dataclass(frozen=True, eq=False)
class MeshLink:
    """A link that is part of a mesh, or that a pass adds to one."""

    start: ArrayLike
    end: ArrayLike
    both_ways: bool = True
    cost: float | None = None
    blockable: bool | None = None
    name: str = ""
    area: str = "ground"
    tags: frozenset[str] = field(default_factory=frozenset)
    user_id: int | None = None


Shape: TypeAlias = Union[Box, Cylinder, Prism, Geometry, Link]

Edits: TypeAlias = Union[File, Mapping[str, Any], Iterable[Mapping[str, Any]]]
"""A JSON file of edits, or the dicts of one, such as `{"remove": "crate"}`."""


def addition(name: str, shape: Shape, area: str | None = None, tags: Tags = ()) -> dict[str, Any]:
    """The edit that adds a shape, or moves the one of that name, for a list of edits."""
    kinds = [kind for kind in (Box, Cylinder, Prism, Geometry, Link) if isinstance(shape, kind)]
    if not kinds:
        raise TypeError(f"{shape!r} is no Box, Cylinder, Prism, Geometry or Link")
    renamed = {"start": "from", "end": "to"}
    keys = {renamed.get(key, key): value for key, value in vars(shape).items() if value is not None}
    if isinstance(shape, Link) and not shape.agents:
        del keys["agents"]
    edit: dict[str, Any] = {"add": name, kinds[0].__name__.lower(): keys}
    if area is not None:
        edit["area"] = area
    if listed := [tags] if isinstance(tags, str) else sorted(tags):
        edit["tags"] = listed
    return edit


def files_of(edits: Edits) -> list[str]:
    return [os.path.abspath(edits)] if isinstance(edits, (str, os.PathLike)) else []


def parse_edits(edits: Edits) -> list[_navkiln.Edit]:
    if isinstance(edits, (str, os.PathLike)):
        return _navkiln.read_edits(edits)
    listed = [edits] if isinstance(edits, Mapping) else list(edits)
    try:
        text = json.dumps(listed, default=_as_list, allow_nan=False)
    except ValueError:
        raise Error("the edits: a number is not finite") from None
    return _navkiln.parse_edits(text, "the edits")


def _as_list(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return sorted(value)
    array = np.asarray(value)
    if array.dtype == object:
        raise TypeError(f"an edit cannot hold {value!r}; addition() makes an edit of a shape")
    return array.tolist()
