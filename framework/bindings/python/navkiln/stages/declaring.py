"""How a class becomes a plugin."""

from __future__ import annotations

import dataclasses
import inspect
import math
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from ..errors import Error
from .adapters import ADAPTERS

StageName: TypeAlias = Literal[
    "filters", "markers", "regions", "simplifier", "partition", "passes", "planner", "avoidance"
]

_Class = TypeVar("_Class", bound=type)
_Value = TypeVar("_Value")

_ATTRIBUTE = "_navkiln_definition"


@dataclass(frozen=True)
class InputFile:
    """A file parameter's value. navkiln has read the file. Both are empty if none is set."""

    path: str = ""
    content: bytes = b""


@dataclass(frozen=True)
class Parameter:
    """One entry of a plugin's schema."""

    name: str
    type: Literal["flag", "integer", "number", "text", "texts", "points", "file"]
    default: Any
    min: float = -math.inf
    max: float = math.inf
    choices: Sequence[str] = ()
    unit: str = ""
    help: str = ""


@dataclass(frozen=True, eq=False)
class Definition:
    """What the host knows of a class."""

    cls: type
    stage: str
    name: str
    summary: str
    citation: str
    capabilities: Sequence[str]
    parameters: list[Parameter]
    code_hash: int
    """Tiles are reused only while it stays the same."""
    imports: Sequence[str] = ()
    """The user's other files that its own has run."""

    def create(self, values: Mapping[str, Any]) -> object:
        return ADAPTERS[self.stage](self.cls(**values))


def parameter(
    default: _Value,
    *,
    min: float = -math.inf,
    max: float = math.inf,
    choices: Sequence[str] = (),
    unit: str = "",
    help: str = "",
) -> _Value:
    """Declares a parameter that a config can set, and checks.

    It has the type of its default: a bool, an int, a float, a str, a sequence of strs, an (n, 3)
    array of points, or `InputFile()`. Points arrive with Y up.
    """
    limits = {"min": min, "max": max, "choices": choices, "unit": unit, "help": help}
    field: Any = dataclasses.field(default_factory=lambda: default, metadata={"navkiln": limits})
    declared: _Value = field
    return declared


def stage(
    stage: StageName,
    *,
    name: str | None = None,
    citation: str = "",
    capabilities: Sequence[str] = (),
) -> Callable[[_Class], _Class]:
    """Makes a class a plugin of that stage.

    The class becomes a dataclass, whose fields are its parameters. It may have a `__post_init__`.
    The first line of its docstring is its summary. Threads share one object, so a call should
    keep nothing for the next.

    Args:
        name: By default the class's own, as "my-method" for `MyMethod`.
        capabilities: Such as "needs_whole_level" or "area_costs".
    """
    if not isinstance(stage, str) or stage not in ADAPTERS:
        raise Error(
            f"{stage!r} is no stage that can be written in Python\n"
            f"write @navkiln.stage(STAGE), with one of {', '.join(ADAPTERS)}"
        )
    adapter = ADAPTERS[stage]
    listed = [capabilities] if isinstance(capabilities, str) else list(capabilities)
    for capability in listed:
        if capability not in adapter.capabilities:
            raise Error(
                f"a {stage} plugin in Python cannot have the capability {capability!r}\n"
                f"it can have {', '.join(adapter.capabilities) or 'none'}"
            )

    def declare(cls: _Class) -> _Class:
        if not callable(getattr(cls, adapter.method, None)):
            raise Error(
                f"the class {cls.__name__} lacks the method of the stage {stage}\n"
                f"add def {adapter.method}(self, request, context)"
            )
        summary = inspect.cleandoc(cls.__doc__ or "").partition("\n")[0].removesuffix(".")
        if "__dataclass_fields__" not in vars(cls):
            _make_dataclass(cls)
        definition = Definition(
            cls=cls,
            stage=stage,
            name=name or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower(),
            summary=summary,
            citation=citation,
            capabilities=listed,
            parameters=[_declared(cls, field) for field in dataclasses.fields(cls) if field.init],
            # The class may use anything of this process, so no other can vouch for its tiles.
            code_hash=secrets.randbits(64),
        )
        setattr(cls, _ATTRIBUTE, definition)
        return cls

    return declare


def _make_dataclass(cls: type) -> None:
    # A parameter needs no annotation, since its default has its type.
    fields = [key for key, value in vars(cls).items() if isinstance(value, dataclasses.Field)]
    cls.__annotations__ = dict.fromkeys(fields, Any) | inspect.get_annotations(cls)
    dataclass(eq=False)(cls)


def _declared(cls: type, field: dataclasses.Field[Any]) -> Parameter:
    makes_default = field.default_factory
    default = field.default if makes_default is dataclasses.MISSING else makes_default()
    if isinstance(default, np.generic):
        default = default.item()
    if field.type in (float, "float") and type(default) is int:
        default = float(default)
    kinds: dict[type, Any] = {
        bool: "flag",
        int: "integer",
        float: "number",
        str: "text",
        InputFile: "file",
    }
    kind = kinds.get(type(default))
    if isinstance(default, (list, tuple)) and all(isinstance(item, str) for item in default):
        kind = "texts"
    elif isinstance(default, (list, tuple, np.ndarray)) and np.shape(default)[1:] == (3,):
        kind = "points"
    if kind is None:
        raise Error(
            f"the parameter {field.name} of {cls.__name__} has no default that a config can hold\n"
            "give it a bool, a number, a str, a tuple of strs, (n, 3) points or InputFile(); "
            "set anything else in __post_init__"
        )
    return Parameter(field.name, kind, default, **field.metadata.get("navkiln", {}))


def is_declared(value: object) -> bool:
    return isinstance(value, type) and _ATTRIBUTE in vars(value)


def definition_of(cls: type) -> Definition:
    if not is_declared(cls):
        raise Error(f"{cls!r} is no plugin\nput @navkiln.stage(STAGE) before the class")
    definition: Definition = getattr(cls, _ATTRIBUTE)
    return definition
