"""Plugins that a config names by their file."""

from __future__ import annotations

import dataclasses
import hashlib
import linecache
import os
import pathlib
import sys
import threading
import types

from ..errors import Error
from .declaring import Definition, definition_of, is_declared

_loaded: dict[pathlib.Path, Definition] = {}
_loading = threading.RLock()


def load(file: pathlib.Path) -> Definition:
    """The file's one plugin. The file is run once, and again whenever it has changed."""
    file = file.resolve()
    source = file.read_bytes()
    code_hash = int.from_bytes(hashlib.sha256(source).digest()[:8], "little")
    with _loading:
        if file not in _loaded or _loaded[file].code_hash != code_hash:
            module = _run(file, source, f"navkiln_plugin_{code_hash:x}")
            _loaded[file] = dataclasses.replace(_only_plugin(module), code_hash=code_hash)
        return _loaded[file]


def file_of(cls: type) -> str:
    """The file from which another process can load the class."""
    definition = definition_of(cls)
    module = sys.modules.get(cls.__module__)
    if cls.__module__ == "__main__" or definition not in _plugins_of(module):
        raise Error(
            f"the class {cls.__name__} has no file of its own, and each run of a study is a new "
            "process\nmove it to the top level of a .py file, and import it or name that; "
            "in a notebook, %%writefile does so"
        )
    assert module is not None and module.__file__ is not None
    _only_plugin(module)
    return os.path.abspath(module.__file__)


def _run(file: pathlib.Path, source: bytes, name: str) -> types.ModuleType:
    """Runs the very bytes that were hashed. They may import what lies beside the file."""
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(file)
    linecache.checkcache(str(file))
    sys.path.append(str(file.parent))
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(str(file.parent)))
    return module


def _plugins_of(module: types.ModuleType | None) -> list[Definition]:
    if module is None:
        return []
    classes = dict.fromkeys(filter(is_declared, vars(module).values()))
    return [definition_of(cls) for cls in classes if cls.__module__ == module.__name__]


def _only_plugin(module: types.ModuleType) -> Definition:
    found = _plugins_of(module)
    if not found:
        raise Error(
            f"{module.__file__}: this file declares no plugin\n"
            "put @navkiln.stage(STAGE) before its class"
        )
    if len(found) > 1:
        raise Error(
            f"{module.__file__}: this file declares {len(found)} plugins, "
            f"{', '.join(each.name for each in found)}\ngive each a file of its own"
        )
    return found[0]
