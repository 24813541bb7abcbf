"""Settings, and the plugins that they can choose from."""

from __future__ import annotations

import contextlib
import os
import pathlib
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, Union

import _navkiln
import numpy as np

from ._types import File
from .errors import Error, _warn
from .stages.declaring import Parameter, definition_of

ConfigLike: TypeAlias = Union["Config", Mapping[str, Any], File, Sequence["ConfigLike"], None]

_DEEPEST = 32


class _FileLayer:
    """A file or a preset. It is read once, and again only by a pickle."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.native = _navkiln.read_config(name)

    def __repr__(self) -> str:
        return repr(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _FileLayer, (self.name,)


class Config:
    """Layers of settings, of which later ones win.

    A layer is a dict, a TOML file, a preset such as "fast", another config, or a list of those.
    Every function that takes a config takes those too. A dict's own keys may have dots, as in
    `{"agent.radius": 0.4}`. A stage's `use` may be a name, a file, or a class with `@stage`.

    `plugin_dirs` are searched for plugins first, and `stages` are classes that become known by
    their names, as if they were installed.
    """

    def __init__(
        self, *layers: ConfigLike, plugin_dirs: Sequence[File] = (), stages: Sequence[type] = ()
    ) -> None:
        self._native = _navkiln.Config()
        self._steps: list[tuple[Any, ...]] = []
        for folder in [plugin_dirs] if isinstance(plugin_dirs, (str, os.PathLike)) else plugin_dirs:
            self._take("plugin_dir", os.path.abspath(folder))
        for stage in stages:
            self._take("stage", stage)
        self._add(layers)

    def check(self) -> None:
        """Raises now what using the config would raise about its keys, values and plugins."""
        self._native.check()

    def __repr__(self) -> str:
        return f"Config({', '.join(repr(step[1]) for step in self._steps)})"

    def __getstate__(self) -> dict[str, Any]:
        return {"steps": self._steps}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native, self._steps = _navkiln.Config(), []
        for step in state["steps"]:
            self._take(*step)

    def _add(self, layer: ConfigLike) -> None:
        if isinstance(layer, Config):
            for step in layer._steps:
                self._take(*step)
        elif isinstance(layer, Mapping):
            self._take("keys", plain(layer, self._name_stage), os.getcwd())
        elif isinstance(layer, (str, os.PathLike)):
            is_file = not isinstance(layer, str) or layer not in presets() and os.path.exists(layer)
            self._take("layer", _FileLayer(os.path.abspath(layer) if is_file else str(layer)))
        elif isinstance(layer, (list, tuple)):
            for each in layer:
                self._add(each)
        elif layer is not None:
            raise TypeError(
                f"a config is a dict, a file, a preset or a list of them, not {layer!r}"
            )

    def _take(self, kind: str, *arguments: Any) -> None:
        given = arguments
        if kind == "stage":
            given = (definition_of(arguments[0]),)
        elif kind == "layer":
            given = (arguments[0].native,)
        self._native = getattr(self._native, "with_" + kind)(*given)
        self._steps.append((kind, *arguments))

    def _name_stage(self, stage: type) -> str:
        self._take("stage", stage)
        return definition_of(stage).name

    def _plugins_alone(self) -> Config:
        """Where it finds plugins, without its settings."""
        config = Config()
        for step in self._steps:
            if step[0] in ("plugin_dir", "plugin_file", "stage"):
                config._take(*step)
        for file in self._native.plugin_files():
            config._take("plugin_file", file)
        return config

    def _files(self) -> list[str]:
        """Those that it has read, and whose names do not show that they are configs."""
        files = (step[1].name for step in self._steps if step[0] == "layer")
        return [file for file in files if file not in presets() and not file.endswith(".toml")]

    def _pickled_steps(self) -> list[bytes]:
        """Without the classes that cannot be pickled."""
        pickled = []
        for step in self._steps:
            with contextlib.suppress(pickle.PicklingError, AttributeError):
                pickled.append(pickle.dumps(step))
        return pickled

    @staticmethod
    def _from_pickled_steps(pickled: list[bytes]) -> Config:
        """Without the plugins that this process cannot find."""
        config = Config()
        for step in pickled:
            with contextlib.suppress(Error, ImportError, AttributeError):
                config._take(*pickle.loads(step))
        return config


def as_config(config: ConfigLike) -> Config:
    return config if isinstance(config, Config) else Config(config)


def plain(value: Any, name_stage: Callable[[type], str], key: str = "", depth: int = 0) -> Any:
    """The value as dicts, lists, flags, numbers and texts. A key whose value is None is unset."""
    if depth > _DEEPEST:
        raise Error(f"{key[:60]}: keys and lists are nested over {_DEEPEST} deep")
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {
            str(name): plain(member, name_stage, f"{key}.{name}".lstrip("."), depth + 1)
            for name, member in value.items()
            if member is not None
        }
    if isinstance(value, (list, tuple, range)):
        return [plain(item, name_stage, key, depth + 1) for item in value]
    if isinstance(value, (set, frozenset)):
        return plain(sorted(value), name_stage, key, depth)
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, type):
        return name_stage(value)
    if isinstance(value, int) and abs(value) >= 2**63:
        raise Error(f"{key}: the number is too large")
    if isinstance(value, (bool, int, float, str)):
        return value
    raise Error(f"{key} cannot be {value!r}\ngive a flag, a number, a text, a list or a dict")


def presets() -> list[str]:
    """The names that a config takes in place of a file."""
    return _navkiln.presets()


@dataclass(frozen=True)
class Plugin:
    """What a plugin says about itself."""

    stage: str
    name: str
    summary: str
    citation: str
    capabilities: list[str]
    extensions: list[str]
    parameters: list[Parameter]
    is_default: bool
    file: pathlib.Path | None
    """None for a class that a config was given."""


def plugins(which: str = "", config: ConfigLike = None) -> list[Plugin]:
    """The plugins that a config can find. `which` is empty for all, "STAGE" or "STAGE/NAME"."""
    found, warnings = as_config(config)._native.plugins(which)
    _warn(warnings)
    for plugin in found:
        plugin["parameters"] = [Parameter(**each) for each in plugin["parameters"]]
    return [Plugin(**plugin) for plugin in found]
