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

_PREFIX = "navkiln_plugin_"

_loaded: dict[pathlib.Path, tuple[bytes, Definition]] = {}
_loading = threading.RLock()


def load(file: pathlib.Path) -> Definition:
    """The file's one plugin. The file is run once, and again whenever it has changed."""
    file = file.resolve()
    source = file.read_bytes()
    with _loading:
        if file not in _loaded or _loaded[file][0] != source:
            digest = hashlib.sha256(source)
            definition = _only_plugin(_run(file, source, _PREFIX + digest.hexdigest()[:16]))
            imports = _modules_under(_root_of(file), file)
            for imported in imports:
                digest.update(pathlib.Path(imported).read_bytes())
            code_hash = int.from_bytes(digest.digest()[:8], "little")
            definition = dataclasses.replace(definition, code_hash=code_hash, imports=imports)
            _loaded[file] = source, definition
        return _loaded[file][1]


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


def _root_of(file: pathlib.Path) -> pathlib.Path:
    """Its folder, or the one that holds its package."""
    return next(folder for folder in file.parents if not (folder / "__init__.py").exists())


def _run(file: pathlib.Path, source: bytes, name: str) -> types.ModuleType:
    """Runs the very bytes that were hashed. They may import what lies under the file's root."""
    root = _root_of(file)
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(file)
    module.__package__ = ".".join(file.parent.relative_to(root).parts)
    linecache.checkcache(str(file))
    sys.path.append(str(root))
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.pop(len(sys.path) - 1 - sys.path[::-1].index(str(root)))
    return module


def _modules_under(root: pathlib.Path, file: pathlib.Path) -> list[str]:
    """The files of the loaded modules that a script could have imported from its root."""
    found = set()
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__dict__", {}).get("__file__")
        top = name.partition(".")[0]
        if not isinstance(path, str) or top in ("navkiln", "_navkiln") or path == str(file):
            continue
        if path.startswith((f"{root / top}.", f"{root / top}/")) and os.path.isfile(path):
            found.add(path)
    return sorted(found)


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
